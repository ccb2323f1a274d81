#pragma once

#include "movement.hpp"
#include "weapons.hpp"

// Creatures think in shared rules, so clients foresee their wandering and their bites.
namespace realm {

/// Turns to the nearest hero that it notices, and bites if it can. False if there is none.
inline bool hunt(Creature& creature, Step& s) {
  const SpeciesType& type = type_of(creature.species);
  const bool angry = creature.health < type.health;
  Id prey;
  Vec way{99, 0};
  for (const auto [id, owner, hero] : s.near<Hero>(creature.pos, type.notice + (angry ? 5 : 0))) {
    const Vec to_hero = hero.pos - creature.pos;
    if (hero.health == 0 || hero.shield > 0 || dot(to_hero, to_hero) >= dot(way, way)) continue;
    prey = id;
    way = to_hero;
  }
  if (!prey) return false;
  const bool close = within(way, {}, 1.1);
  creature.facing = angle_of(way);
  creature.gait = close ? Gait::rest : Gait::chase;
  if (close && creature.motion.cooldown == 0 && creature.motion.stagger == 0 &&
      in_the_open(creature.pos, creature.pos + way, s)) {
    s.send(prey, Hit{type.damage, direction(creature.facing) * type.push, creature.species});
    creature.motion.cooldown = type.wait;
    ++creature.bites;
  }
  return true;
}

inline void roam(Creature& creature, Step& s) {
  // They look about on odd ticks, which have no snapshot to send.
  constexpr std::uint64_t ticks_per_look = 6;
  constexpr std::uint64_t ticks_per_whim = 60;
  const std::uint64_t phase = static_cast<std::uint64_t>(s.tick()) + (s.id().bits * 14) + 1;
  if (phase % ticks_per_look == 0 && !hunt(creature, s)) {
    if (creature.gait == Gait::chase) creature.gait = Gait::rest;
    if (phase % ticks_per_whim == 0) {
      // Those that no screen can show stay where they are.
      const bool restless =
          s.random().chance(0.5) && !s.near<Hero>(creature.pos, 1.5 * sight).empty();
      creature.gait = restless ? Gait::walk : Gait::rest;
      if (creature.gait == Gait::walk) creature.facing = s.random().angle();
    }
  }

  Motion& motion = creature.motion;
  if (motion.cooldown > 0) --motion.cooldown;
  if (creature.gait == Gait::rest && motion.velocity == Motion{}.velocity && motion.stagger == 0)
    return;
  const double pace = creature.gait == Gait::chase ? 1 : creature.gait == Gait::walk ? 0.4 : 0;
  const Pos from = creature.pos;
  stride(creature.pos, motion, direction(creature.facing) * type_of(creature.species).speed * pace,
         {}, s);
  if (creature.gait == Gait::walk && creature.pos == from) creature.gait = Gait::rest;
}

}  // namespace realm
