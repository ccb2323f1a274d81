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
inline double size(int wave, int players) {
  return (6 + (2.5 * maths::min(wave, 40))) * maths::sqrt(players);
}

/// Scales every enemy's health.
inline double toughness(int wave, int players) {
  return maths::pow(1.13, wave - 1) * maths::pow(players, 0.55);
}

}  // namespace towers::waves
