#pragma once

#include <vector>

#include "items.hpp"

// The gates to other games. A row of them follows the hill, and each glitch hides one more.
namespace realm {

/// What a hero takes along. Games that have no use for it leave it in their luggage.
struct Belongings {
  Array<Item, 12> items;
  Int<0, 99> blocks;
  arcade::Trophies trophies;
  TANDEM_FIELDS(items, blocks, trophies)
};

inline constexpr Vec gates_from_hill{0, -9};
inline constexpr double gap_between_gates = 6;
inline constexpr double paved_radius = 2.7;
inline constexpr double hidden_gate_sight = 6;

/// Where one who comes from that place appears: before its gate.
inline Vec doorstep(Host& w, const Destination& from) {
  Vec gate = w.at<Hill>().centre + gates_from_hill;
  for (const auto [id, owner, portal] : w.all<Portal>()) {
    if (!portal.hidden && portal.sign.place == from.view()) gate = portal.pos;
  }
  return gate + Vec{0, 2} + w.secret_random().point(0.4);
}

inline void post_sign(Host& w, Signpost sign) {
  bool has_gate = false;
  for (auto [id, owner, portal] : w.edit<Portal>()) {
    if (portal.sign.place != sign.place.view()) continue;
    portal.sign = sign;
    has_gate = has_gate || !portal.hidden;
  }
  if (!has_gate) w.spawn(Portal{.sign = sign});
}

/// It spares chests, and what players have built.
inline void pave(Host& w, Vec centre) {
  Ground ground{w};
  for (int i = 0; i < 25; ++i) {
    const Cell tile = tile_at(centre + Vec{(i % 5) - 2, (i / 5) - 2});
    const Tile was = ground[tile];
    if (was >= Tile::wall || was == Tile::paving || !within(centre_of(tile), centre, paved_radius))
      continue;
    w.edit_at<Chunk>(chunk_of(tile)).tiles[index_in_chunk(tile)] = Tile::paving;
    ground = Ground{w};
  }
}

/// Keeps the row of gates by the hill, and open to all who walk up to it.
inline void line_up_gates(Host& w) {
  int count = 0;
  for (const auto [id, owner, portal] : w.all<Portal>()) count += portal.hidden ? 0 : 1;
  double offset = -0.5 * (count - 1);
  for (auto [id, owner, portal] : w.edit<Portal>()) {
    if (portal.hidden) continue;
    const Vec spot = w.at<Hill>().centre + gates_from_hill + Vec{offset++ * gap_between_gates, 0};
    if (Vec{portal.pos} != spot) w.teleport(id);
    portal.pos = spot;
    if (w.tick() % 10 == 1) pave(w, spot);
  }
}

/// It ends with its glitch, whose id it has.
inline void open_hidden_gate(Glitch& glitch, Host& w) {
  if (!glitch.active() || w.all<Portal>().empty() || w.find<Portal>(w.id()) != nullptr) return;
  const int chosen = w.secret_random().integer(0, static_cast<int>(w.all<Portal>().size()) - 1);
  const Vec spot = open_spot(w, glitch.centre, 0.5 * glitch.radius, 0.85 * glitch.radius);
  // Not where the fight for the hill would stumble into it.
  if (within(spot, w.at<Hill>().centre, hill_radius + 2) || !w.near<Portal>(spot, 5).empty())
    return;
  w.put(w.id(), Portal{spot, w.all<Portal>()[static_cast<std::size_t>(chosen)].row.sign, true});
}

inline bool can_see_gate(const Portal& portal, PlayerId viewer, const Host& w) {
  const Hero* hero = w.find<Hero>(viewer);
  return !portal.hidden || (hero != nullptr && within(hero->pos, portal.pos, hidden_gate_sight));
}

/// Nobody is knocked or blown in: they have to be walking.
inline void take_travellers(Portal& portal, Host& w) {
  constexpr int ticks_between_tries = 30;
  for (const auto [id, player, hero] : w.near<Hero>(portal.pos, portal_radius)) {
    Life& life = w.edit_at<Life>(id);
    if (hero.health == 0 || !w.input(player).walk || life.portal_wait > 0) continue;
    life.portal_wait = ticks_between_tries;
    w.travel(player, portal.sign.place);
  }
}

inline void turn_back(Host& w, TurnedBack turned) { w.tell(turned.player, turned); }

inline Belongings pack_belongings(Host& w, Departing departing) {
  const Id id = Id::of(departing.player);
  Hero& hero = w.edit_at<Hero>(id);
  Pack& pack = w.edit_at<Pack>(id);
  const Belongings belongings{pack.items, hero.blocks, pack.trophies};
  pack = {};
  hero.blocks -= belongings.blocks;
  equip(hero, pack);
  w.edit_at<Life>(id).portal_wait = 0;
  return belongings;
}

inline void add_trophies(Pack& pack, const arcade::Trophies& more) {
  pack.trophies.planets += more.planets;
  pack.trophies.towers += more.towers;
}

/// What does not fit falls at their feet.
inline void unpack_belongings(Host& w, Arrived<Belongings> arrived) {
  Hero& hero = w.edit_at<Hero>(arrived.player);
  Pack& pack = w.edit_at<Pack>(arrived.player);
  std::vector<Item> spilled;
  for (const Item& item : arrived.cargo.items) {
    if (!pack.items.push_back(item)) spilled.push_back(item);
  }
  if (!spilled.empty()) scatter(w, spilled, hero.pos, 1);
  hero.blocks += arrived.cargo.blocks;
  add_trophies(pack, arrived.cargo.trophies);
  equip(hero, pack);
}

inline void shelve_trophies(Host& w, Arrived<arcade::Trophies> arrived) {
  Pack& pack = w.edit_at<Pack>(arrived.player);
  add_trophies(pack, arrived.cargo);
  pack.new_trophies += arrived.cargo.total();
}

}  // namespace realm
