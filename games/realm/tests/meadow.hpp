#pragma once

#include <gtest/gtest.h>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"

namespace realm {

inline constexpr double east = 0;
inline constexpr double west = maths::pi;

inline Input walking(double heading) { return {.walk = true, .heading = heading, .aim = heading}; }
inline Input using_tool(Tool tool, double aim = east) {
  return {.aim = aim, .tool = tool, .use = true};
}

/// Two heroes on bare grass, far from the hill, with no creature, bot or glitch. Places are given
/// from `origin`, the middle of the tile on which Ada starts. Bob starts ten tiles south.
class Meadow : public testing::Test {
 protected:
  static constexpr Vec origin = world_centre + Vec{1024 + 16.5, 16.5};

  explicit Meadow(Duration rtt = 0ms)
      : rig{{.clients = 0, .rtt = rtt, .room = {.bots = 0}},
            {.land_seed = 1, .glitch_interval_seconds = 3600, .creatures = 0}} {
    rig.run(1s);
    move(ada, {});
    move(bob, {0, 10});
    rig.run(1s);
    rig.arrange([](Host& w) {
      for (const auto [id, owner, chunk] : w.edit<Chunk>()) chunk = {};
      for (const auto [id, owner, chest] : w.all<Chest>()) w.destroy(id);
      for (const auto [id, owner, loot] : w.all<Loot>()) w.destroy(id);
    });
    rig.run(3s);
  }

  using Player = detail::OpenRigClient<Realm>;
  static Id id_of(const Player& player) { return Id::of(player.player()); }

  void move(const Player& player, Vec to) {
    rig.arrange([&](Host& w) {
      w.edit<Hero>(id_of(player))->pos = origin + to;
      w.teleport(id_of(player));
    });
  }
  void lay(Tile tile, Vec from, Vec to) {
    rig.arrange([&](Host& w) {
      for (int y = 0; y <= to.y - from.y; ++y) {
        for (int x = 0; x <= to.x - from.x; ++x) {
          const Cell cell = tile_at(origin + from + Vec{x, y});
          w.edit<Chunk>(chunk_of(cell))->tiles[index_in_chunk(cell)] = tile;
        }
      }
    });
  }
  void give(const Player& player, Ware ware) {
    rig.arrange([&](Host& w) {
      Pack& pack = *w.edit<Pack>(id_of(player));
      pack.items.push_back(mint(w, ware));
      equip(*w.edit<Hero>(id_of(player)), pack);
    });
  }
  /// Its warning lasts `wait`.
  void glitch(GlitchKind kind, Duration wait = 1s) {
    rig.arrange([&](Host& w) { w.spawn(Glitch{origin, 14, kind, (glitch_seconds * 1s) + wait}); });
    rig.run(wait);
  }

  /// Holds that input for so long, and then lets go and waits for things to settle.
  void act(Player& player, const Input& input, Duration length, Duration rest = 1s) {
    player.hold(input);
    rig.run(length);
    player.hold({.aim = input.aim, .tool = input.tool});
    rig.run(rest);
  }
  template <class Command>
  void order(Player& player, const Command& command) {
    ASSERT_TRUE(player.send(command));
    rig.run(500ms);
  }

  template <class Row>
  const Row& row(const Player& player) {
    return *rig.all<Row>().find(id_of(player));
  }
  Vec place_of(const Player& player) { return row<Hero>(player).pos - origin; }
  Tile tile(Vec at) {
    const Cell cell = tile_at(origin + at);
    const Chunk* chunk = rig.all<Chunk>().find(chunk_of(cell));
    return chunk != nullptr ? chunk->tiles[index_in_chunk(cell)] : Tile::unknown;
  }

  detail::OpenRig<RealmServer> rig;
  Player ada = rig.join({.name = "Ada"});
  Player bob = rig.join({.name = "Bob"});
};

}  // namespace realm
