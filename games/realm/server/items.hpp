#pragma once

#include <algorithm>
#include <optional>

#include "host.hpp"

// Items are made and used up here, and nowhere else. In between they only move.
namespace realm {

inline constexpr int serial_mask = (1 << 30) - 1;
/// Beyond this many items on the ground within `heap_radius`, the poorest crumbles.
inline constexpr std::size_t largest_heap = 24;
inline constexpr double heap_radius = 8;

inline Item mint(Host& w, Ware ware) {
  Census& census = w.edit_at<Census>();
  census.next_serial = (census.next_serial + 1) & serial_mask;
  census.items = (census.items + 1) & serial_mask;
  census.serial_sum = (census.serial_sum + census.next_serial) & serial_mask;
  return {ware, census.next_serial};
}

inline void use_up(Host& w, const Item& item) {
  Census& census = w.edit_at<Census>();
  census.items = (census.items - 1) & serial_mask;
  census.serial_sum = (census.serial_sum - item.serial) & serial_mask;
}

/// `luck` runs from 0 to 1.
inline Item find_treasure(Host& w, double luck) {
  const auto kind = static_cast<ItemKind>(maths::min(w.secret_random().integer(0, 5), 4));
  const double draw = w.secret_random().real() * (1.25 + (luck * 1.4));
  return mint(w, {kind, 1 + static_cast<int>(draw)});
}

/// Lays items on open ground near `pos`.
template <class Items>
void scatter(Host& w, const Items& items, Vec pos, double reach) {
  auto heap = w.near<Loot>(pos, heap_radius);
  std::vector<std::pair<int, std::size_t>> poorest;
  poorest.reserve(heap.size());
  for (std::size_t i = 0; i < heap.size(); ++i) poorest.emplace_back(heap[i].row.item.ware.tier, i);
  std::ranges::sort(poorest);
  for (std::size_t i = 0; i < heap.size() && heap.size() + items.size() - i > largest_heap; ++i) {
    use_up(w, heap[poorest[i].second].row.item);
    w.destroy(heap[poorest[i].second].id);
  }

  Ground ground{w};
  for (const Item& item : items) {
    const Vec spot = pos + w.secret_random().point(reach);
    w.spawn(Loot{solid(ground[spot]) ? pos : spot, item});
  }
}

inline int best_tier(const Pack& pack, ItemKind kind) {
  int best = 0;
  for (const Item& item : pack.items) {
    if (item.ware.kind == kind) best = std::max<int>(best, item.ware.tier);
  }
  return best;
}

/// Heroes wield and wear the best that they carry.
inline void equip(Hero& hero, const Pack& pack) {
  hero.gear = {best_tier(pack, ItemKind::sword), best_tier(pack, ItemKind::bow),
               best_tier(pack, ItemKind::wand), best_tier(pack, ItemKind::armour)};
}

template <class Items>
std::optional<Item> take_out(Items& items, Ware ware) {
  const auto found = std::ranges::find(items, ware, &Item::ware);
  if (found == items.end()) return {};
  const Item item = *found;
  items.erase(static_cast<std::size_t>(found - items.begin()));
  return item;
}

/// What a full pack can best do without: the poorest piece of gear that is not in use.
inline std::optional<Ware> spare_in(const Pack& pack) {
  std::optional<Ware> spare;
  for (const Item& item : pack.items) {
    const bool in_use = item.ware.tier == best_tier(pack, item.ware.kind) &&
                        std::ranges::count(pack.items, item.ware, &Item::ware) == 1;
    const int worth = item.ware.tier + (item.ware.kind == ItemKind::potion ? 3 : 0);
    const int least = spare ? spare->tier + (spare->kind == ItemKind::potion ? 3 : 0) : 99;
    if (!in_use && worth < least) spare = item.ware;
  }
  return spare;
}

inline void pick_up(Host& w) {
  std::vector<Id> taken;
  for (const auto [id, player, hero] : w.edit<Hero>()) {
    Life& life = w.edit_at<Life>(id);
    if (--life.pickup_wait > 0 || hero.health == 0) continue;
    for (const auto [loot_id, nobody, loot] : w.near<Loot>(hero.pos, pickup_reach)) {
      if (std::ranges::count(taken, loot_id) > 0) continue;
      Pack& pack = w.edit_at<Pack>(id);
      if (pack.items.full()) {
        // Only better gear is worth a swap.
        const Ware found = loot.item.ware;
        const std::optional<Ware> spare = spare_in(pack);
        if (!spare || found.tier <= best_tier(pack, found.kind)) continue;
        w.spawn(Loot{loot.pos, *take_out(pack.items, *spare)});
      }
      pack.items.push_back(loot.item);
      equip(hero, pack);
      taken.push_back(loot_id);
      w.destroy(loot_id);
    }
  }
}

inline void refuse(Host& w, Refusal why) { w.tell(w.sender(), Refused{why}); }

inline void drink(Hero& hero, Drink /*command*/, Host& w) {
  Pack& pack = w.edit_at<Pack>(w.id());
  if (hero.health == full_health) return refuse(w, Refusal::not_hurt);
  // The weakest that heals them fully, or else the strongest.
  const int needed = (full_health - hero.health + potion_health - 1) / potion_health;
  std::optional<Item> potion;
  for (int tier = needed; tier <= 3 && !potion; ++tier)
    potion = take_out(pack.items, {ItemKind::potion, tier});
  if (!potion) potion = take_out(pack.items, {ItemKind::potion, best_tier(pack, ItemKind::potion)});
  if (!potion) return refuse(w, Refusal::no_potion);
  use_up(w, *potion);
  hero.health += potion_health * potion->ware.tier;
}

inline void drop(Hero& hero, Drop command, Host& w) {
  Pack& pack = w.edit_at<Pack>(w.id());
  const std::optional<Item> item = take_out(pack.items, command.ware);
  if (!item) return refuse(w, Refusal::no_such_item);
  equip(hero, pack);
  w.edit_at<Life>(w.id()).pickup_wait = 30;
  const Vec ahead = hero.pos + (direction(hero.facing) * 1.2);
  scatter(w, std::array{*item}, solid(Ground{w}[ahead]) ? Vec{hero.pos} : ahead, 0.2);
}

}  // namespace realm
