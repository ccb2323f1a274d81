#pragma once

#include "items.hpp"

namespace realm {

inline Chest* chest_by(const Hero& hero, Host& w) {
  const auto nearest = w.all<Chest>().nearest(hero.pos, chest_reach);
  return nearest && hero.health > 0 ? w.edit<Chest>(nearest->id) : nullptr;
}

template <class From, class To>
void hand_over(Host& w, Ware ware, From& from, To& to, Refusal if_full) {
  if (to.full()) return refuse(w, if_full);
  const std::optional<Item> item = take_out(from, ware);
  if (!item) return refuse(w, Refusal::no_such_item);
  to.push_back(*item);
}

inline void stow(Hero& hero, Stow command, Host& w) {
  Chest* chest = chest_by(hero, w);
  if (chest == nullptr) return refuse(w, Refusal::no_chest);
  Pack& pack = w.edit_at<Pack>(w.id());
  hand_over(w, command.ware, pack.items, chest->items, Refusal::chest_full);
  equip(hero, pack);
}

inline void take(Hero& hero, Take command, Host& w) {
  Chest* chest = chest_by(hero, w);
  if (chest == nullptr) return refuse(w, Refusal::no_chest);
  Pack& pack = w.edit_at<Pack>(w.id());
  hand_over(w, command.ware, chest->items, pack.items, Refusal::pack_full);
  equip(hero, pack);
}

/// A chest that is broken spills what it held.
inline void follow_chest_tile(Host& w, TileChanged change) {
  const Vec pos = centre_of(change.tile);
  if (change.now == Tile::chest) {
    w.spawn(Chest{pos});
    return;
  }
  for (const auto [id, owner, chest] : w.near<Chest>(pos, 0.1)) {
    scatter(w, chest.items, pos, 0.45);
    w.destroy(id);
  }
}

/// A little farther than it can be used, so that it is known by the time it is reached.
inline bool can_look_into(const Chest& chest, PlayerId viewer, const Host& w) {
  const Hero* hero = w.find<Hero>(viewer);
  return hero != nullptr && within(hero->pos, chest.pos, chest_reach + 1.5);
}

}  // namespace realm
