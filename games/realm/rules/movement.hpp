#pragma once

#include "traffic.hpp"

namespace realm {

/// `pos`, pushed out of the solid tiles that a body there would overlap.
inline Vec clear_of_walls(Vec pos, Ground<Step>& ground) {
  const Cell low = tile_at(pos - Vec{body_radius, body_radius});
  const Cell high = tile_at(pos + Vec{body_radius, body_radius});
  const Cell own = tile_at(pos);
  const auto push_out = [&](Cell tile) {
    if (tile == own || !solid(ground[tile])) return;
    const Vec nearest{maths::clamp(pos.x, tile.x, tile.x + 1),
                      maths::clamp(pos.y, tile.y, tile.y + 1)};
    if (within(pos, nearest, body_radius))
      pos = nearest + (unit(pos - nearest, centre_of(own) - centre_of(tile)) * body_radius);
  };
  // Sides before the corner, so that a body slides along a wall without catching on its joints.
  const Cell other{low.x == own.x ? high.x : low.x, low.y == own.y ? high.y : low.y};
  push_out({other.x, own.y});
  push_out({own.x, other.y});
  push_out(other);
  return pos;
}

/// Moves a body by `way`, sliding along walls. One that is inside a wall may leave it as it likes.
inline Vec slide(Vec pos, Vec way, Ground<Step>& ground, const Step& s) {
  const bool phantom = glitched(s, GlitchKind::phantom, pos);
  // In steps that are too short to carry its centre into a wall.
  const int steps = static_cast<int>(length(way) / (0.9 * body_radius)) + 1;
  for (int i = 0; i < steps; ++i) {
    const Vec next = pos + (way / steps);
    const bool ghostly = phantom || solid(ground[pos]);
    if (ghostly ? ground[next] == Tile::unknown : solid(ground[next])) break;
    pos = ghostly ? next : clear_of_walls(next, ground);
  }
  return pos;
}

/// How fast glitches carry a body that stands there.
inline Vec current_at(Vec pos, const Step& s) {
  Vec current;
  for (const auto [id, owner, glitch] : s.all<Glitch>()) {
    if (glitch.kind < GlitchKind::undertow || !glitch.holds_at(pos)) continue;
    current += glitch.kind == GlitchKind::blizzard ? Vec{1, 0} : limit(glitch.centre - pos, 1);
  }
  return current * current_speed;
}

/// Brings a body's velocity towards `wanted` as far as its grip allows, and moves it.
inline void stride(Pos& pos, Motion& motion, Vec wanted, Vec jostle, const Step& s) {
  Ground ground{s};
  const Tile underfoot = ground[Vec{pos}];
  wanted = (wanted * (underfoot == Tile::water ? wading_share : 1)) + current_at(pos, s);
  const bool icy = underfoot == Tile::ice || glitched(s, GlitchKind::ice, pos);
  const double grip = icy ? 0.07 : motion.stagger > 0 ? 0.15 : 0.7;
  const Vec gap = wanted - motion.velocity;
  motion.velocity = within(gap, {}, 0.5) ? wanted : motion.velocity + (gap * grip);
  --motion.stagger;

  const Vec way = (motion.velocity * s.dt()) + jostle;
  const Vec from = pos;
  pos = slide(from, way, ground, s);
  // What a wall took is lost, or it would be there still once a sliding body had passed the wall.
  if (!within(pos, from + way, 0.1))
    motion.velocity = limit((pos - from) / s.dt(), length(motion.velocity));
}

/// How far the bodies that overlap this hero push it in one step. Other heroes count where its
/// player saw them, which their client knows; where they are by now, it can only guess.
inline Vec jostle_at(Vec pos, const Step& s) {
  Vec push;
  const auto add = [&](Vec other, double side) {
    const double overlap = (2 * body_radius) - distance(pos, other);
    push += unit(pos - other, {side, 0}) * overlap * 0.6;
  };
  for (const auto [id, owner, other] : s.seen<Hero>().near(pos, 2 * body_radius)) {
    if (id != s.id() && other.health > 0) add(other.pos, id < s.id() ? 1 : -1);
  }
  for (const auto [id, owner, creature] : s.near<Creature>(pos, 2 * body_radius))
    add(creature.pos, 1);
  return limit(push, body_radius);
}

inline void walk(Hero& hero, Step& s) {
  if (hero.health == 0) return;
  const Input& input = s.input();
  const double haste = glitched(s, GlitchKind::overclock, hero.pos) ? 1.5 : 1;
  hero.facing = input.aim;
  --hero.shield;
  --hero.dash_cooldown;
  if (s.tick() % settings.tick_rate == 0) hero.health += 2;

  if (input.dash && hero.dash_cooldown == 0) {
    hero.motion.velocity =
        direction(input.walk ? input.heading.value() : input.aim.value()) * dash_speed;
    hero.motion.stagger = stagger_ticks;
    hero.dash_cooldown += dash_wait / haste;
    ++hero.dashes;
  }
  const Vec wanted = input.walk ? direction(input.heading) * walking_speed * haste : Vec{};
  stride(hero.pos, hero.motion, wanted, jostle_at(hero.pos, s), s);
}

template <class Body>
void knock(Body& body, Hit hit, Step& s) {
  if constexpr (requires { body.shield; }) {
    if (body.shield > 0 || body.health == 0) return;
  }
  body.motion.velocity = glitched(s, GlitchKind::recoil, body.pos) ? -hit.push : hit.push;
  body.motion.stagger = stagger_ticks;
}

}  // namespace realm
