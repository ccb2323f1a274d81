#pragma once

#include <cstddef>

#include "rows.hpp"

// What the cards that have been taken come to.
namespace towers {

/// However many players take a card, these hold.
inline constexpr Stats greatest{.rate = 10,
                                .range = 14,
                                .shots = 4,
                                .area = 4,
                                .targets = 24,
                                .chill = 0.7,
                                .chill_seconds = 6,
                                .burn_seconds = 6,
                                .finish = 0.4};

constexpr const Card& card_of(CardNumber number) {
  return cards[static_cast<std::size_t>(number.value())];
}

constexpr bool upgrades(const Card& card, TowerKind kind) {
  return card.grants == 0 && (card.for_all || !card.tower || card.tower == kind);
}

constexpr Stats stats_of(TowerKind kind, const Upgrades& room) {
  Stats stats = type_of(kind).stats;
  Stats scale;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (room.taken[i] == 0 || !upgrades(cards[i], kind)) continue;
    for (const auto stat : each_stat) {
      stats.*stat += cards[i].add.*stat * room.taken[i];
      scale.*stat += cards[i].scale.*stat * room.taken[i];
    }
  }
  for (const auto stat : each_stat) {
    stats.*stat *= 1 + scale.*stat;
    if (greatest.*stat > 0) stats.*stat = maths::min(stats.*stat, greatest.*stat);
  }
  return stats;
}

}  // namespace towers
