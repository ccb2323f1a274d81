#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "../../rules.hpp"

// What the interface calls things.
namespace realm::hud {

template <class Enum, std::size_t Count>
std::string word_for(Enum value, const std::array<std::string_view, Count>& words) {
  return std::string(words[static_cast<std::size_t>(value)]);
}

using ui::clock;
using ui::isolated;
using ui::number;

inline std::string label_of(Ware ware) {
  constexpr std::array<std::string_view, 15> names{
      "Iron sword",   "Steel sword",  "Runed sword",  "Short bow",    "Long bow",
      "Runed bow",    "Hazel wand",   "Crystal wand", "Runed wand",   "Leather armour",
      "Chain armour", "Runed armour", "Small potion", "Large potion", "Grand potion"};
  return word_for((3 * static_cast<int>(ware.kind)) + ware.tier - 1, names);
}

inline std::string effect_of(Ware ware) {
  const auto damage = [ware](Tool tool) { return number(hit_by(tool, ware.tier, {}).damage); };
  switch (ware.kind) {
    case ItemKind::sword:
      return damage(Tool::sword) + (ware.tier > 1 ? " damage, digs fast" : " damage");
    case ItemKind::bow: return damage(Tool::bow) + " damage from afar";
    case ItemKind::wand: return damage(Tool::wand) + " damage in a burst";
    case ItemKind::armour:
      return "Stops " + number(100 * armour_per_tier * ware.tier) + "% of damage";
    default: return "Heals " + number(potion_health * ware.tier);
  }
}

template <class Items>
std::string list_of(const Items& items) {
  std::string list;
  for (const Item& item : items) list += (list.empty() ? "" : ", ") + label_of(item.ware);
  return list.empty() ? "empty" : list;
}

inline std::string label_of(Tool tool) {
  return word_for(tool, std::array<std::string_view, 5>{"Sword", "Bow", "Wand", "Wall", "Chest"});
}

inline std::string label_of(Tile tile) {
  return word_for(
      tile, std::array<std::string_view, 16>{"Grass", "Moss", "Sand", "Water", "Gravel", "Paving",
                                             "Bridge", "Rubble", "Ice", "Tree", "Rock", "Crystal",
                                             "Ruin", "Wall", "Chest", "Nothing"});
}

inline std::string label_of(Species species) {
  return word_for(species,
                  std::array<std::string_view, 4>{"a slime", "a wolf", "a skeleton", "a golem"});
}

inline std::string label_of(Refusal why) {
  return word_for(why, std::array<std::string_view, 7>{"Your pack is full", "The chest is full",
                                                       "No chest is in reach", "That item is gone",
                                                       "You have no potion", "You are not hurt",
                                                       "Too much talk: wait a moment"});
}

inline std::string bearing_of(Vec way) {
  return word_for(Angle<3>{angle_of(way)}.steps(),
                  std::array<std::string_view, 8>{"east", "south-east", "south", "south-west",
                                                  "west", "north-west", "north", "north-east"});
}

/// A tile, counted from the middle of the world.
inline std::string coordinates_of(Vec pos) {
  const Cell tile = tile_at(pos - world_centre);
  return number(tile.x) + ", " + number(tile.y);
}

}  // namespace realm::hud
