// The workload that ../peers/swarm.mjs defines. Only the source of random numbers differs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <tandem/server.hpp>

#include "rules.hpp"

namespace swarm {

TANDEM_ENUM(Motion, straight, curve)

struct Options {
  Int<0, 200'000> entities{1000};
  Int<0, 4096> view;  ///< Half the side of the square that a client sees. 0: everything.
  Motion motion = Motion::straight;
  TANDEM_FIELDS(entities, view, motion)
};

/// The secret half of an entity. Its position is worked out from the start of its straight leg, so
/// that rounding does not add up.
struct Course {
  Int<40, 200> speed;
  Int<-4, 4> turn;  ///< Steps of heading per tick.
  Pos leg_start;
  Int<0, 4095> leg_ticks;
  TANDEM_FIELDS(speed, turn, leg_start, leg_ticks)
};

using Host = Authority<Swarm, Tables<Table<Course>>, Options>;

/// How far a speed of 1 goes in a tick, for each heading.
inline const std::array<Vec, 256> strides = [] {
  std::array<Vec, 256> each;
  for (int steps = 0; steps < 256; ++steps) {
    each[steps] = direction(Heading::from_steps(steps)) / tick_rate;
  }
  return each;
}();

inline void spawn_entity(Host& w, PlayerId owner = {}) {
  Random& random = w.random();
  const auto anywhere = [&] { return random.real(0, Coordinate::max()); };
  const Entity entity{.pos = {anywhere(), anywhere()},
                      .heading = Heading::from_steps(random.integer(0, 255)),
                      .health = random.integer(0, 255),
                      .team = random.integer(0, 3)};
  const bool curves = w.options().motion == Motion::curve;
  const Course course{.speed = random.integer(40, 200),
                      .turn = curves ? random.integer(-4, 4) : 0,
                      .leg_start = entity.pos};
  w.spawn(owner, entity, course);
}

inline void populate(Host& w) {
  const auto present = static_cast<int>(w.all<Entity>().size());
  for (int count = present; count < w.options().entities; ++count) spawn_entity(w);
}

inline void start(Host& w, Started /*event*/) { populate(w); }

/// A player takes over an entity, so the number of entities does not depend on that of players.
inline void join(Host& w, Joined event) {
  for (const auto [id, owner, entity] : w.all<Entity>()) {
    if (!owner) return w.set_owner(id, event.player);
  }
  spawn_entity(w, event.player);
}

inline void leave(Host& w, Left event) {
  for (const auto [id, owner, entity] : w.all<Entity>()) {
    if (owner == event.player) return w.set_owner(id, {});
  }
}

inline bool beyond_edge(double coordinate) {
  constexpr double half_step = 0.5 / steps_per_unit;
  return coordinate < -half_step || coordinate >= Coordinate::max() + half_step;
}

inline void travel(Entity& entity, Course& course, bool curves, Random& random) {
  const int was = entity.heading.steps();
  const Vec to = course.leg_start + (strides[was] * (course.speed * ++course.leg_ticks));
  entity.pos = to;

  int heading = was;
  if (beyond_edge(to.x)) heading = 128 - heading;
  if (beyond_edge(to.y)) heading = -heading;
  const bool replans = random.chance(1.0 / (2 * tick_rate));
  if (curves) {
    if (replans) course.turn = random.integer(-4, 4);
    heading += course.turn;
    course.speed += random.integer(-4, 4);
  } else if (replans) {
    heading = random.integer(0, 255);
  }

  if (curves || heading != was || beyond_edge(to.x) || beyond_edge(to.y)) {
    entity.heading = Heading::from_steps(heading);
    course.leg_start = entity.pos;
    course.leg_ticks = 0;
  }
}

inline void move(Host& w) {
  // Every entity has a row in both tables, and both are in id order.
  const Rows<Entity> entities = w.edit<Entity>();
  const Rows<Course> courses = w.edit<Course>();
  const bool curves = w.options().motion == Motion::curve;
  Random& random = w.random();
  for (std::size_t i = 0; i < entities.size(); ++i) {
    travel(entities[i].row, courses[i].row, curves, random);
  }
}

/// How many entities something befalls this tick, if it befalls one in `one_in` every tick.
inline int due(const Host& w, int one_in) {
  const auto count = static_cast<Tick>(w.all<Entity>().size());
  return static_cast<int>((w.tick() * count / one_in) - ((w.tick() - 1) * count / one_in));
}

inline void change_health(Host& w) {
  const Rows<Entity> entities = w.edit<Entity>();
  for (int left = due(w, 100); left > 0; --left) {
    Entity& entity = entities[w.random().integer(0, static_cast<int>(entities.size()) - 1)].row;
    entity.health = (entity.health + w.random().integer(1, 255)) % 256;
  }
}

/// `populate` replaces them. Players keep theirs, which `join` took from the front of the table.
inline void retire(Host& w) {
  const Rows<const Entity> entities = w.all<Entity>();
  const int last = static_cast<int>(entities.size()) - 1;
  const int first = std::min(static_cast<int>(w.players().size()), last);
  for (int left = due(w, 1000); left > 0; --left) {
    const auto chosen = entities[w.random().integer(first, last)];
    if (!chosen.owner) w.destroy(chosen.id);
  }
}

inline Interest interest(const Host& w, PlayerId viewer) {
  const double view = w.options().view;
  const Entity* own = view > 0 ? w.find<Entity>(viewer) : nullptr;
  return own ? Interest::centred(own->pos, {2 * view, 2 * view}) : Interest::everything();
}

inline Input bot(Input& last, Sight<Swarm>& /*sight*/) {
  last.steer = (last.steer + 1) % 256;
  return last;
}

using SwarmServer =
    Server<Host, Rules<start, join, leave, move, change_health, retire, populate, interest, bot>,
           Seats{.count = 1000}>;

}  // namespace swarm
