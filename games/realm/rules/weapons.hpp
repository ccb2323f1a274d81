#pragma once

#include "digging.hpp"

namespace realm {

inline int tier_of(Tool tool, const Gear& gear) {
  if (tool == Tool::bow) return gear.bow;
  return tool == Tool::wand ? gear.wand : gear.sword;
}

inline bool can_wield(Tool tool, const Gear& gear) {
  return (tool != Tool::bow && tool != Tool::wand) || tier_of(tool, gear) > 0;
}

inline Hit hit_by(Tool tool, int tier, Vec towards) {
  const ToolType& type = type_of(tool);
  return {type.damage + (type.damage_per_tier * tier), towards * type.push};
}

/// Calls `each(id, pos)` for the living within reach: creatures where they are, and other heroes
/// where this row's owner saw them.
template <class Each>
void for_each_target(Vec centre, double reach, const Step& s, Each&& each) {
  for (const auto [id, owner, hero] : s.seen<Hero>().near(centre, reach + body_radius)) {
    if (owner != s.owner() && hero.health > 0) each(id, Vec{hero.pos});
  }
  for (const auto [id, owner, creature] : s.near<Creature>(centre, reach + body_radius)) {
    each(id, Vec{creature.pos});
  }
}

/// Whether no wall stands between two points that are a sword's length apart.
inline bool in_the_open(Vec from, Vec to, const Step& s) {
  if (glitched(s, GlitchKind::phantom, from)) return true;
  Ground ground{s};
  const auto blocks = [&](double t) {
    const Cell tile = tile_at(from + ((to - from) * t));
    return tile != tile_at(from) && tile != tile_at(to) && solid(ground[tile]);
  };
  return !blocks(0.25) && !blocks(0.5) && !blocks(0.75);
}

inline void swing(const Hero& hero, Step& s) {
  const Vec ahead = direction(hero.facing);
  for_each_target(hero.pos, sword_reach - body_radius, s, [&](Id id, Vec pos) {
    const Vec towards = unit(pos - hero.pos, ahead);
    if (dot(towards, ahead) > 0.4 && in_the_open(hero.pos, pos, s))
      s.send(id, hit_by(Tool::sword, hero.gear.sword, towards));
  });
  const Cell tile = tile_to_dig(hero, s);
  if (solid(Ground{s}[tile])) send_to_chunk(Blow{tile, hero.gear.sword >= 2 ? 2 : 1, s.id()}, s);
}

inline void wield(Hero& hero, Step& s) {
  --hero.motion.cooldown;
  if (hero.health == 0) return;
  hero.tool = can_wield(s.input().tool, hero.gear) ? s.input().tool : Tool::sword;
  if (!s.input().use || hero.motion.cooldown > 0) return;

  const ToolType& type = type_of(hero.tool);
  if (type.blocks > 0) {
    if (!can_build(hero, s)) return;
    send_to_chunk(Build{tile_to_build(hero), hero.tool, s.id()}, s);
  } else if (hero.tool == Tool::sword) {
    swing(hero, s);
  } else {
    Bolt bolt{.pos = hero.pos, .heading = hero.facing, .magic = hero.tool == Tool::wand};
    bolt.tier = tier_of(hero.tool, hero.gear);
    bolt.flight = type.flight;
    s.spawn(bolt);
  }
  if (type.damage > 0) hero.shield = 0;
  hero.motion.cooldown = type.wait / (glitched(s, GlitchKind::overclock, hero.pos) ? 2 : 1);
  ++hero.uses;
}

inline void burst(const Bolt& bolt, Step& s) {
  for_each_target(bolt.pos, burst_radius - body_radius, s, [&](Id id, Vec pos) {
    if (in_the_open(bolt.pos, pos, s))
      s.send(id, hit_by(Tool::wand, bolt.tier, unit(pos - bolt.pos, direction(bolt.heading))));
  });
  Ground ground{s};
  const Cell middle = tile_at(bolt.pos);
  for (int i = 0; i < 9; ++i) {
    const Cell tile{middle.x - 1 + (i % 3), middle.y - 1 + (i / 3)};
    if (solid(ground[tile]) && ground[tile] != Tile::chest) send_to_chunk(Blow{tile, 2}, s);
  }
}

/// Moves a bolt by `reach`. False if a wall stops it.
inline bool advance(Bolt& bolt, double reach, const Step& s) {
  Ground ground{s};
  Vec way = direction(bolt.heading) * reach;
  const Vec next = bolt.pos + way;
  if (!solid(ground[next]) || glitched(s, GlitchKind::phantom, next)) {
    bolt.pos = next;
    return true;
  }
  if (!glitched(s, GlitchKind::ricochet, bolt.pos)) return false;
  const bool wall_across = solid(ground[Vec{next.x, bolt.pos.y}]);
  const bool wall_along = solid(ground[Vec{bolt.pos.x, next.y}]);
  if (wall_across || !wall_along) way.x = -way.x;
  if (wall_along || !wall_across) way.y = -way.y;
  bolt.heading = angle_of(way);
  return true;
}

inline void fly(Bolt& bolt, Step& s) {
  constexpr int steps = 2;
  const double reach = type_of(bolt.magic ? Tool::wand : Tool::bow).speed * s.dt() / steps;
  // Where bolts bounce, they also last three times as long.
  if (s.tick() % 3 == 0 || !glitched(s, GlitchKind::ricochet, bolt.pos)) --bolt.flight;
  bool stopped = bolt.flight == 0;
  Id struck;
  for (int i = 0; i < steps && !stopped && !struck; ++i) {
    stopped = !advance(bolt, reach, s);
    for_each_target(bolt.pos, 0.15, s, [&](Id id, Vec /*pos*/) { struck = struck ? struck : id; });
  }
  if (!stopped && !struck) return;
  if (bolt.magic) {
    burst(bolt, s);
  } else if (struck) {
    s.send(struck, hit_by(Tool::bow, bolt.tier, direction(bolt.heading)));
  }
  s.destroy();
}

}  // namespace realm
