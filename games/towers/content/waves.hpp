#pragma once

#include <array>

#include "enemies.hpp"

// How a run grows harder. Which enemies make up a wave is drawn by chance.
namespace towers::waves {

inline constexpr int to_win = 20;
inline constexpr int lives = 20;

inline constexpr double first_wait = 25;
inline constexpr double wait = 26;
/// The wait is cut to this once the field is clear.
inline constexpr double breather = 4;
/// A wave's enemies take this long to enter.
inline constexpr double entry_seconds = 11;

inline constexpr int boss_every = 5;
/// In turn.
inline constexpr std::array bosses{EnemyKind::stag, EnemyKind::queen, EnemyKind::hornet,
                                   EnemyKind::goliath};

constexpr int kinds_in(int wave) { return wave < 3 ? 1 : wave < 9 ? 2 : 3; }

/// The summed worth of a wave's enemies, its boss aside.
inline double size(int wave, double players) {
  return (6 + (2.5 * maths::min(wave, 40))) * maths::sqrt(players);
}

/// Scales every enemy's health. Everyone's upgrades serve everyone's towers, so a team outgrows a
/// lone player as the run goes on.
inline double toughness(int wave, double players) {
  const double teamwork = 0.6 + (0.08 * maths::min(wave, to_win));
  return 1.04 * maths::pow(1.125, wave - 1) * maths::pow(players, teamwork);
}

}  // namespace towers::waves
