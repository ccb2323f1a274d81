#pragma once
#include <tandem/server.hpp>
#include "rules.hpp"

namespace duel {
inline void join(Authority<Duel>& w, Joined e) {
  w.spawn(e.player, Ship{.pos = w.random().point(450), .name = e.name});
}
inline void leave(Authority<Duel>& w, Left e) { w.destroy_owned(e.player); }
inline void hurt(Ship& ship, Hit hit, Authority<Duel>& w) {
  if (--ship.hp > 0) return;
  if (Ship* winner = w.edit<Ship>(hit.by)) ++winner->score;
  ship = {.pos = w.random().point(450), .score = ship.score, .name = ship.name};
  w.teleport(w.id());
}

inline Input bot(Sight<Duel>& s) {
  const Ship* me = s.find<Ship>(s.me());
  if (me == nullptr) return {};
  const auto rival =
      s.all<Ship>().nearest(me->pos, 2000, [&](auto it) { return it.owner != s.me(); });
  const Vec to = rival ? rival->row.pos - me->pos : Vec{2000, 0};
  const Vec home = me->pos / -600, roam = direction(s.seconds() + s.me().number * 2);
  return {roam + home, unit(to + s.random().point(50)), s.random().chance(0.03)};
}

using DuelServer = Server<Duel, Rules<join, leave, hurt, bot>, Seats{.count = 16, .bots = 3}>;
}  // namespace duel
