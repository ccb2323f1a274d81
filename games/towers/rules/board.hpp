#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "intents.hpp"

// A stage as tiles and lanes.
namespace towers {

inline constexpr std::size_t tile_count = std::size_t{field_width} * field_height;

constexpr bool on_field(Cell cell) {
  return cell.x >= 0 && cell.x < field_width && cell.y >= 0 && cell.y < field_height;
}
constexpr std::size_t index_of(Cell cell) {
  return (static_cast<std::size_t>(cell.y) * field_width) + static_cast<std::size_t>(cell.x);
}
constexpr Cell cell_of(Tile tile) { return {tile.x, tile.y}; }
using tandem::centre_of;
constexpr Vec centre_of(Tile tile) { return centre_of(cell_of(tile)); }

/// Nothing off the field.
constexpr std::optional<Tile> tile_at(Vec point) {
  const bool inside =
      point.x >= 0 && point.x < field_width && point.y >= 0 && point.y < field_height;
  if (!inside) return {};
  return Tile{static_cast<int>(point.x), static_cast<int>(point.y)};
}

/// Every tile of a route, in order.
using Lane = Array<Cell, 128>;

constexpr double length_of(const Lane& lane) { return static_cast<double>(lane.size() - 1); }

constexpr Vec point_on(const Lane& lane, double distance) {
  distance = maths::clamp(distance, 0, length_of(lane));
  const auto passed = static_cast<std::size_t>(maths::min(distance, length_of(lane) - 1));
  const Vec from = centre_of(lane[passed]);
  return from + (centre_of(lane[passed + 1]) - from) * (distance - static_cast<double>(passed));
}

struct Board {
  std::array<Ground, tile_count> ground{};
  Array<Lane, 2> lanes;
};

constexpr Lane lay_lane(const Route& route) {
  const auto towards = [](int from, int to) { return from < to ? 1 : from > to ? -1 : 0; };
  Lane lane{route[0]};
  Cell at = route[0];
  for (const Cell corner : route) {
    while (at != corner) {
      at = {at.x + towards(at.x, corner.x), at.y + towards(at.y, corner.y)};
      lane.push_back(at);
    }
  }
  return lane;
}

constexpr Board lay_board(const Stage& stage) {
  Board board;
  for (const Patch& patch : stage.patches) {
    for (int i = 0; i < patch.size.x * patch.size.y; ++i) {
      const Cell cell{patch.corner.x + (i % patch.size.x), patch.corner.y + (i / patch.size.x)};
      board.ground[index_of(cell)] = patch.ground;
    }
  }
  for (const Route& route : stage.routes) board.lanes.push_back(lay_lane(route));
  for (const Lane& lane : board.lanes) {
    for (const Cell cell : lane) {
      if (on_field(cell)) board.ground[index_of(cell)] = Ground::path;
    }
  }
  return board;
}

inline constexpr auto boards = [] {
  std::array<Board, stages.size()> laid;
  for (std::size_t i = 0; i < laid.size(); ++i) laid[i] = lay_board(stages[i]);
  return laid;
}();

constexpr const Board& board_of(StageNumber stage) {
  return boards[static_cast<std::size_t>(stage.value())];
}
constexpr const Lane& lane_of(const Enemy& enemy, const Board& board) {
  return board.lanes[static_cast<std::size_t>(enemy.lane.value())];
}
constexpr Vec position_of(const Enemy& enemy, const Board& board) {
  return point_on(lane_of(enemy, board), enemy.distance);
}
constexpr bool at_exit(const Enemy& enemy, const Board& board) {
  return enemy.distance >= length_of(lane_of(enemy, board));
}

constexpr Vec position_of(const Projectile& shot) {
  return shot.from + (shot.to - shot.from) * maths::min(shot.progress / shot.steps, 1);
}

/// Null if there is none. `Row` is Tower, const or not.
template <class Row>
Row* tower_on(Tile tile, Rows<Row> built) {
  for (const auto [id, owner, tower] : built) {
    if (tower.tile == tile) return &tower;
  }
  return nullptr;
}

/// Why no tower can go on that tile, if none can.
inline std::optional<Reason> obstacle_on(Tile tile, const Board& board, Rows<const Tower> built) {
  if (board.ground[index_of(cell_of(tile))] != Ground::soil) return Reason::blocked_tile;
  if (tower_on(tile, built) != nullptr) return Reason::taken_tile;
  return {};
}

}  // namespace towers
