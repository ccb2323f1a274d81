#pragma once

#include "host.hpp"

// What a hit does to an enemy.
namespace towers {

inline constexpr double burn_interval = 0.6;
/// Armour lets this share of a hit through.
inline constexpr double least_through_armour = 0.25;

inline void wound(Host& w, const Bug& bug, double damage, PlayerId by) {
  if (bug.enemy.health == 0) return;
  const int before = bug.enemy.health;
  bug.enemy.health -= maths::max(damage, 1);
  bug.condition.last_attacker = by;
  credit(w, by, &Figures::damage, before - bug.enemy.health);
}

inline double damage_to(const Enemy& enemy, const Stats& stats, const Attacker& attacker) {
  const auto share = [](bool applies, double further) { return applies ? further : 0; };
  const double weakness = share(enemy.chilled, stats.against_chilled) +
                          share(enemy.burning, stats.against_burning) +
                          share(enemy.chilled && enemy.burning, stats.against_both) +
                          share(type_of(enemy.kind).boss, stats.against_bosses);
  return stats.damage * (1 + weakness) * (1 + (stats.per_neighbour * attacker.neighbours));
}

/// The strongest chill holds.
inline void chill(const Bug& bug, const Stats& stats) {
  if (stats.chill == 0 || type_of(bug.enemy.kind).never_chilled) return;
  if (bug.enemy.chilled && bug.condition.chill > stats.chill + 0.01) return;
  bug.enemy.chilled = true;
  bug.condition.chill = stats.chill;
  bug.condition.chilled.start(stats.chill_seconds * 1s);
}

/// The hottest fire holds, and any fire feeds it.
inline void ignite(const Bug& bug, const Stats& stats, PlayerId by) {
  if (stats.burn == 0 || type_of(bug.enemy.kind).never_burnt) return;
  Condition& condition = bug.condition;
  if (!bug.enemy.burning) condition.next_burn.start(burn_interval * 1s);
  if (!bug.enemy.burning || stats.burn >= condition.burn) {
    condition.burn = stats.burn;
    condition.burner = by;
  }
  bug.enemy.burning = true;
  condition.burning.start(maths::max(stats.burn_seconds, condition.burning.seconds()) * 1s);
}

inline void hit(Host& w, const Bug& bug, const Stats& stats, const Attacker& attacker) {
  const EnemyType& type = type_of(bug.enemy.kind);
  double damage = damage_to(bug.enemy, stats, attacker);
  if (stats.luck > 0 && w.secret_random().chance(stats.luck)) damage *= 3;
  damage =
      maths::max(damage - maths::max(type.armour - stats.pierce, 0), damage * least_through_armour);
  const bool finished = bug.enemy.health - damage < bug.enemy.full_health * stats.finish;
  wound(w, bug, finished && !type.boss ? +bug.enemy.health : damage, attacker.builder);
  chill(bug, stats);
  ignite(bug, stats, attacker.builder);
}

}  // namespace towers
