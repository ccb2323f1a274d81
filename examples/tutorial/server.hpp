#pragma once

// What only the server does.
#include <tandem/server.hpp>

#include "rules.hpp"

namespace game {

using Host = Authority<MyGame>;

inline void join(Host& w, Joined joined) {
  const Score* saved = w.find<Score>(joined.player);
  const Score score{joined.name, saved != nullptr ? saved->gems.value() : 0};
  w.put(joined.player, Walker{w.random().point(300)}, score);
}

inline void scatter(Host& w) {
  if (w.all<Gem>().size() < 5) w.spawn(Gem{w.secret_random().point(380)});
}

inline void collect(Gem& gem, Host& w) {
  const auto finder = w.all<Walker>().nearest(gem.pos, 36);
  if (!finder) return;
  ++w.edit_at<Score>(finder->owner).gems;
  w.destroy(w.id());
}

inline void plant(Score& score, Plant /*command*/, Host& w) {
  if (score.gems < 3) return;
  score.gems -= 3;
  if (w.all<Flag>().size() >= 50) w.destroy(w.all<Flag>()[0].id);
  w.spawn(Flag{w.at<Walker>(w.sender()).pos, score.name});
}

inline Input bot(Sight<MyGame>& s) {
  const Walker* me = s.find<Walker>(s.me());
  if (me == nullptr) return {};
  const auto gem = s.all<Gem>().nearest(me->pos, 2000);
  return {.move = gem ? unit(gem->row.pos - me->pos) * 0.5 : Vec{}};
}

using MyServer = Server<Host, Rules<join, scatter, collect, plant, bot>, Seats{.bots = 2}>;

}  // namespace game
