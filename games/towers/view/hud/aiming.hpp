#pragma once

#include "../../rules.hpp"

// Which way a beam points.
namespace towers::hud {

constexpr bool is_aimed(TowerKind kind) { return type_of(kind).attack == Attack::beam; }

/// Of sixteen directions, the one whose beam lies on the most path.
inline Aim best_aim(TowerKind kind, Tile tile, const Board& board) {
  constexpr int directions = 16;
  if (!is_aimed(kind)) return {};
  const Stats& stats = type_of(kind).stats;
  Aim best;
  double most = 0;
  for (int i = 0; i < directions; ++i) {
    const Aim aim = i * maths::tau / directions;
    const Vec along = direction(aim);
    double covered = 0;
    for (const Lane& lane : board.lanes) {
      for (const Cell cell : lane) {
        const Vec to = centre_of(cell) - centre_of(tile);
        if (dot(to, along) > 0 && dot(to, along) <= stats.range)
          covered += maths::max(stats.area + 0.4 - std::abs(cross(to, along)), 0);
      }
    }
    if (covered <= most) continue;
    most = covered;
    best = aim;
  }
  return best;
}

}  // namespace towers::hud
