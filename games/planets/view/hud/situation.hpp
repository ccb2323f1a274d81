#pragma once

#include <tandem/view.hpp>

#include "../../rules.hpp"

namespace planets::hud {

/// The own player's part of a frame.
struct Situation {
  const Frame<Planets>& frame;
  const Match& match;
  const Player& player;
  const Lookout& lookout;
  const Obstacles& ground;
  const Character* me = nullptr;  ///< Null while dead.
  Id underfoot;                   ///< The planet that they stand on, if any.

  bool decided() const { return match.winner != Team::none; }
  bool match_began() const { return frame.appeared<Match>().size() > 0; }
  bool fighting() const { return me != nullptr && !decided(); }

  bool took_planet_underfoot() const {
    for (const auto [id, owner, was, now] : frame.changed<Claim>()) {
      if (id == underfoot) return now.holder == player.team && was.holder != now.holder;
    }
    return false;
  }
};

/// Whether a shot ended it, rather than a new match, a change of seats or the edge of the view.
inline bool was_killed(const Vanished<Character>& gone) {
  return gone.why == Removal::destroyed && gone.row.health == 0;
}

}  // namespace planets::hud
