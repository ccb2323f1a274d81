#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "towers.hpp"

namespace towers {

enum class Rarity : std::uint8_t { common, rare, epic, legendary };

/// How often a card of each rarity is dealt.
inline constexpr std::array rarity_weights{10.0, 5.0, 2.0, 0.8};

/// What a card does for its player, or for the honey.
struct Perks {
  double reach = 0;     ///< Of their cursor.
  double learning = 0;  ///< A further share of experience.
  double fortune = 0;   ///< A further share of the weight of cards that are not common.
  int rerolls = 0;
  int banishes = 0;
  int lives = 0;
};

struct Card {
  std::string_view name;
  std::string_view text;
  Rarity rarity = Rarity::common;
  int most = 0;  ///< That one player can take in a run. 0: no limit.
  /// The tower that it grants, or that must stand on the field for it to be dealt.
  std::optional<TowerKind> tower;
  int grants = 0;  ///< Towers for the queue; of any kind, if it names none.
  /// Upgrades serve everyone's towers: those of its kind, unless it has none or is for all.
  bool for_all = false;
  Stats add;
  Stats scale;  ///< In shares, which are summed over all cards.
  Perks perks;
};

constexpr Card tower_card(TowerKind kind) {
  return {.name = type_of(kind).name, .text = type_of(kind).text, .tower = kind, .grants = 1};
}

// clang-format off
inline constexpr std::array cards{
    tower_card(TowerKind::thorn), tower_card(TowerKind::mortar), tower_card(TowerKind::frostbell),
    tower_card(TowerKind::pepper), tower_card(TowerKind::reed), tower_card(TowerKind::lens),
    Card{.name = "Bramble", .text = "Two Thorns", .rarity = Rarity::epic,
         .tower = TowerKind::thorn, .grants = 2},
    Card{.name = "Seed packet", .text = "Three towers of any kind", .rarity = Rarity::legendary,
         .grants = 3},

    Card{.name = "Quick growth", .text = "Thorns fire 30% faster", .most = 3,
         .tower = TowerKind::thorn, .scale = {.rate = 0.3}},
    Card{.name = "Barbs", .text = "Thorns deal 30% more and pierce 2 armour", .most = 4,
         .tower = TowerKind::thorn, .add = {.pierce = 2}, .scale = {.damage = 0.3}},
    Card{.name = "Split stem", .text = "Thorns fire at one more bug", .rarity = Rarity::epic,
         .most = 1, .tower = TowerKind::thorn, .add = {.shots = 1}},

    Card{.name = "Heavy acorns", .text = "Mortars deal 40% more", .most = 4,
         .tower = TowerKind::mortar, .scale = {.damage = 0.4}},
    Card{.name = "Wide burst", .text = "Acorns burst 25% wider and hit 2 more bugs", .most = 3,
         .tower = TowerKind::mortar, .add = {.targets = 2}, .scale = {.area = 0.25}},
    Card{.name = "Roasted acorns", .text = "Acorns set bugs alight", .rarity = Rarity::rare,
         .most = 2, .tower = TowerKind::mortar, .add = {.burn = 7, .burn_seconds = 2}},

    Card{.name = "Deep chill", .text = "Frostbells slow by 10% more", .most = 3,
         .tower = TowerKind::frostbell, .add = {.chill = 0.1}},
    Card{.name = "Long winter", .text = "Frostbells reach 20% further and chill 3 more bugs",
         .most = 3, .tower = TowerKind::frostbell, .add = {.targets = 3, .chill_seconds = 0.5},
         .scale = {.range = 0.2}},
    Card{.name = "Brittle", .text = "Chilled bugs take 30% more from all towers",
         .rarity = Rarity::rare, .most = 3, .tower = TowerKind::frostbell, .for_all = true,
         .add = {.against_chilled = 0.3}},

    Card{.name = "Extra hot", .text = "All fire burns 45% hotter", .most = 4,
         .tower = TowerKind::pepper, .for_all = true, .scale = {.burn = 0.45}},
    Card{.name = "Kindling", .text = "Burning bugs take 30% more from all towers",
         .rarity = Rarity::rare, .most = 3, .tower = TowerKind::pepper, .for_all = true,
         .add = {.against_burning = 0.3}},
    Card{.name = "Wildfire", .text = "Bugs that die burning scorch those near them",
         .rarity = Rarity::epic, .most = 2, .tower = TowerKind::pepper, .add = {.blast = 0.2}},

    Card{.name = "High voltage", .text = "Storm reeds deal 40% more", .most = 4,
         .tower = TowerKind::reed, .scale = {.damage = 0.4}},
    Card{.name = "Long arc", .text = "Sparks jump to 2 more bugs", .most = 3,
         .tower = TowerKind::reed, .add = {.targets = 2}, .scale = {.area = 0.1}},
    Card{.name = "Hailstorm", .text = "Sparks chill bugs by 20%", .rarity = Rarity::rare,
         .most = 2, .tower = TowerKind::reed, .add = {.chill = 0.2, .chill_seconds = 1.2}},

    Card{.name = "Polish", .text = "Sun lenses deal 40% more", .most = 4,
         .tower = TowerKind::lens, .scale = {.damage = 0.4}},
    Card{.name = "Broad beam", .text = "Beams are 50% wider and hit 3 more bugs", .most = 3,
         .tower = TowerKind::lens, .add = {.targets = 3}, .scale = {.area = 0.5}},
    Card{.name = "Scorch", .text = "Beams set bugs alight", .rarity = Rarity::rare, .most = 2,
         .tower = TowerKind::lens, .add = {.burn = 7, .burn_seconds = 2}},

    Card{.name = "Compost", .text = "All towers deal 12% more",
         .scale = {.damage = 0.12, .burn = 0.12}},
    Card{.name = "Spring rain", .text = "All towers fire 10% faster", .most = 5,
         .scale = {.rate = 0.1}},
    Card{.name = "Tall stakes", .text = "All towers reach 12% further", .rarity = Rarity::rare,
         .most = 3, .scale = {.range = 0.12}},
    Card{.name = "Clover", .text = "8% more hits deal triple damage", .rarity = Rarity::rare,
         .most = 3, .add = {.luck = 0.08}},
    Card{.name = "Companions", .text = "Towers deal 8% more for each tower beside them",
         .rarity = Rarity::rare, .most = 3, .add = {.per_neighbour = 0.08}},
    Card{.name = "Giant slayer", .text = "All towers deal 50% more to bosses",
         .rarity = Rarity::rare, .most = 2, .add = {.against_bosses = 0.5}},
    Card{.name = "Pruning", .text = "A hit finishes a bug below 12% health, bosses aside",
         .rarity = Rarity::epic, .most = 2, .add = {.finish = 0.12}},
    Card{.name = "Thermal shock", .text = "Bugs that are chilled and burning take 120% more",
         .rarity = Rarity::legendary, .most = 1, .add = {.against_both = 1.2}},
    Card{.name = "Golden hour", .text = "All towers deal 25% more and fire 15% faster",
         .rarity = Rarity::legendary, .most = 1,
         .scale = {.damage = 0.25, .rate = 0.15, .burn = 0.25}},

    Card{.name = "Long arms", .text = "You gather orbs from further away", .most = 3,
         .perks = {.reach = 0.6}},
    Card{.name = "Green thumb", .text = "Orbs give you 25% more experience",
         .rarity = Rarity::rare, .most = 3, .perks = {.learning = 0.25}},
    Card{.name = "Wishbone", .text = "You are dealt rarer cards", .rarity = Rarity::rare,
         .most = 2, .perks = {.fortune = 0.6}},
    Card{.name = "Second thoughts", .text = "3 more rerolls and 1 more banish for you", .most = 2,
         .perks = {.rerolls = 3, .banishes = 1}},
    Card{.name = "Spare honey", .text = "4 more lives for everyone", .rarity = Rarity::rare,
         .perks = {.lives = 4}},
};
// clang-format on

/// What every player has before any card.
inline constexpr Perks first_perks{.reach = 1.2, .rerolls = 3, .banishes = 2};
inline constexpr TowerKind first_tower = TowerKind::thorn;

/// The experience that takes a player from `level` to the next.
constexpr int experience_for(int level) { return 2 + (2 * level); }

/// What an orb can be worth. The last is the purple one.
inline constexpr std::array orb_values{1, 5, 25, 100};

}  // namespace towers
