#pragma once

#include <algorithm>
#include <vector>

#include "bodies.hpp"
#include "particles.hpp"

namespace realm::art {

/// What effects leave behind for the frames that follow.
struct Aftermath {
  static constexpr double jolt_seconds = 0.2;

  struct Jolt {
    Cell tile;
    double time = 0;
  };
  struct Landing {
    double time = Pose::long_ago;
  };

  Looks<Hero, Pose> heroes;
  Looks<Creature, Pose> creatures;
  Looks<Loot, Landing> loot;
  Particles particles;
  std::vector<Jolt> jolts;

  /// From 1, as a tile is struck or built, to 0.
  double jolt_at(Cell tile, double seconds) const {
    const auto found = std::ranges::find(jolts, tile, &Jolt::tile);
    return found == jolts.end() ? 0 : 1 - ((seconds - found->time) / jolt_seconds);
  }
};

}  // namespace realm::art
