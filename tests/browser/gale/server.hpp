#pragma once

#include <tandem/server.hpp>

// A game with a planted bug, which docs/debugging.md tracks down.
namespace gale {
using namespace tandem;

using Pos = Vec2<Real<-500, 500, 64>>;

struct Input {
  Vec2<Real<-1, 1, 64>> move;
  TANDEM_FIELDS(move)
};
struct Kite {
  Pos pos;
  Name name;
  TANDEM_FIELDS(pos, name)
};
struct Gust {
  Pos pos;
  TANDEM_FIELDS(pos)
};

using World = Tables<Table<Kite, Predict::owned>, Table<Gust>>;
using Step = StepOf<World, Input>;

inline void steer(Kite& kite, Step& s) { kite.pos += limit(s.input().move, 1) * 200 * s.dt(); }

inline void blow(Kite& kite, Step& s) {
  for (const auto gust : s.near<Gust>(kite.pos, 110))
    kite.pos += unit(kite.pos - gust.row.pos) * 150 * s.dt();
}

using Gale = Game<World, Input, Rules<steer, blow>>;

struct Options {
  bool mended = false;
  TANDEM_FIELDS(mended)
};
using Host = Authority<Gale, Tables<>, Options>;

inline void start(Host& w, Started /*started*/) {
  for (const Vec place : {Vec{230, 0}, Vec{-220, -200}, Vec{-120, 260}}) w.spawn(Gust{place});
}
inline void join(Host& w, Joined e) { w.spawn(e.player, Kite{.name = e.name}); }
inline void leave(Host& w, Left e) { w.destroy_owned(e.player); }

// Nothing draws a gust, so why send it?
inline bool shown(const Gust& /*gust*/, PlayerId /*viewer*/, const Host& w) {
  return w.options().mended;
}

inline Input bot(Sight<Gale>& s) {
  const Kite* me = s.find<Kite>(s.me());
  const double turn = (s.seconds() * (0.4 + (0.07 * s.me().number))) + s.me().number;
  const Vec goal{420 * direction(turn).x, 420 * direction(turn * 1.37).y};
  return {me != nullptr ? unit(goal - me->pos) : Vec{}};
}

using GaleServer = Server<Host, Rules<start, join, leave, shown, bot>>;

}  // namespace gale
