#pragma once

#include <algorithm>
#include <cstddef>

#include "enemies.hpp"
#include "orbs.hpp"

// The systems of shooting, projectiles and death.
namespace towers {

/// A dart whose enemy has died hits another that is this near.
inline constexpr double stray_reach = 0.6;
inline constexpr double blast_reach = 1.2;
inline constexpr int most_blasted = 4;

inline Attacker attacker_of(const Tower& tower, const Stats& stats, const Host& w) {
  Attacker attacker{tower.builder};
  if (stats.per_neighbour == 0) return attacker;
  for (const auto [id, owner, other] : w.all<Tower>()) {
    if (std::abs(other.tile.x - tower.tile.x) + std::abs(other.tile.y - tower.tile.y) == 1)
      ++attacker.neighbours;
  }
  return attacker;
}

/// At where the enemy will be by then.
inline Projectile aim_at(Host& w, const Bug& bug, TowerKind kind, Vec from) {
  const Lane& lane = lane_of(bug.enemy, board_of(w));
  const double way = distance(from, point_on(lane, bug.enemy.distance));
  Projectile shot{.kind = kind,
                  .from = from,
                  .steps = maths::max(way / type_of(kind).projectile_speed / w.dt(), 3)};
  shot.to = point_on(lane, bug.enemy.distance + (speed_of(bug) * w.dt() * (shot.steps - 1)));
  return shot;
}

inline Finds targets_of(Host& w, const Crowd& crowd, const Tower& tower, const Stats& stats) {
  const Vec origin = centre_of(tower.tile);
  const Attack attack = type_of(tower.kind).attack;
  if (attack != Attack::beam) {
    const double most = attack == Attack::pulse ? stats.targets : stats.shots;
    return leading_enemies(w, crowd, origin, stats.range, most);
  }
  const Vec along = direction(tower.aim);
  const auto in_beam = [&](const Entry<const Enemy>& entry, Vec at) {
    const double width = stats.area + type_of(entry.row.kind).radius;
    const double out = dot(at - origin, along);
    return out >= 0 && out <= stats.range && std::abs(cross(at - origin, along)) <= width
               ? out
               : unwanted;
  };
  return find_enemies(w, crowd, origin + along * (stats.range / 2), (stats.range / 2) + stats.area,
                      stats.targets, in_beam);
}

using Arsenal = std::array<Stats, tower_types.size()>;

inline Arsenal arsenal_of(const Host& w) {
  Arsenal arsenal;
  for (std::size_t i = 0; i < arsenal.size(); ++i) arsenal[i] = stats_of(TowerKind(i), w);
  return arsenal;
}

inline void shooting(Host& w) {
  if (!running(w)) return;
  const Crowd crowd = crowd_of(w);
  const Arsenal arsenal = arsenal_of(w);
  for (auto [id, owner, tower] : w.edit<Tower>()) {
    auto& reload = w.edit_at<Reload>(id).seconds;
    const double overdue = w.dt() - reload;
    reload -= w.dt();
    if (reload > 0) continue;
    tower.settling = false;
    const Stats& stats = arsenal[static_cast<std::size_t>(tower.kind)];
    const Finds targets = targets_of(w, crowd, tower, stats);
    if (targets.empty()) continue;

    ++tower.shots;
    // What is overdue counts towards the next shot, or a small gain in rate would round away.
    reload = (1 / stats.rate) - overdue;
    const Attacker attacker = attacker_of(tower, stats, w);
    for (const Found target : targets) {
      const Bug bug = bug_at(w, target.index);
      if (type_of(tower.kind).projectile_speed == 0) {
        hit(w, bug, stats, attacker);
      } else {
        w.spawn(aim_at(w, bug, tower.kind, centre_of(tower.tile)), Flight{attacker, {bug.id}});
      }
    }
  }
}

/// Hits the enemy that a projectile flew at, or else one that is where it ended.
inline void strike(Host& w, const Crowd& crowd, Vec at, Flight& flight, const Stats& stats) {
  Id& mark = flight.marks[flight.marks.size() - 1];
  const auto* enemy = w.find<Enemy>(mark);
  if (enemy == nullptr || enemy->health == 0) {
    const Finds instead = nearest_enemies(w, crowd, at, stray_reach, 1);
    if (instead.empty()) return;
    mark = bug_at(w, instead[0].index).id;
  }
  hit(w, {mark, w.edit_at<Enemy>(mark), w.edit_at<Condition>(mark)}, stats, flight.attacker);
}

/// Says whether there was an enemy to jump to.
inline bool jump(Host& w, const Crowd& crowd, Projectile& shot, Flight& flight,
                 const Stats& stats) {
  if (static_cast<double>(flight.marks.size()) >= stats.targets) return false;
  const Vec from = shot.to;
  const auto nearest_new = [&](const Entry<const Enemy>& entry, Vec at) {
    const bool marked = std::ranges::find(flight.marks, entry.id) != flight.marks.end();
    return marked ? unwanted : dot(at - from, at - from);
  };
  const Finds next = find_enemies(w, crowd, from, stats.area, 1, nearest_new);
  if (next.empty()) return false;
  const Bug bug = bug_at(w, next[0].index);
  flight.marks.push_back(bug.id);
  shot = aim_at(w, bug, shot.kind, from);
  return true;
}

inline void projectiles(Host& w) {
  if (!running(w)) return;
  const Crowd crowd = crowd_of(w);
  for (auto [id, owner, shot] : w.edit<Projectile>()) {
    shot.progress += 1;
    if (shot.progress < shot.steps) continue;
    const Stats stats = stats_of(shot.kind, w);
    const Attack attack = type_of(shot.kind).attack;
    Flight& flight = w.edit_at<Flight>(id);
    if (attack == Attack::shell) {
      for (const Found found : nearest_enemies(w, crowd, shot.to, stats.area, stats.targets))
        hit(w, bug_at(w, found.index), stats, flight.attacker);
    } else {
      strike(w, crowd, shot.to, flight, stats);
    }
    if (attack == Attack::chain && jump(w, crowd, shot, flight, stats)) {
      w.teleport(id);  // Or its ends would be blended from one flight to the next.
    } else {
      w.destroy(id);
    }
  }
}

/// Those who die burning scorch their neighbours. Whom that kills does not pass it on.
inline void spread_wildfire(Host& w) {
  const double blast = stats_of(TowerKind::pepper, w).blast;
  if (blast == 0) return;
  const Crowd crowd = crowd_of(w);
  for (std::size_t i = 0; i < w.all<Enemy>().size(); ++i) {
    const Bug bug = bug_at(w, i);
    if (bug.enemy.health > 0 || !bug.enemy.burning) continue;
    const Vec at = position_of(bug.enemy, board_of(w));
    for (const Found found : nearest_enemies(w, crowd, at, blast_reach, most_blasted)) {
      const Bug other = bug_at(w, found.index);
      wound(w, other, bug.enemy.full_health * blast, bug.condition.burner);
      if (other.enemy.health == 0) other.enemy.burning = false;
    }
  }
}

/// An enemy that has reached the exit has leaked, whatever hit it there.
inline void death(Host& w) {
  if (!running(w)) return;
  spread_wildfire(w);
  const Board& board = board_of(w);
  std::size_t room = room_for_enemies(w);
  for (std::size_t i = 0; i < w.all<Enemy>().size(); ++i) {
    const Bug bug = bug_at(w, i);
    if (bug.enemy.health > 0 || at_exit(bug.enemy, board)) continue;
    const EnemyType& type = type_of(bug.enemy.kind);
    w.destroy(bug.id);
    ++books_of(w).deaths;
    credit(w, bug.condition.last_attacker, &Figures::kills, 1);
    drop_orbs(w, position_of(bug.enemy, board), type.worth, type.boss ? 8 : 1);
    if (type.trick == Trick::split) bear_young(w, bug.enemy, room);
  }
}

}  // namespace towers
