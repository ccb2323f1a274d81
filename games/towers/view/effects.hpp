#pragma once

#include <algorithm>
#include <vector>

#include <tandem/view.hpp>

#include "../rules.hpp"

// The rules never ask for a sound or a particle: this file finds them all by comparing frames.
namespace towers {

/// What happened since the frame before. No list is longer than the frame's own.
struct Effects {
  struct Impact {
    TowerKind kind{};
    Vec at;
  };
  struct Victim {
    Id id;
    Enemy enemy;
    int amount = 0;  ///< Of health, lost or gained.
  };

  std::vector<Tower> shots;      ///< A tower's shot counter rose.
  std::vector<Impact> impacts;   ///< A projectile ended, or a spark jumped on.
  std::vector<Victim> wounds;    ///< An enemy has less health,
  std::vector<Victim> cures;     ///< or more.
  std::vector<Victim> deaths;    ///< An enemy is gone before the exit,
  std::vector<Victim> leaks;     ///< or at it.
  std::vector<Orb> pickups;      ///< An orb was collected.
  std::vector<Tower> plantings;  ///< A tower was built or moved.
};

class EffectFinder {
 public:
  /// Call it once on every frame.
  Effects compare(const Frame<Towers>& frame) {
    Effects effects;
    const auto* run = frame.find<Run>();
    if (run != nullptr && goes_on(frame)) {
      compare_towers(frame, effects);
      compare_projectiles(frame, effects);
      compare_enemies(frame, board_of(run->stage), effects);
      for (const auto [id, owner, orb, why] : frame.vanished<Orb>()) {
        if (why == Removal::destroyed && orb.taker) effects.pickups.push_back(orb);
      }
    }
    shown_.clear();
    for (const auto [id, owner, enemy] : frame.all<Enemy>()) shown_.push_back({id, enemy.health});
    return effects;
  }

 private:
  /// Neither a player's first sight of the field nor its clearing for a new run is an effect.
  static bool goes_on(const Frame<Towers>& frame) {
    for (const auto [id, owner, was, now] : frame.changed<Run>()) {
      if (now.starts != was.starts) return false;
    }
    return frame.appeared<Run>().size() == 0;
  }

  static void compare_towers(const Frame<Towers>& frame, Effects& effects) {
    for (const auto [id, owner, tower, how] : frame.appeared<Tower>()) {
      if (how != Appearance::spawned) continue;
      effects.plantings.push_back(tower);
      if (tower.shots.since({}) > 0) effects.shots.push_back(tower);
    }
    for (const auto [id, owner, was, now] : frame.changed<Tower>()) {
      if (now.tile != was.tile) effects.plantings.push_back(now);
      if (now.shots.since(was.shots) > 0) effects.shots.push_back(now);
    }
  }

  static void compare_projectiles(const Frame<Towers>& frame, Effects& effects) {
    for (const auto [id, owner, was, now] : frame.changed<Projectile>()) {
      const bool jumped = now.from != was.from || now.to != was.to;
      if (jumped) effects.impacts.push_back({now.kind, now.from});
    }
    for (const auto [id, owner, shot, why] : frame.vanished<Projectile>()) {
      if (why == Removal::destroyed && shot.progress >= shot.steps)
        effects.impacts.push_back({shot.kind, shot.to});
    }
  }

  void compare_enemies(const Frame<Towers>& frame, const Board& board, Effects& effects) const {
    const auto compare_health = [&effects](Id id, const Enemy& enemy, int before) {
      if (enemy.health < before) effects.wounds.push_back({id, enemy, before - enemy.health});
      if (enemy.health > before) effects.cures.push_back({id, enemy, enemy.health - before});
    };
    for (const auto [id, owner, enemy, how] : frame.appeared<Enemy>()) {
      if (how == Appearance::spawned && frame.find<Enemy>(id) != nullptr)
        compare_health(id, enemy, enemy.full_health);
    }
    for (const auto [id, owner, was, now] : frame.changed<Enemy>())
      compare_health(id, now, was.health);
    for (const auto [id, owner, enemy, why] : frame.vanished<Enemy>()) {
      if (why != Removal::destroyed) continue;
      if (at_exit(enemy, board)) {
        effects.leaks.push_back({id, enemy});
      } else if (enemy.health == 0) {  // After a lost snapshot, a clearing can precede its start.
        compare_health(id, enemy, last_health(id, enemy));
        effects.deaths.push_back({id, enemy});
      }
    }
  }

  /// As it was last shown. A row that has vanished has only the values that it ended on.
  int last_health(Id id, const Enemy& enemy) const {
    const auto found = std::ranges::lower_bound(shown_, id, {}, &Shown::id);
    return found != shown_.end() && found->id == id ? found->health : enemy.full_health.value();
  }

  struct Shown {
    Id id;
    int health = 0;
  };
  std::vector<Shown> shown_;  ///< In the order of their ids, as rows are.
};

}  // namespace towers
