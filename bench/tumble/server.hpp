// Balls under gravity in a box, whose floor throws them up again so that none comes to rest.
#pragma once

#include <cmath>
#include <cstddef>
#include <utility>

#include <tandem/server.hpp>

#include "rules.hpp"

namespace tumble {

inline constexpr double radius = 0.3;
inline constexpr double gravity = 9.81;
inline constexpr double least_speed = 1;
inline constexpr double greatest_speed = 10;
inline constexpr double least_spin = 1;  ///< In radians a second.
inline constexpr double greatest_spin = 6;

struct Options {
  Int<0, 2000> bodies{250};
  TANDEM_FIELDS(bodies)
};

/// What a physics library would keep, far finer than what is sent.
struct Dynamics {
  using Fine = Vec3<Real<-100, 100, 1'000'000>>;

  Fine pos, velocity, spin;
  Rotation<1'000'000'000> rotation;
  Int<0, 1'000'000'000> collisions;
  TANDEM_FIELDS(pos, velocity, spin, rotation, collisions)
};

using Host = Authority<Tumble, Tables<Table<Dynamics>>, Options>;

inline Vec3d any_direction(Random& random) {
  const double z = random.real(-1, 1);
  const Vec around = direction(random.angle()) * maths::sqrt(1 - (z * z));
  return {around.x, around.y, z};
}

inline void knock(Dynamics& body, Random& random) {
  const Vec3d axis = any_direction(random);
  body.spin = axis * random.real(least_spin, greatest_spin);
  ++body.collisions;
}

inline void start(Host& w, Started /*event*/) {
  Random& random = w.random();
  for (int i = 0; i < w.options().bodies; ++i) {
    const Vec ground = random.point(half_side - radius);
    Dynamics body{.pos = {ground.x, ground.y, random.real(radius, 3)}};
    const Vec3d heading = any_direction(random);
    body.velocity = heading * random.real(least_speed, greatest_speed);
    body.rotation = Quat::of_turn(any_direction(random) * maths::pi);
    knock(body, random);
    w.spawn(Body{body.pos, body.rotation.value()}, body);
  }
}

inline void fly(Dynamics& body, Host& w) {
  Vec3d velocity = body.velocity + Vec3d{0, 0, -gravity * w.dt()};
  Vec3d pos = body.pos + (velocity * w.dt());
  bool hit = pos.z < radius;
  if (hit) {
    pos.z = (2 * radius) - pos.z;
    velocity.z = w.random().real(5, 9);
  }
  for (auto [along, speed] : {std::pair{&pos.x, &velocity.x}, std::pair{&pos.y, &velocity.y}}) {
    const double wall = std::copysign(half_side - radius, *along);
    if (std::abs(*along) <= std::abs(wall)) continue;
    *along = (2 * wall) - *along;
    *speed = -*speed;
    hit = true;
  }
  body.pos = pos;
  body.velocity = velocity;
  body.rotation = Quat::of_turn(body.spin * w.dt()) * body.rotation;
  if (hit) knock(body, w.random());
}

inline void collide(Host& w) {
  const Rows<Dynamics> all = w.edit<Dynamics>();
  for (std::size_t i = 0; i < all.size(); ++i) {
    Dynamics& a = all[i].row;
    const Vec3d here = a.pos;
    for (std::size_t k = i + 1; k < all.size(); ++k) {
      Dynamics& b = all[k].row;
      if (std::abs(b.pos.x - here.x) > 2 * radius || !within(here, b.pos, 2 * radius)) continue;
      const Vec3d normal = unit(b.pos - here);
      const double closing = dot(a.velocity - b.velocity, normal);
      if (closing <= 0) continue;
      a.velocity -= normal * closing;
      b.velocity += normal * closing;
      knock(a, w.random());
      knock(b, w.random());
    }
  }
}

inline void show(Host& w) {
  // Every body has a row in both tables, and both are in id order.
  const Rows<Body> shown = w.edit<Body>();
  const Rows<Dynamics> all = w.edit<Dynamics>();
  for (std::size_t i = 0; i < all.size(); ++i) {
    Dynamics& body = all[i].row;
    const double speed = maths::clamp(length(body.velocity), least_speed, greatest_speed);
    body.velocity = unit(body.velocity, {1, 0, 0}) * speed;
    shown[i].row.pos = body.pos;
    shown[i].row.rotation = body.rotation.value();
  }
}

using TumbleServer = Server<Host, Rules<start, fly, collide, show>, Seats{.count = 100}>;

}  // namespace tumble
