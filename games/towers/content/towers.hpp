#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tandem/rules.hpp>

namespace towers {
using namespace tandem;

/// What a tower does. A card adds to these, or scales them.
struct Stats {
  double damage = 0;
  double rate = 0;  ///< Attacks a second.
  double range = 0;
  double shots = 0;    ///< Projectiles in an attack, each at another enemy.
  double area = 0;     ///< The radius of a splash or a jump, or half the width of a beam.
  double targets = 0;  ///< The most enemies that one splash, chain, pulse or beam hits.
  double pierce = 0;   ///< Armour that it ignores.
  double chill = 0;    ///< The share of its speed that an enemy loses,
  double chill_seconds = 0;
  double burn = 0;  ///< and the damage that it takes each second.
  double burn_seconds = 0;
  double luck = 0;  ///< The chance of triple damage.
  // Further shares of damage.
  double against_chilled = 0;
  double against_burning = 0;
  double against_both = 0;
  double against_bosses = 0;
  double per_neighbour = 0;
  double finish = 0;  ///< A hit that leaves less than this share of health kills, bosses aside.
  double blast = 0;   ///< The share of its full health that a burning enemy deals as it dies.
};

inline constexpr std::array each_stat{&Stats::damage,
                                      &Stats::rate,
                                      &Stats::range,
                                      &Stats::shots,
                                      &Stats::area,
                                      &Stats::targets,
                                      &Stats::pierce,
                                      &Stats::chill,
                                      &Stats::chill_seconds,
                                      &Stats::burn,
                                      &Stats::burn_seconds,
                                      &Stats::luck,
                                      &Stats::against_chilled,
                                      &Stats::against_burning,
                                      &Stats::against_both,
                                      &Stats::against_bosses,
                                      &Stats::per_neighbour,
                                      &Stats::finish,
                                      &Stats::blast};
static_assert(each_stat.size() * sizeof(double) == sizeof(Stats), "List the new stat here too");

enum class Attack : std::uint8_t {
  dart,   ///< A projectile that hits one enemy,
  shell,  ///< that hits those where it lands,
  chain,  ///< or that jumps on from one to the next.
  pulse,  ///< At once, all round.
  beam,   ///< At once, in the direction that a player chose.
};

TANDEM_ENUM(TowerKind, thorn, mortar, frostbell, pepper, reed, lens)

struct TowerType {
  std::string_view name;
  std::string_view text;
  Attack attack;
  double projectile_speed = 0;
  Stats stats;
};

/// In the order of TowerKind.
inline constexpr std::array tower_types{
    TowerType{.name = "Thorn",
              .text = "Fires quickly at one bug",
              .attack = Attack::dart,
              .projectile_speed = 16,
              .stats = {.damage = 10, .rate = 2, .range = 3, .shots = 1}},
    TowerType{
        .name = "Mortar",
        .text = "Lobs acorns that hit a crowd",
        .attack = Attack::shell,
        .projectile_speed = 6,
        .stats = {.damage = 24, .rate = 0.45, .range = 4, .shots = 1, .area = 1.1, .targets = 5}},
    TowerType{.name = "Frostbell",
              .text = "Slows the bugs around it",
              .attack = Attack::pulse,
              .stats = {.damage = 5,
                        .rate = 0.7,
                        .range = 2.3,
                        .targets = 7,
                        .chill = 0.35,
                        .chill_seconds = 2}},
    TowerType{.name = "Pepper",
              .text = "Sets bugs alight; fire ignores armour",
              .attack = Attack::shell,
              .projectile_speed = 9,
              .stats = {.damage = 3,
                        .rate = 0.6,
                        .range = 2.8,
                        .shots = 1,
                        .area = 0.7,
                        .targets = 3,
                        .burn = 9,
                        .burn_seconds = 3}},
    TowerType{
        .name = "Storm reed",
        .text = "Its spark jumps from bug to bug",
        .attack = Attack::chain,
        .projectile_speed = 20,
        .stats = {.damage = 14, .rate = 0.65, .range = 3, .shots = 1, .area = 1.9, .targets = 4}},
    TowerType{
        .name = "Sun lens",
        .text = "A beam along the line that you aim",
        .attack = Attack::beam,
        .stats = {.damage = 17, .rate = 0.7, .range = 8, .area = 0.35, .targets = 5, .pierce = 2}},
};

constexpr const TowerType& type_of(TowerKind kind) {
  return tower_types[static_cast<std::size_t>(kind)];
}

}  // namespace towers
