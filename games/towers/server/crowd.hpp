#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "host.hpp"

// Finding enemies by where they are.
namespace towers {

/// The enemies on the field, as one linked list for each tile. A link is an index plus one.
struct Crowd {
  std::array<std::uint16_t, tile_count> first{};
  std::array<std::uint16_t, most_enemies> next{};
};

inline Crowd crowd_of(Host& w) {
  Crowd crowd;
  const Board& board = board_of(w);
  const Rows<const Enemy> enemies = w.all<Enemy>();
  for (std::size_t i = 0; i < enemies.size() && i < most_enemies; ++i) {
    const Enemy& enemy = enemies[i].row;
    const Cell cell = lane_of(enemy, board)[static_cast<std::size_t>(enemy.distance * 2 + 1) / 2];
    if (!on_field(cell)) continue;
    crowd.next[i] = crowd.first[index_of(cell)];
    crowd.first[index_of(cell)] = static_cast<std::uint16_t>(i + 1);
  }
  return crowd;
}

struct Found {
  std::size_t index = 0;  ///< For `bug_at`.
  double rank = 0;
};
using Finds = Array<Found, static_cast<std::size_t>(greatest.targets)>;

/// A rank that rules an enemy out.
inline constexpr double unwanted = -1;

/// Of the living enemies within `reach`, the `most` for which `rank(entry, position)` is lowest.
template <class Rank>
Finds find_enemies(Host& w, const Crowd& crowd, Vec centre, double reach, double most, Rank rank) {
  const Board& board = board_of(w);
  const Rows<const Enemy> enemies = w.all<Enemy>();
  const auto wanted = static_cast<std::size_t>(maths::clamp(most, 1, Finds::capacity()));
  Finds finds;
  const auto consider = [&](std::size_t index) {
    const Entry<const Enemy> entry = enemies[index];
    const Vec at = position_of(entry.row, board);
    if (entry.row.health == 0 || !within(at, centre, reach)) return;
    const double its_rank = rank(entry, at);
    std::size_t place = finds.size();
    while (place > 0 && finds[place - 1].rank > its_rank) --place;
    if (its_rank == unwanted || place == wanted) return;
    if (finds.size() == wanted) finds.erase(wanted - 1);
    finds.insert(place, {index, its_rank});
  };

  const Tile low{std::floor(centre.x - reach), std::floor(centre.y - reach)};
  const Tile high{std::floor(centre.x + reach), std::floor(centre.y + reach)};
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      for (std::size_t link = crowd.first[index_of({x, y})]; link != 0; link = crowd.next[link - 1])
        consider(link - 1);
    }
  }
  return finds;
}

inline Finds nearest_enemies(Host& w, const Crowd& crowd, Vec centre, double reach, double most) {
  return find_enemies(w, crowd, centre, reach, most,
                      [centre](const auto&, Vec at) { return dot(at - centre, at - centre); });
}

/// Those that have the least way left to go.
inline Finds leading_enemies(Host& w, const Crowd& crowd, Vec centre, double reach, double most) {
  return find_enemies(w, crowd, centre, reach, most,
                      [&board = board_of(w)](const auto& entry, Vec) {
                        return length_of(lane_of(entry.row, board)) - entry.row.distance;
                      });
}

}  // namespace towers
