#pragma once

#include <tandem/rig/detail/actor.hpp>

#include "target.hpp"

namespace tandem::detail::fuzz {

/// Two clients play a game, while the script damages, invents, repeats and loses the packets that
/// go one way between one of them and the room. The other must play on as if nothing had happened.
void tamper(Direction way, Script script);

}  // namespace tandem::detail::fuzz
