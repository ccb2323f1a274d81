#pragma once

#include <array>
#include <cstddef>

#include <tandem/server.hpp>

#include "../rules.hpp"

// What only the server knows.
namespace towers {

inline constexpr std::size_t most_enemies = 4096;  ///< More wait at the entrance, or are not born.
inline constexpr std::size_t most_orbs = 160;      ///< The oldest go into the next that drop.
inline constexpr std::size_t most_absent = 256;    ///< Slots that are kept for those who left.

/// Of the run.
struct Books {
  Timer<63> next_wave;
  Real<0, 10'000'000, 20> pot;  ///< Experience that has yet to drop.
  Int<0, 2'000'000'000> steps;
  Int<0, 9'999'999> deaths, leaks;
  TANDEM_FIELDS(next_wave, pot, steps, deaths, leaks)
};

/// A group of a wave, while it enters.
struct Spawner {
  Group waiting;
  Real<0, 100'000, 64> toughness;
  Real<0, 60, 1000> gap;
  Real<-60, 60, 3000> wait;
  TANDEM_FIELDS(waiting, toughness, gap, wait)
};

/// Of an enemy.
struct Condition {
  Timer<6> chilled;
  Real<0, 1, 100> chill;
  Timer<6> burning;
  Timer<1> next_burn;
  Real<0, 1'000'000, 16> burn;
  PlayerId burner, last_attacker;
  Timer<8> next_trick;
  Timer<1> dashing;
  TANDEM_FIELDS(chilled, chill, burning, next_burn, burn, burner, last_attacker, next_trick,
                dashing)
};

/// Of a tower.
struct Reload {
  Real<0, 8, 3000> seconds;
  TANDEM_FIELDS(seconds)
};

/// The tower behind a hit.
struct Attacker {
  PlayerId builder;
  Int<0, 4> neighbours;
  TANDEM_FIELDS(builder, neighbours)
};

/// Of a projectile.
struct Flight {
  Attacker attacker;
  Array<Id, 24> marks;  ///< The enemies that it has hit, and then the one that it flies at.
  TANDEM_FIELDS(attacker, marks)
};

/// Of an orb, which lies for a moment so that everyone can see it.
struct Ripening {
  Timer<1> left;
  TANDEM_FIELDS(left)
};

/// Of a player.
struct Deck {
  std::array<Int<0, 999>, cards.size()> taken;
  std::array<bool, cards.size()> banished{};
  Real<0, 10, 100> learning, fortune;
  TANDEM_FIELDS(taken, banished, learning, fortune)
};

/// Of a player.
struct Tally {
  Figures figures;
  TANDEM_FIELDS(figures)
};

struct Options {
  Int<1, 999> lives{towers::waves::lives};
  Int<1, 9999> waves{towers::waves::to_win};
  Int<1, stages.size()> stage;  ///< The one that a new room has chosen.
  TANDEM_FIELDS(lives, waves, stage)
};

using Host = Authority<Towers,
                       Tables<Table<Books>, Table<Spawner>, Table<Condition>, Table<Reload>,
                              Table<Flight>, Table<Ripening>, Table<Deck>, Table<Tally>>,
                       Options>;

inline Run& run_of(Host& w) { return w.edit_at<Run>(); }
inline Books& books_of(Host& w) { return w.edit_at<Books>(); }
inline const Board& board_of(Host& w) { return board_of(run_of(w).stage); }
inline Stats stats_of(TowerKind kind, const Host& w) { return stats_of(kind, w.at<Upgrades>()); }

/// A run can end in the first of a tick's several steps, so each system asks.
inline bool running(Host& w) { return run_of(w).phase == Phase::running; }

/// An enemy's two rows. Their tables have the same ids, and so the same order.
struct Bug {
  Id id;
  Enemy& enemy;
  Condition& condition;
};

inline Bug bug_at(Host& w, std::size_t index) {
  const auto [id, owner, enemy] = w.edit<Enemy>()[index];
  return {id, enemy, w.edit<Condition>()[index].row};
}

/// Credits a player, unless their slot is gone.
template <class Figure>
void credit(Host& w, PlayerId player, Figure Figures::* figure, double amount) {
  if (auto* tally = w.edit<Tally>(player)) tally->figures.*figure += amount;
}

}  // namespace towers
