#pragma once

// Which toys there are, and who holds which. physics.hpp follows these rows.
#include <tandem/server.hpp>

#include "rules.hpp"

namespace crates {

using Host = Authority<Crates>;

inline void stack_crates(Host& w, Started /*started*/) {
  for (int row = 0; row < 4; ++row)
    for (int column = 0; column < 4 - row; ++column)
      w.spawn(Toy{Kind::crate, 42, Vec{-135 + column * 90.0 + row * 45, 357 - row * 85.0}});
  for (const double x : {-300, 300}) w.spawn(Toy{Kind::ball, 40, Vec{x, 0}});
}

inline void join(Host& w, Joined joined) { w.put(joined.player, Hand{joined.name}, Grip{}); }

inline void leave(Host& w, Left left) { w.destroy_owned(left.player); }

inline void drop(Host& w, Drop command) {
  if (w.all<Toy>().size() >= most_toys) w.destroy(w.all<Toy>()[0].id);
  const int radius = w.random().integer(28, 52);
  w.spawn(Toy{command.kind, radius, Vec{w.random().real(-300, 300), -340}});
}

inline void grab(Grip& grip, Host& w) {
  const Hand& hand = w.at<Hand>(w.id());
  if (!hand.closed || w.find<Toy>(grip.toy) == nullptr) grip = {};
  if (!hand.closed || grip.toy) return;
  // Toys are shown in the past, so a falling one is caught where this player saw it.
  for (const auto [id, owner, toy] : w.seen<Toy>(w.id().player()))
    if (within(hand.pos, toy.pos, toy.radius * 1.2))
      grip = {id, rotate(hand.pos - toy.pos, -toy.angle)};
}

struct Errand {
  Id toy;
  Vec hand, goal;
  double seconds = 0;
};

// Reaches for a toy, carries it up, lets go, and rests.
inline Input bot(Errand& errand, Sight<Crates>& s) {
  const auto toys = s.all<Toy>();
  const Grip* grip = s.find<Grip>(s.me());
  if (grip == nullptr || toys.empty()) return {};
  errand.seconds += s.dt();
  if (s.find<Toy>(errand.toy) == nullptr || errand.seconds > 6) {
    errand.toy = toys[s.random().index(toys.size())].id;
    errand.goal = Vec{0, -150} + s.random().point(200);
    errand.seconds = 0;
  }
  const Vec toy = s.find<Toy>(errand.toy)->pos;
  const bool reaching = errand.seconds < 2, carrying = !reaching && errand.seconds < 3.2;
  errand.hand += limit((reaching ? toy : errand.goal) - errand.hand, 450 * s.dt());
  return {errand.hand, carrying};
}

using CratesServer =
    Server<Host, Rules<from_outside<Toy>, stack_crates, join, leave, drop, grab, bot>,
           Seats{.count = 8, .bots = 2}>;

}  // namespace crates
