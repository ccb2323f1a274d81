#include <gmock/gmock.h>

#include <set>

#include "meadow.hpp"

namespace realm {
namespace {

/// The rig's room is on its own, so every portal turns its travellers back.
struct Gates : Meadow {
  Gates() {
    rig.arrange([](Host& w) { post_sign(w, {.place = "towers", .title = "Towers"}); });
    ada.on_frame(
        [this](const Frame<Realm>& frame) { refusals += frame.events<TurnedBack>().size(); });
  }

  std::size_t hidden_gates_known_to(const Player& player) const {
    std::size_t count = 0;
    for (const auto [id, owner, portal] : player.all<Portal>()) count += portal.hidden ? 1 : 0;
    return count;
  }

  std::size_t refusals = 0;
};

TEST_F(Gates, OnlyOneWhoWalksInIsTaken) {
  rig.run(100ms);
  move(ada, rig.all<Portal>()[0].row.pos - origin);
  rig.run(2s);
  EXPECT_EQ(refusals, 0U);
  EXPECT_EQ(tile(place_of(ada) + Vec{2, 1}), Tile::paving);
  act(ada, walking(east), 100ms);
  EXPECT_EQ(refusals, 1U);
}

TEST_F(Gates, AHiddenOneIsOpenOnlyWhileItsGlitchIsOnAndIsKnownOnlyNearby) {
  rig.arrange([&](Host& w) {
    w.spawn(Glitch{origin, 14, GlitchKind::overclock, (glitch_seconds * 1s) + 3s});
  });
  rig.run(2s);
  EXPECT_EQ(rig.all<Portal>().size(), 1U);
  rig.run(2s);
  ASSERT_EQ(rig.all<Portal>().size(), 2U);
  const Vec gate = rig.all<Portal>()[1].row.pos - origin;
  move(ada, gate + Vec{3, 0});
  move(bob, gate + Vec{9, 0});
  rig.run(1s);
  EXPECT_EQ(hidden_gates_known_to(ada), 1U);
  EXPECT_EQ(hidden_gates_known_to(bob), 0U);
  rig.run(from_seconds(glitch_seconds));
  EXPECT_EQ(rig.all<Portal>().size(), 1U);
}

TEST_F(Gates, WhatArrivesAndDoesNotFitFallsAtTheHerosFeet) {
  rig.arrange([&](Host& w) {
    Belongings brought;
    while (!brought.items.full()) brought.items.push_back(mint(w, {ItemKind::potion, 1}));
    unpack_belongings(w, {ada.player(), brought});
  });
  rig.run(1s);
  EXPECT_TRUE(row<Pack>(ada).items.full());
  EXPECT_EQ(rig.all<Loot>().size(), 2U);
}

TEST_F(Meadow, TheTundrasGlitchesCarryAHeroAndItsIceIsSlippery) {
  lay(Tile::ice, {0, 10}, {9, 10});
  act(bob, walking(east), 1s, 0s);
  const double let_go = place_of(bob).x;
  rig.run(2s);
  EXPECT_GT(place_of(bob).x, let_go + 2);

  glitch(GlitchKind::blizzard);
  const std::uint64_t corrections = ada.stats().corrections;
  rig.run(2s);
  EXPECT_NEAR(place_of(ada).x, 2 * current_speed, 0.5);
  EXPECT_EQ(ada.stats().corrections, corrections);
  rig.arrange([](Host& w) { w.edit<Glitch>()[0].row.kind = GlitchKind::undertow; });
  rig.run(5s);
  EXPECT_NEAR(place_of(ada).x, 0, 1);
}

TEST(Tundra, HasLandAndGlitchesOfItsOwn) {
  detail::OpenRig<RealmServer> rig{
      {.room = {.bots = 0}},
      {.land_seed = 7, .biome = Biome::tundra, .glitch_interval_seconds = 10}};
  rig.run(2min);
  std::set<GlitchKind> kinds;
  for (const auto [id, owner, glitch] : rig.all<Glitch>()) kinds.insert(glitch.kind);
  EXPECT_THAT(kinds, testing::ElementsAre(GlitchKind::undertow, GlitchKind::blizzard));
  std::set<Tile> tiles;
  for (const auto [id, owner, chunk] : rig.all<Chunk>())
    tiles.insert(chunk.tiles.begin(), chunk.tiles.end());
  EXPECT_THAT(tiles, testing::AllOf(testing::Contains(Tile::ice),
                                    testing::Not(testing::Contains(Tile::sand))));
}

}  // namespace
}  // namespace realm
