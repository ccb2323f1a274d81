#pragma once

#include <cstddef>

#include "crowd.hpp"
#include "damage.hpp"

// An enemy's life: the systems of movement and status.
namespace towers {

inline constexpr auto dash_time = 400ms;
inline constexpr double healing_reach = 1.8;
inline constexpr int most_healed = 3;

inline void spawn_enemy(Host& w, EnemyKind kind, double toughness, int lane, double distance = 0) {
  const Health health = maths::max(type_of(kind).health * toughness, 1);
  // By chance, so that a group's tricks do not all come at once.
  const double first_trick = type_of(kind).period * w.secret_random().real(0.3, 1);
  w.spawn(Enemy{.kind = kind,
                .lane = lane,
                .distance = distance,
                .health = health,
                .full_health = health},
          Condition{.next_trick = first_trick * 1s});
}

/// `room` is how many more enemies there may be.
inline void bear_young(Host& w, const Enemy& parent, std::size_t& room) {
  const EnemyType& type = type_of(parent.kind);
  for (int i = 0; i < type.amount && room > 0; ++i, --room) {
    spawn_enemy(w, type.young, parent.full_health / type.health, parent.lane,
                parent.distance - (0.35 * i));
  }
}

inline std::size_t room_for_enemies(const Host& w) {
  return most_enemies - std::min(w.all<Enemy>().size(), most_enemies);
}

/// In tiles a second. A boss feels half of a chill.
inline double speed_of(const Bug& bug) {
  const EnemyType& type = type_of(bug.enemy.kind);
  const double lost = bug.enemy.chilled ? bug.condition.chill * (type.boss ? 0.5 : 1) : 0;
  return type.speed * (1 - lost) * (bug.condition.dashing.done() ? 1 : type.amount);
}

inline void movement(Host& w) {
  if (!running(w)) return;
  const Board& board = board_of(w);
  for (std::size_t i = 0; i < w.all<Enemy>().size(); ++i) {
    const Bug bug = bug_at(w, i);
    bug.enemy.distance = maths::min(bug.enemy.distance + (speed_of(bug) * w.dt()),
                                    length_of(lane_of(bug.enemy, board)));
  }
}

inline void mend(Enemy& enemy, double amount) {
  if (enemy.health > 0) enemy.health = maths::min(enemy.health + amount, enemy.full_health);
}

inline void heal_others(Host& w, const Bug& healer, const Crowd& crowd) {
  const auto neediest = [&healer](const Entry<const Enemy>& other, Vec /*at*/) {
    const bool needs_it = other.id != healer.id && other.row.health < other.row.full_health;
    return needs_it ? 1.0 * other.row.health / other.row.full_health : unwanted;
  };
  const Vec at = position_of(healer.enemy, board_of(w));
  for (const Found found : find_enemies(w, crowd, at, healing_reach, most_healed, neediest)) {
    mend(bug_at(w, found.index).enemy,
         healer.enemy.full_health * type_of(healer.enemy.kind).amount);
  }
}

/// Chills and fires run their course, and enemies play their tricks.
inline void status(Host& w) {
  if (!running(w)) return;
  const Crowd crowd = crowd_of(w);
  std::size_t room = room_for_enemies(w);
  for (std::size_t i = 0; i < w.all<Enemy>().size(); ++i) {
    const Bug bug = bug_at(w, i);
    Condition& condition = bug.condition;
    if (bug.enemy.burning && condition.next_burn.every(burn_interval * 1s)) {
      wound(w, bug, condition.burn * burn_interval, condition.burner);
    }
    bug.enemy.burning = !condition.burning.done();
    bug.enemy.chilled = !condition.chilled.done();

    const EnemyType& type = type_of(bug.enemy.kind);
    if (type.period == 0 || !condition.next_trick.every(type.period * 1s)) continue;
    if (type.trick == Trick::brood) bear_young(w, bug.enemy, room);
    if (type.trick == Trick::heal) heal_others(w, bug, crowd);
    if (type.trick == Trick::regrow) mend(bug.enemy, bug.enemy.full_health * type.amount);
    if (type.trick == Trick::dash) condition.dashing.start(dash_time);
  }
}

}  // namespace towers
