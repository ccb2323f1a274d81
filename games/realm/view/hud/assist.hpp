#pragma once

#include <optional>

#include "situation.hpp"

// Aim for a player who only taps, or pulls a trigger.
namespace realm::hud {

inline bool in_sight(const Situation& s, Vec target) {
  Ground ground{s.frame};
  const int steps = static_cast<int>(2 * distance(s.pos(), target));
  for (int i = 1; i < steps; ++i) {
    if (solid(ground[s.pos() + ((target - s.pos()) * i / steps)])) return false;
  }
  return true;
}

inline std::optional<Vec> nearest_foe(const Situation& s, double reach) {
  std::optional<Vec> nearest;
  const auto consider = [&](Vec pos) {
    if (!within(pos, s.pos(), reach) || !in_sight(s, pos)) return;
    reach = distance(pos, s.pos());
    nearest = pos;
  };
  for (const auto [id, owner, hero] : s.frame.all<Hero>()) {
    if (owner != s.frame.me() && hero.health > 0) consider(hero.pos);
  }
  for (const auto [id, owner, creature] : s.frame.all<Creature>()) consider(creature.pos);
  return nearest;
}

/// What a sword can dig that is most nearly ahead. It spares walls and chests that are not aimed
/// at.
inline std::optional<Vec> nearest_to_dig(const Situation& s) {
  Ground ground{s.frame};
  if (solid(ground[tile_to_dig(s.me, s.frame)])) return {};
  std::optional<Vec> best;
  double most_ahead = -0.3;
  for (int i = 0; i < 9; ++i) {
    const Vec pos = centre_of(tile_at(s.pos() + Vec{(i % 3) - 1, (i / 3) - 1}));
    const double ahead = dot(unit(pos - s.pos()), direction(s.me.facing));
    if (!solid(ground[pos]) || ground[pos] >= Tile::wall || ahead <= most_ahead) continue;
    most_ahead = ahead;
    best = pos;
  }
  return best;
}

/// Nothing means straight ahead.
inline std::optional<Vec> likely_target(const Situation& s, Tool tool) {
  const ToolType& type = type_of(tool);
  if (type.blocks > 0) return {};
  if (tool != Tool::sword)
    return nearest_foe(s, 0.8 * type.speed * type.flight / settings.tick_rate);
  const std::optional<Vec> foe = nearest_foe(s, 2 * sword_reach);
  return foe ? foe : nearest_to_dig(s);
}

}  // namespace realm::hud
