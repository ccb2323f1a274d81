#pragma once

#include "rules/creatures.hpp"
#include "rules/terrain.hpp"

namespace realm {

using SharedRules = Rules<walk, wield, fly, roam, corrupt,
                          // Handlers of messages.
                          knock<Hero>, knock<Creature>, crack, raise, rewrite, count_blocks>;

using Realm = Game<World, Input, SharedRules, settings, RealmCommands, RealmEvents>;

}  // namespace realm
