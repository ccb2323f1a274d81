#pragma once

#include "support.hpp"

// A game with every kind of field. The fixtures were saved by it, so it stays as it is.
namespace tandem::detail::saves_test::isle {

TANDEM_ENUM(Tile, sand, grass, rock)

struct Ground {
  std::array<Tile, 4> tiles{};
  TANDEM_FIELDS(tiles)
};

struct Item {
  Text<6> label;
  Int<1, 99> count;
  TANDEM_FIELDS(label, count)
};

struct Hero {
  Vec2<Real<-100, 100, 10>> pos;
  Angle<7> facing;
  Timer<60> shield;
  Counter<3> jumps;
  bool awake = false;
  PlayerId rival;
  Id home;
  Array<Item, 3> items{Item{"map", 1}};
  TANDEM_FIELDS(pos, facing, shield, jumps, awake, rival, home, items)
};

struct Extremes {
  Int<INT32_MIN, INT32_MAX> whole;
  Real<-7e8, 7e8, 3> thirds;
  Angle<30> fine;
  Timer<200'000> slow;
  TANDEM_FIELDS(whole, thirds, fine, slow)
};

struct Marker {};
struct Spark {};

enum Destination : std::size_t { spark, ground, hero, extremes, marker };

inline const ServerInfo& server() {
  static const ServerInfo info =
      server_of<Table<Spark>, Table<Ground, Cells{2}, Saved::with_chunk>,
                Table<Hero, Saved::with_player>, Table<Extremes, Saved::with_world>,
                Table<Marker, Saved::with_chunk>>();
  return info;
}

inline const RecordKey chunk_key = RecordKey::of({-3, 7});
inline const RecordKey player_key = RecordKey::of_player("login/Zoë \"Z\"");

/// In the order of their names.
inline Save sample() {
  Hero zoe{.pos = {-12.3, 100},
           .facing = Angle<7>::from_steps(96),
           .shield = 1500ms,
           .awake = true,
           .home = Id::of(Cell{-3, 7}),
           .items = {Item{"é\n\"\\", 99}, Item{"", 1}}};
  ++zoe.jumps;
  const Ground land{{Tile::rock, Tile::sand, Tile::grass, Tile::rock}};
  const Extremes far{INT32_MIN, 699'999'999.67, Angle<30>::from_steps(-1), 200'000s};
  return {record_of(chunk_key,
                    {row_of(ground, chunk_key.chunk, land),
                     row_of(marker, Id{5}, Marker{}, Audience::nobody)},
                    100),
          record_of(player_key, {row_of(hero, Id::of(PlayerId{}), zoe)}, 4000),
          record_of({}, {row_of(extremes, Id::of(0U), far)}, Tick{1} << 40, id_value_mask)};
}

inline std::vector<std::string> describe_all(const Save& save) {
  std::vector<std::string> texts;
  for (const RecordPtr& record : save) texts.push_back(describe(server(), *record));
  return texts;
}

inline std::vector<std::string> describe_all(Store& store) {
  std::vector<std::string> texts;
  Archive{server(), store, world_name}.for_each(
      [&](const Record& record) { texts.push_back(describe(server(), record)); });
  return texts;
}

}  // namespace tandem::detail::saves_test::isle
