#pragma once

// What only the server decides: seats, goals and the winner. A predicted goal could be taken back.
#include <tandem/server.hpp>

#include "rules.hpp"

namespace hockey {

using Host = Authority<Hockey>;

inline PlayerId defender_of(int side, const Host& w) {
  for (const auto [id, owner, mallet] : w.all<Mallet>())
    if (mallet.side == side) return owner;
  return {};
}

inline void serve(Host& w, Duration wait) {
  Puck puck{.velocity = direction(w.random().angle()) * 260};
  puck.waiting.start(wait);
  w.destroy_all<Puck>();
  w.spawn(puck);
}

inline void start(Host& w, Started /*started*/) { serve(w, 2s); }

inline void join(Host& w, Joined joined) {
  int side = 0;
  while (defender_of(side, w)) ++side;
  w.put(joined.player, Mallet{side, to_rink(home, side)}, Score{joined.name});
}

inline void leave(Host& w, Left left) { w.destroy_owned(left.player); }

inline void judge_goal(Puck& puck, Host& w) {
  for (int side = 0; side < sides; ++side) {
    if (to_own_view(puck.pos, side).y < wall + puck_radius) continue;
    // A save that fails still counts for whoever took the shot.
    const PlayerId scorer = puck.hitter == defender_of(side, w) ? puck.earlier_hitter : puck.hitter;
    Score* score = scorer ? w.edit<Score>(scorer) : nullptr;
    if (score != nullptr) ++score->goals;
    w.tell_all(Goal{scorer, puck.pos});
    return serve(w, score != nullptr && score->goals == goals_to_win ? 5s : 1s);
  }
}

// The winning score stays up for as long as the next puck waits.
inline void start_again(Score& score, Host& w) {
  if (score.goals < goals_to_win || !w.all<Puck>()[0].row.waiting.done()) return;
  for (auto [id, owner, each] : w.edit<Score>()) each.goals = 0;
}

// Strikes at a puck in its own quarter, and otherwise guards its goal. It remembers its last input.
inline Input bot(Input& held, Sight<Hockey>& s) {
  const Mallet* me = s.find<Mallet>(s.me());
  if (me == nullptr || s.all<Puck>().empty()) return {};
  const Vec puck = to_own_view(s.all<Puck>()[0].row.pos, me->side);
  const bool can_strike = puck.y > std::abs(puck.x) + 40 && puck.y < home.y;
  const Vec wanted = can_strike ? puck - home : Vec{puck.x * 0.3, 0};
  held.from_home += limit(wanted - held.from_home, 340 * s.dt());  // slow enough to beat
  return held;
}

using HockeyServer = Server<Host, Rules<start, join, leave, judge_goal, start_again, bot>,
                            Seats{.count = sides, .bots = sides, .most = sides}>;

}  // namespace hockey
