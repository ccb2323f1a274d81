#pragma once

// All that a game's server rules and bot need.
#include <tandem/rules.hpp>
#include <tandem/sim/server.hpp>
