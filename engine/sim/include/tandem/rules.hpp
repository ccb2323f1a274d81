#pragma once

// All that a game's shared rules need.
#include <tandem/core/maths.hpp>
#include <tandem/core/vec.hpp>
#include <tandem/geometry/geometry.hpp>
#include <tandem/schema/fields.hpp>
#include <tandem/sim/chunks.hpp>
#include <tandem/sim/game.hpp>
