#pragma once

#include <tandem/server.hpp>

#include "../rules.hpp"

// What only the server knows. Each of these rows has the id of a shared one.
namespace planets {

/// Of a planet: how many stood on it in this step.
struct Garrison {
  PerTeam<Int<0, 255>> standing;
  TANDEM_FIELDS(standing)
};

/// Of a character.
struct Record {
  PlayerId last_attacker, other_attacker;  ///< Since it last began to heal.
  Int<0, 99> kills;
  TANDEM_FIELDS(last_attacker, other_attacker, kills)
};

/// Of a shot.
struct Origin {
  Vec2<Real<-6000, 6000, 1>> muzzle;
  TANDEM_FIELDS(muzzle)
};

/// Of a lamp.
struct Tether {
  Id planet;
  TANDEM_FIELDS(planet)
};

/// Of the match.
struct Referee {
  Timer<2> payday;
  Int<0, 9999> ticks_since_win;
  TANDEM_FIELDS(payday, ticks_since_win)
};

/// Of a player.
struct Screen {
  Timer<1> settled;  ///< Their view keeps its shape until this is done.
  TANDEM_FIELDS(settled)
};

struct Options {
  Int<1, 99'999> score_limit{2500};
  TANDEM_FIELDS(score_limit)
};

using Host = Authority<Planets,
                       Tables<Table<Garrison>, Table<Record>, Table<Origin>, Table<Tether>,
                              Table<Referee>, Table<Screen>>,
                       Options>;

/// Each pair of players may have two Bearings, so this stays small.
inline constexpr int most_seats = 64;

/// For work that shows only in snapshots.
inline bool snapshot_due(const Host& w) { return w.tick() % settings.ticks_per_snapshot() == 0; }

/// Adds to a team's score, while the match is undecided.
inline void award(Host& w, Team team, int points) {
  for (auto [id, owner, match] : w.edit<Match>()) {
    if (match.winner == Team::none) match.score[team] += points;
  }
}

inline bool decided(const Host& w) {
  return !w.all<Match>().empty() && w.all<Match>()[0].row.winner != Team::none;
}

}  // namespace planets
