#pragma once

#include <optional>

#include "items.hpp"

// It makes for the hill if that is near, and roams if not. It leaves chests alone, and
// portals too unless it travels.
namespace realm::bot {

using View = Sight<Realm>;

inline constexpr double call_of_the_hill = 200;
inline constexpr int samples_per_thought = 5;

struct Mind {
  int samples = 0;
  double wander = 0;  ///< The heading that it roams on, or its side of the hill.
  double strafe = 1;
  Id foe;
  std::optional<Vec> loot;
  int detour = 0;  ///< Samples left of walking round something.
  int building = 0;
  Vec was_at;
  Id gate;  ///< That it is making for.
};

inline Id nearest_foe(const Hero& me, View& s) {
  Id foe;
  double least = 8;
  const auto consider = [&](Id id, Vec pos, double handicap) {
    if (distance(pos, me.pos) + handicap >= least) return;
    least = distance(pos, me.pos) + handicap;
    foe = id;
  };
  for (const auto [id, owner, hero] : s.near<Hero>(me.pos, least)) {
    if (owner != s.me() && hero.health > 0 && hero.shield == 0) consider(id, hero.pos, 0);
  }
  for (const auto [id, owner, creature] : s.near<Creature>(me.pos, least))
    consider(id, creature.pos, 2);
  return foe;
}

/// It now and then drops something, so that items change hands between worlds.
inline void plan_journey(Mind& mind, const Pack& pack, View& s) {
  if (!pack.items.empty() && s.random().chance(0.02)) s.send(Drop{pack.items[0].ware});
  const Portal* gate = s.find<Portal>(mind.gate);
  const auto gates = s.all<Portal>();
  if ((gate != nullptr && gate->sign.barrier == Barrier::none) || gates.empty()) return;
  mind.gate = gates[s.random().index(gates.size())].id;
}

inline void think(Mind& mind, const Hero& me, const Pack& pack, View& s) {
  Random& random = s.random();
  if (s.travels()) plan_journey(mind, pack, s);
  mind.foe = s.travels() ? Id{} : nearest_foe(me, s);
  if (mind.samples == 0 || random.chance(0.01)) mind.wander = random.angle();
  if (random.chance(0.15)) mind.strafe = -mind.strafe;
  if (me.health < 40 && best_tier(pack, ItemKind::potion) > 0) s.send(Drink{});
  if (me.blocks > 4 && !s.travels() && random.chance(0.03)) mind.building = 8;
  if (mind.detour == 0 && within(me.pos, mind.was_at, 0.1) && random.chance(0.2)) mind.detour = 12;
  mind.was_at = me.pos;

  mind.loot.reset();
  for (const auto [id, owner, loot] : s.near<Loot>(me.pos, 6)) {
    const Ware ware = loot.item.ware;
    const bool wanted = ware.kind == ItemKind::potion ? best_tier(pack, ware.kind) == 0
                                                      : ware.tier > best_tier(pack, ware.kind);
    if (wanted) mind.loot = loot.pos;
  }
}

inline std::optional<Vec> place_of(Id foe, View& s) {
  if (const Hero* hero = s.find<Hero>(foe))
    return hero->health > 0 ? std::optional<Vec>{hero->pos} : std::nullopt;
  if (const Creature* creature = s.find<Creature>(foe)) return creature->pos;
  return {};
}

inline Vec way_to_go(const Mind& mind, const Hero& me, View& s) {
  if (const Portal* gate = s.find<Portal>(mind.gate)) return gate->pos - me.pos;
  if (mind.loot) return *mind.loot - me.pos;
  const Hill* hill = s.find<Hill>();
  if (hill == nullptr || !within(me.pos, hill->centre, call_of_the_hill))
    return direction(mind.wander);
  const Vec way = hill->centre + (direction(mind.wander + (mind.samples * 0.02)) * 2) - me.pos;
  return within(way, {}, 0.5) ? Vec{} : way;
}

/// Sets the tool and aim, and gives the way to move.
inline Vec fight(Input& input, const Mind& mind, const Hero& me, Vec foe, Vec going, View& s) {
  const Vec to_foe = foe - me.pos;
  const double away = length(to_foe);
  if (away > 2.5 && me.gear.bow + me.gear.wand > 0) {
    input.tool = me.gear.wand >= me.gear.bow ? Tool::wand : Tool::bow;
  }
  input.aim = angle_of(to_foe) + s.random().real(-0.22, 0.22);
  input.use = (input.tool != Tool::sword || away < sword_reach + 0.3) && s.random().chance(0.25);
  input.dash = away > 3 && s.random().chance(0.01);
  if (input.tool != Tool::sword)
    return unit(going) + (perpendicular(unit(to_foe)) * mind.strafe * 0.6);
  if (away > 4) return going;
  return (unit(to_foe) * (away - 1.2)) + (perpendicular(unit(to_foe)) * mind.strafe * 0.5);
}

inline Input play(Mind& mind, View& s) {
  const Hero* me = s.find<Hero>(s.me());
  const Pack* pack = s.find<Pack>(s.me());
  if (me == nullptr || pack == nullptr || me->health == 0) return {};
  if (mind.samples == 0 || (mind.samples + s.me().number) % samples_per_thought == 0)
    think(mind, *me, *pack, s);
  ++mind.samples;

  Input input;
  Vec way = way_to_go(mind, *me, s);
  input.aim = angle_of(way) + s.random().real(-0.1, 0.1);
  if (const std::optional<Vec> foe = place_of(mind.foe, s)) {
    way = fight(input, mind, *me, *foe, way, s);
  } else if (mind.building > 0) {
    --mind.building;
    input = {.aim = input.aim + (maths::tau * 0.35), .tool = Tool::wall, .use = true};
  }
  if (mind.detour > 0) {
    --mind.detour;
    way = perpendicular(way) * mind.strafe;
  }
  for (const auto [id, owner, gate] : s.near<Portal>(me->pos, 3 * portal_radius)) {
    if (id != mind.gate && dot(way, gate.pos - me->pos) > 0)
      way = perpendicular(gate.pos - me->pos) + ((me->pos - gate.pos) / 2);
  }

  Ground ground{s};
  const Tile ahead = ground[me->pos + (unit(way) * 0.7)];
  if (solid(ahead) && ahead != Tile::chest && !input.use) {
    input = {.aim = angle_of(way), .tool = Tool::sword, .use = true};
  }
  Hero aiming = *me;
  aiming.facing = input.aim;
  if (input.tool == Tool::sword && ground[tile_to_dig(aiming, s)] == Tile::chest) input.use = false;
  input.walk = way != Vec{};
  input.heading = angle_of(way);
  return input;
}

}  // namespace realm::bot
