#pragma once

#include "cluster.hpp"
#include "contact.hpp"

// How a character walks, flies and leaps.
namespace planets {

/// Turns its feet, by `rate` of what is left in a second.
inline void turn_upright(Character& character, Vec up, double rate, double dt) {
  const Vec now = direction(character.up);
  const double aside = cross(now, unit(up));
  const double off = dot(now, up) < 0 ? std::copysign(1.0, aside) : aside;
  character.up += maths::clamp(off, -0.7, 0.7) * rate * dt;
}

inline void take_off(Character& character, Vec kick) {
  character.grounded = false;
  character.inner.straining = 0;
  character.inner.velocity += kick;
}

/// Only what runs along the surface moves it. `up` is the surface's normal.
inline void walk(Character& character, Vec steering, Vec up, double pull, double dt) {
  Inner& inner = character.inner;
  const Vec along = perpendicular(up);
  const double wanted = maths::clamp(dot(steering, along) * 1.5, -1, 1) * movement::walking_speed;
  const double speed = maths::lerp(dot(inner.velocity, along), wanted, movement::grip * dt);
  const bool stopping = wanted == 0 && std::abs(speed) < 4;
  inner.velocity = along * (stopping ? 0 : speed);
  turn_upright(character, up, 22, dt);

  const bool pushing_away = dot(steering, up) > 0.8 * maths::max(length(steering), 0.6);
  inner.straining = pushing_away ? inner.straining + dt : 0;
  if (inner.straining >= movement::lift_off_seconds) return take_off(character, up * 220);
  inner.velocity -= up * (pull * movement::speed_per_force);
}

inline void fly(Character& character, Vec steering, Vec pull, double dt) {
  constexpr double edge_stiffness = movement::thrust / 400;
  const double beyond_edge = maths::max(length(character.pos) - edge_radius, 0);
  const Vec force =
      steering * movement::thrust + pull - unit(character.pos) * (beyond_edge * edge_stiffness);

  auto& velocity = character.inner.velocity;
  velocity += (force * movement::speed_per_force - velocity) * (movement::drag * dt);
  // Drag alone would leave it creeping, once a tick's change is less than the field's step.
  if (force == Vec{} && within(velocity, {}, 4)) velocity = {};

  // Its feet go to the ground as that nears. In open space it leans the way that it steers.
  const Vec upright = Vec{0, -1} + Vec{steering.x * 0.7, 0};
  const double landing = maths::min(length(pull) / 12'000, 1);
  turn_upright(character, upright * (1 - landing) - unit(pull) * landing, 8, dt);
}

inline void leap(Character& character, bool pressed, Vec steering) {
  Inner& inner = character.inner;
  // A press that comes a moment early counts once it can, if it is still held.
  if (!pressed) inner.leap_held = false;
  if (!pressed || inner.leap_held || !character.grounded || inner.energy < vitals::leap_cost)
    return;
  inner.leap_held = true;
  inner.energy -= vitals::leap_cost;
  ++character.leaps;
  take_off(character, unit(direction(character.up) + steering * 0.6) * movement::leap_speed);
}

inline void move(Character& character, Step& s) {
  const auto& cluster = s.derived<Cluster>();
  const Input& input = s.input();
  const Vec steering = limit(input.move, 1);
  const Vec pull = cluster.gravity_at(character.pos);
  leap(character, input.leap, steering);

  const Obstacle* ground = nullptr;
  if (character.grounded) ground = cluster.ground().nearest(character.pos, body::reach).obstacle;
  character.grounded = ground != nullptr;
  if (ground != nullptr) {
    walk(character, steering, ground->shape.normal(character.pos), length(pull), s.dt());
  } else {
    fly(character, steering, pull, s.dt());
  }

  const Obstacles::Slide slide =
      cluster.ground().slide(body_of(character), character.inner.velocity * s.dt());
  character.pos += slide.moved;
  if (const auto& bump = slide.first_bump) {
    meet(s, Matter::character, {bump->obstacle->id, Matter::planet, bump->normal});
  } else if (character.grounded) {
    // Its feet swing clear for a moment as it rounds a corner, but it has not left.
    meet(s, Matter::character, {ground->id, Matter::planet, direction(character.up)});
  }
}

/// Others are met where this player saw them, so their client foresees it. Characters are slow and
/// soft, so once for each input will do.
inline void jostle(Character& character, Step& s) {
  if (s.tick() % settings.ticks_per_input() != 0) return;
  const Circle head{character.pos, body::head_radius};
  for (const auto [id, owner, other] :
       s.seen<Character>().near(head.centre, body::reach + head.radius)) {
    if (id == s.id()) continue;
    if (const auto touch = trace(shape_of(body_of(other)), head, {})) {
      // A client that has lost a snapshot has the other a hair off, which must not change the
      // shove.
      const Angle<4> away = angle_of(touch->normal);
      meet(s, Matter::character, {id, Matter::character, direction(away)});
    }
  }
}

/// A character lands on planets, and shoulders its way out of other characters.
inline void bump(Character& character, Contact contact, Step& s) {
  auto& velocity = character.inner.velocity;
  const double closing = -dot(velocity, contact.normal);
  if (contact.with == Matter::planet && !character.grounded && closing >= 0) {
    velocity += contact.normal * closing;
    character.grounded = true;
  }
  // It gives way only to what its own player saw: a shove from another's past would be a
  // correction.
  if (contact.with == Matter::character && s.sender() == s.owner()) {
    velocity += contact.normal * (4000 * s.dt() * settings.ticks_per_input());
  }
}

}  // namespace planets
