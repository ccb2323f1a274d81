#pragma once

#include <cmath>
#include <random>

#include "server.hpp"

namespace fair {

/// All that a rule may not be: it has state, calls the C library, and is never the same twice.
class Wind {
 public:
  void tick(Door<FairServer>& door) {
    seconds_ += door.dt();
    Vec tug;
    for (const auto [id, player, seat] : door.players()) tug += door.input(player).move;
    for (const auto [id, owner, kite] : door.all<Kite>()) {
      const double gust = std::uniform_real_distribution(0.5, 1.0)(system_);
      door.set(id, Kite{{(50 * std::sin(seconds_)) + tug.x, kite.pos.y - gust}});
    }
    // There is no such row, so nothing comes of it.
    if (door.find<Kite>() == nullptr && !door.options().greeting.empty()) door.set(sole_id, Kite{});
  }

 private:
  double seconds_ = 0;
  std::random_device system_;
};

}  // namespace fair
