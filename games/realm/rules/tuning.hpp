#pragma once

#include <array>
#include <cstddef>

#include "tiles.hpp"

// Speeds are in tiles a second, and short waits in ticks.
namespace realm {

inline constexpr Settings settings{.tick_rate = 20,
                                   .snapshot_rate = 10,
                                   .blend_ms = 150,
                                   .jump_distance = 6,
                                   .rewind_ms = 500,
                                   .predicted_rows = 48};

/// A view shows no farther than this from the hero, along either axis. The chunks reach 28, and the
/// difference is the time that the next ones have to load and arrive.
inline constexpr double sight = 21;

inline constexpr double body_radius = 0.36;
inline constexpr double walking_speed = 5.5;
inline constexpr double wading_share = 0.5;
inline constexpr double dash_speed = 17;
inline constexpr int dash_wait = 36;
inline constexpr int stagger_ticks = 4;
inline constexpr int full_health = 100;
inline constexpr int potion_health = 30;  ///< For each tier.
inline constexpr int shield_ticks = 60;
inline constexpr int respawn_ticks = 60;

inline constexpr double pickup_reach = 0.9;
inline constexpr double chest_reach = 2.2;
inline constexpr double earshot = 24;

inline constexpr double portal_radius = 0.8;

inline constexpr double hill_radius = 4;
inline constexpr double glitch_seconds = 150;
inline constexpr double glitch_warning_seconds = 6;
inline constexpr double current_speed = 2.5;  ///< Of an undertow or a blizzard.

/// What the use button does. Anyone has a sword, if only a rusty one, and it also digs.
TANDEM_ENUM(Tool, sword, bow, wand, wall, chest)

struct ToolType {
  int wait = 0;
  int damage = 0;
  int damage_per_tier = 0;
  double push = 0;
  double speed = 0;  ///< Of its bolt,
  int flight = 0;    ///< which lasts this long.
  int blocks = 0;    ///< What it costs to build.
};

/// In the order of Tool.
inline constexpr std::array tool_types{
    ToolType{.wait = 8, .damage = 14, .damage_per_tier = 5, .push = 9},
    ToolType{.wait = 12, .damage = 10, .damage_per_tier = 5, .push = 5, .speed = 20, .flight = 15},
    ToolType{.wait = 22, .damage = 10, .damage_per_tier = 6, .push = 14, .speed = 10, .flight = 18},
    ToolType{.wait = 4, .blocks = 1},
    ToolType{.wait = 10, .blocks = 8},
};

constexpr const ToolType& type_of(Tool tool) { return tool_types[static_cast<std::size_t>(tool)]; }

inline constexpr double sword_reach = 1.7;
inline constexpr double burst_radius = 1.9;  ///< Of a wand's bolt.
inline constexpr double armour_per_tier = 0.15;

TANDEM_ENUM(Species, slime, wolf, skeleton, golem)

struct SpeciesType {
  int health;
  double speed;
  double notice;  ///< It chases a hero within this.
  int damage;
  int wait;
  double push;
  double loot_chance;
};

/// In the order of Species.
inline constexpr std::array species_types{
    SpeciesType{24, 2.2, 4, 6, 20, 4, 0.3},
    SpeciesType{36, 4.4, 6, 9, 18, 5, 0.45},
    SpeciesType{54, 3.2, 7, 13, 22, 7, 0.7},
    SpeciesType{120, 1.8, 5, 24, 30, 15, 1},
};

constexpr const SpeciesType& type_of(Species species) {
  return species_types[static_cast<std::size_t>(species)];
}

}  // namespace realm
