#pragma once

#include "rules/board.hpp"
#include "rules/intents.hpp"
#include "rules/stats.hpp"

namespace towers {

/// Clients predict nothing, so there are no shared rules.
using Towers = Game<World, Input, Rules<>, settings, Intents, Events<Refused>>;

}  // namespace towers
