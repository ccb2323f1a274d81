// A world of 4,096 chunks a side that are made on demand, with predicted walls and digging.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include <tandem/rig/detail/open_rig.hpp>

namespace terrain {
namespace {
using namespace tandem;

constexpr int side = 32;
constexpr double middle = 4000 * side;

TANDEM_ENUM(Ground, grass, rock, rubble)

struct Tile {
  Ground ground = Ground::grass;
  Int<0, 3> cracks;
  TANDEM_FIELDS(ground, cracks)
};
struct Chunk {
  std::array<Tile, std::size_t{side} * side> tiles;
  TANDEM_FIELDS(tiles)
};
struct Input {
  Vec2<Int<-1, 1>> move;
  TANDEM_FIELDS(move)
};
struct Miner {
  Vec2<Real<0, 4096 * side, 256>> pos;
  TANDEM_FIELDS(pos)
};
struct Dig {
  std::size_t tile;
};

using World =
    Tables<Table<Miner, Predict::visible>, Table<Chunk, Cells{side}, Predict::visible, Show::now>>;
using Step = StepOf<World, Input>;

Cell chunk_at(Vec pos) { return {static_cast<int>(pos.x) / side, static_cast<int>(pos.y) / side}; }
std::size_t tile_at(Vec pos) {
  return (static_cast<std::size_t>(pos.y) % side * side) + (static_cast<std::size_t>(pos.x) % side);
}

void walk(Miner& miner, Step& s) {
  const Vec next = miner.pos + (s.input().move * 8 * s.dt());
  const Chunk* chunk = s.find<Chunk>(chunk_at(next));
  if (chunk == nullptr) return;  // Not loaded.
  if (chunk->tiles[tile_at(next)].ground != Ground::rock) {
    miner.pos = next;
  } else {
    s.send(Id::of(chunk_at(next)), Dig{tile_at(next)});
  }
}
void crack(Chunk& chunk, Dig dig, Step& /*s*/) {
  Tile& tile = chunk.tiles[dig.tile];
  if (++tile.cracks == 3) tile.ground = Ground::rubble;
}

using Mine = Game<World, Input, Rules<walk, crack>, Settings{.tick_rate = 20, .snapshot_rate = 10}>;
using Host = Authority<Mine>;

Chunk generate(Cell cell) {
  Chunk chunk;
  Random random{Id::of(cell).bits};
  for (Tile& tile : chunk.tiles) tile.ground = random.chance(0.15) ? Ground::rock : Ground::grass;
  return chunk;
}

void join(Host& w, Joined e) {
  w.spawn(e.player, Miner{Vec{middle + 0.5, middle + 0.5 + e.player.number}});
}

void load_and_unload(Host& w) {
  std::set<Id> wanted;
  for (const auto [id, owner, miner] : w.all<Miner>()) {
    const Cell home = chunk_at(miner.pos);
    for (int i = 0; i < 25; ++i)
      wanted.insert(Id::of(Cell{home.x - 2 + (i % 5), home.y - 2 + (i / 5)}));
  }
  for (const auto [id, owner, chunk] : w.all<Chunk>()) {
    if (wanted.erase(id) == 0) w.destroy(id);
  }
  for (const Id id : wanted) w.put(id, generate(id.cell()));
}

Interest interest(const Host& w, PlayerId viewer) {
  return chunks_around(w.find<Miner>(viewer)->pos, side);
}

using MineServer = Server<Host, Rules<join, load_and_unload, interest>>;

TEST(Terrain, WallsAndDiggingArePredictedAcrossChunkBorders) {
  detail::OpenRig<MineServer> rig{{.rtt = 200ms}};
  std::map<Id, int> entries;
  int cracks = 0;
  rig.client().on_frame([&](const Frame<Mine>& frame) {
    for (const auto chunk : frame.appeared<Chunk>()) ++entries[chunk.id];
    for (const auto chunk : frame.vanished<Chunk>()) EXPECT_EQ(chunk.why, Removal::out_of_view);
    for (const auto [id, owner, was, now] : frame.changed<Chunk>()) {
      for (std::size_t i = 0; i < now.tiles.size(); ++i) {
        ASSERT_GE(now.tiles[i].cracks, was.tiles[i].cracks);
        cracks += now.tiles[i].cracks - was.tiles[i].cracks;
      }
    }
  });
  rig.run(2s);
  rig.client().hold({.move = {1, 0}});
  rig.run(60s);

  EXPECT_GT(rig.all<Miner>()[0].row.pos.x, middle + (10 * side));
  EXPECT_GT(cracks, 100);
  EXPECT_EQ(rig.report().corrections + rig.report().other_corrections, 0U);
  EXPECT_EQ(rig.client().all<Chunk>().size(), 9U);
  for (const auto& [id, count] : entries) EXPECT_EQ(count, 1);
  EXPECT_LT(rig.report().bytes_down_per_client_s, 600);
  EXPECT_EQ(rig.heal_and_converge().problem, "");
}

TEST(Terrain, ACrowdThatDigsOverABadLinkConverges) {
  detail::OpenRig<MineServer> rig{{.clients = 6, .rtt = 400ms, .jitter = 50ms, .loss_percent = 25}};
  for (std::size_t i = 0; i < 6; ++i) {
    rig.client(i).play([&rig, i] {
      Random random{(static_cast<std::uint64_t>(rig.tick()) / 100 * 6) + i};
      return Input{{random.integer(-1, 1), random.integer(-1, 1)}};
    });
  }
  rig.run(60s);
  EXPECT_GT(rig.report().other_corrections, 0U);
  EXPECT_EQ(rig.heal_and_converge().problem, "");
}

/// Every other snapshot has all of its chunks, and the rest have none.
void blink(Host& w) {
  if (w.tick() % 2 != 0) return;
  for (int x = 0; x < 50; ++x) {
    const Id id = Id::of(Cell{x, 0});
    w.find<Chunk>(id) != nullptr ? w.destroy(id) : w.put(id, Chunk{});
  }
}

TEST(Terrain, AClientKeepsUpThroughMoreChunksThanItsCounterHoldsWithNoneOfThemChanging) {
  detail::OpenRig<Server<Host, Rules<blink>>> rig{{.check_every_snapshot = false}};
  rig.run(75s);
  EXPECT_GT(rig.client().client().confirmed_world().tick, rig.tick() - 5);
}

}  // namespace
}  // namespace terrain
