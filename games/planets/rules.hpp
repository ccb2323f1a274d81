#pragma once

#include "rules/movement.hpp"
#include "rules/weapon.hpp"

namespace planets {

using Planets = Game<World, Input, Rules<recover, move, jostle, shoot, travel, bump, ricochet>,
                     settings, Commands<arcade::GoHome>, Events<Kill>>;

}  // namespace planets
