#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "server.hpp"

// A scene far beyond any wave, kept up by one rule beside the game's own.
namespace towers::siege {

inline constexpr int enemies = 2000;
inline constexpr int replaced_per_second = 50;
inline constexpr int towers = 200;
inline constexpr int players = 32;
/// Every hit shows in their health, and none dies before its turn.
inline constexpr double toughness = 2000;

/// Every kind in turn, on the tiles nearest to the path.
inline void build(Host& w) {
  const Board& board = board_of(w);
  const auto to_path = [&board](Tile tile) {
    const auto away = [tile](Cell cell) { return distance(centre_of(cell), centre_of(tile)); };
    return centre_of(std::ranges::min(board.lanes[0], {}, away)) - centre_of(tile);
  };
  std::vector<Tile> tiles;
  for (int i = 0; i < field_width * field_height; ++i) {
    const Tile tile{i % field_width, i / field_width};
    if (!obstacle_on(tile, board, w.all<Tower>())) tiles.push_back(tile);
  }
  std::ranges::stable_sort(tiles, {}, [&](Tile tile) { return length(to_path(tile)); });
  for (std::size_t i = 0; i < towers; ++i) {
    w.spawn(Tower{.kind = TowerKind(i % tower_types.size()),
                  .tile = tiles[i],
                  .aim = angle_of(to_path(tiles[i])),
                  .builder = w.players()[i % w.players().size()].owner},
            Reload{w.secret_random().real(0, 2)});
  }
}

/// Of the kinds that waves draw, less the one that would multiply.
inline EnemyKind any_kind(Host& w) {
  for (;;) {
    const auto kind = EnemyKind(w.secret_random().index(enemy_types.size()));
    if (type_of(kind).first_wave > 0 && type_of(kind).trick != Trick::split) return kind;
  }
}

/// The foremost enemies die, as in play, and drop orbs. New ones enter for them, and for any that
/// leak all the same.
inline void keep_up(Host& w) {
  if (w.all<Tower>().empty()) build(w);
  Books& books = books_of(w);
  books.next_wave.start(1min);
  run_of(w).lives = 999;
  for (auto [id, owner, hand] : w.edit<Hand>()) hand.queue.clear();

  const Rows<Enemy> all = w.edit<Enemy>();
  const double length = length_of(board_of(w).lanes[0]);
  const int due = books.steps * replaced_per_second / settings.tick_rate;
  for (int dead = books.deaths; dead < due && !all.empty(); ++dead) {
    Enemy* foremost = nullptr;
    for (auto [id, owner, enemy] : all) {
      const bool ahead = foremost == nullptr || enemy.distance > foremost->distance;
      if (ahead && enemy.health > 0 && enemy.distance < length - 1) foremost = &enemy;
    }
    if (foremost != nullptr) foremost->health = 0;
  }
  for (std::size_t count = all.size(); count < enemies; ++count) {
    const EnemyKind kind = any_kind(w);
    spawn_enemy(w, kind, toughness, 0, all.empty() ? w.secret_random().real(0, length - 1) : 0);
  }
}

/// Chases orbs as the game's bot does, but takes no card, so that the towers stay as they are.
inline Input gather(bot::Memory& memory, bot::View& s) {
  bot::move_cursor(memory, s);
  return {memory.cursor, true};
}

using Server = ServerWith<keep_up, gather>;

}  // namespace towers::siege
