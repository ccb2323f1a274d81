#include <map>
#include <set>

#include "meadow.hpp"

namespace realm {
namespace {

constexpr Ware first_bow{ItemKind::bow, 1};
constexpr Ware first_potion{ItemKind::potion, 1};

TEST(Terrain, HasEveryBiomeAndFollowsFromItsSeed) {
  std::map<Tile, int> counts;
  int differences = 0;
  for (int i = 0; i < 512 * 512; ++i) {
    const Cell tile{70'000 + (i % 512), 60'000 + (i / 512)};
    ++counts[Terrain{7}.at(tile)];
    differences += Terrain{7}.at(tile) != Terrain{8}.at(tile) ? 1 : 0;
  }
  for (const Tile tile :
       {Tile::water, Tile::grass, Tile::moss, Tile::tree, Tile::rock, Tile::paving})
    EXPECT_GT(counts[tile], 512 * 512 / 50) << static_cast<int>(tile);
  for (const Tile tile : {Tile::ruin, Tile::crystal, Tile::chest}) EXPECT_GT(counts[tile], 20);
  EXPECT_GT(differences, 512 * 512 / 2);
}

TEST_F(Meadow, WallsStopAWalkAndADashAndWaterSlows) {
  lay(Tile::wall, {3, -2}, {3, 2});
  act(ada, {.walk = true, .heading = east, .dash = true}, 3s);
  EXPECT_NEAR(place_of(ada).x, 2.5 - body_radius, 0.01);

  act(bob, walking(east), 1s);
  const double dry = place_of(bob).x;
  EXPECT_NEAR(dry, walking_speed, 0.3);
  lay(Tile::water, {4, 10}, {12, 10});
  act(bob, walking(east), 1s);
  EXPECT_NEAR(place_of(bob).x - dry, walking_speed * wading_share, 0.3);
}

TEST_F(Meadow, DiggingYieldsBlocksAndBuildingCostsThem) {
  const int blocks = row<Hero>(ada).blocks;
  lay(Tile::rock, {1, 0}, {1, 0});
  act(ada, using_tool(Tool::sword), 500ms);
  EXPECT_EQ(tile({1, 0}), Tile::rock);
  act(ada, using_tool(Tool::sword), 100ms);
  EXPECT_EQ(tile({1, 0}), Tile::gravel);
  EXPECT_EQ(row<Hero>(ada).blocks, blocks + 2);

  act(ada, using_tool(Tool::wall), 1s);
  EXPECT_EQ(tile({2, 0}), Tile::wall);
  lay(Tile::water, {-1, 0}, {-1, 0});
  act(ada, using_tool(Tool::wall, west), 50ms);
  EXPECT_EQ(tile({-1, 0}), Tile::planks);
  EXPECT_EQ(row<Hero>(ada).blocks, blocks);
}

TEST_F(Meadow, NobodyBuildsOnAHeroOrWithoutBlocks) {
  move(bob, {2, 0});
  act(ada, using_tool(Tool::wall), 500ms);
  EXPECT_EQ(tile({2, 0}), Tile::grass);
  rig.arrange([&](Host& w) { w.edit<Hero>(id_of(ada))->blocks -= 9; });
  act(ada, using_tool(Tool::chest, west), 500ms);
  EXPECT_EQ(tile({-1, 0}), Tile::grass);
}

TEST_F(Meadow, AChestKeepsItemsFromViewAndSpillsThemWhenBroken) {
  std::vector<Refusal> refusals;
  bob.on_frame([&](const Frame<Realm>& frame) {
    for (const Refused& refused : frame.events<Refused>()) refusals.push_back(refused.why);
  });
  act(ada, using_tool(Tool::chest), 100ms);
  order(ada, Stow{first_bow});
  EXPECT_EQ(row<Hero>(ada).gear.bow, 0);
  EXPECT_EQ(ada.all<Chest>()[0].row.items.size(), 1U);
  EXPECT_TRUE(bob.all<Chest>().empty());

  order(bob, Take{first_bow});
  move(bob, {3, 0});
  order(bob, Take{first_potion});
  EXPECT_EQ(refusals, (std::vector{Refusal::no_chest, Refusal::no_such_item}));
  order(bob, Take{first_bow});
  EXPECT_EQ(row<Pack>(bob).items.size(), 3U);

  order(bob, Stow{first_potion});
  move(bob, {0, 10});
  act(ada, using_tool(Tool::sword), 3s);
  EXPECT_EQ(tile({2, 0}), Tile::rubble);
  EXPECT_TRUE(rig.all<Chest>().empty());
  ASSERT_EQ(rig.all<Loot>().size(), 1U);
  EXPECT_EQ(rig.all<Loot>()[0].row.item.ware, first_potion);
}

TEST_F(Meadow, EachWeaponHurtsAndArmourWallsAndPotionsHelp) {
  const auto damage_of = [&](Tool tool, Vec from) {
    move(ada, from);
    rig.run(500ms);  // Or he would be jostled by her, where he still sees her.
    move(bob, {});
    rig.arrange([&](Host& w) { w.edit<Hero>(id_of(bob))->health = full_health; });
    rig.run(1s);
    int least = full_health;
    rig.after_each_tick([&] { least = std::min<int>(least, row<Hero>(bob).health); });
    act(ada, using_tool(tool), 100ms);
    rig.after_each_tick(nullptr);
    return full_health - least;
  };
  EXPECT_EQ(damage_of(Tool::sword, {-1.5, 0}), 14);
  EXPECT_GT(place_of(bob).x, 0.5) << "knocked back";
  EXPECT_EQ(damage_of(Tool::sword, {1.5, 0}), 0);
  EXPECT_EQ(damage_of(Tool::bow, {-8, 0}), 15);
  EXPECT_EQ(damage_of(Tool::wand, {-5, 0}), 0) << "she has none";
  give(ada, {ItemKind::wand, 2});
  EXPECT_EQ(damage_of(Tool::wand, {-5, 0}), 22);
  give(bob, {ItemKind::armour, 2});
  EXPECT_EQ(damage_of(Tool::sword, {-1.5, 0}), 10);
  lay(Tile::wall, {-1, 0}, {-1, 0});
  EXPECT_EQ(damage_of(Tool::bow, {-8, 0}), 0);

  rig.arrange([&](Host& w) { w.edit<Hero>(id_of(bob))->health = 20; });
  order(bob, Drink{});
  EXPECT_NEAR(row<Hero>(bob).health, 20 + potion_health, 2);
  EXPECT_EQ(best_tier(row<Pack>(bob), ItemKind::potion), 0);
}

TEST_F(Meadow, TheFallenDropEverythingAndComeBackByTheHill) {
  std::vector<Felled> falls;
  ada.on_frame([&](const Frame<Realm>& frame) {
    for (const Felled& fall : frame.events<Felled>()) falls.push_back(fall);
  });
  move(bob, {6, 0});
  rig.arrange([&](Host& w) { w.edit<Hero>(id_of(bob))->health = 1; });
  act(ada, using_tool(Tool::bow), 100ms);
  EXPECT_EQ(row<Hero>(bob).health, 0);
  EXPECT_TRUE(row<Pack>(bob).items.empty());
  EXPECT_EQ(rig.all<Loot>().size(), 2U);
  ASSERT_EQ(falls.size(), 1U);
  EXPECT_EQ(falls[0].victim_name, "Bob");
  EXPECT_EQ(row<Standing>(ada).kills, 1);

  move(ada, rig.all<Loot>()[0].row.pos - origin);
  rig.run(3s);
  EXPECT_GT(row<Pack>(ada).items.size(), 2U);
  EXPECT_EQ(row<Hero>(bob).health, full_health);
  EXPECT_TRUE(within(row<Hero>(bob).pos, rig.all<Hill>()[0].row.centre, 30));
}

TEST_F(Meadow, AFullPackSwapsOnlyForBetterGear) {
  while (!row<Pack>(ada).items.full()) give(ada, first_bow);
  rig.arrange([](Host& w) { w.spawn(Loot{origin, mint(w, first_bow)}); });
  rig.arrange([](Host& w) { w.spawn(Loot{origin, mint(w, {ItemKind::wand, 1})}); });
  rig.run(1s);
  EXPECT_EQ(row<Hero>(ada).gear.wand, 1);
  ASSERT_EQ(rig.all<Loot>().size(), 2U);
  for (const auto [id, owner, loot] : rig.all<Loot>()) EXPECT_EQ(loot.item.ware, first_bow);
}

TEST_F(Meadow, ACreatureHuntsBitesAndCanBeSlain) {
  rig.arrange([](Host& w) {
    w.spawn(Creature{.pos = origin + Vec{4, 0}, .species = Species::golem, .health = 20});
  });
  rig.run(3s);
  EXPECT_LT(row<Hero>(ada).health, full_health);
  act(ada, using_tool(Tool::bow), 2s);
  EXPECT_TRUE(rig.all<Creature>().empty());
  EXPECT_EQ(rig.all<Loot>().size() + row<Pack>(ada).items.size(), 3U);
}

TEST_F(Meadow, TheHillScoresForOneAloneAndMoves) {
  const auto hill = [&] { return rig.all<Hill>()[0].row; };
  const auto boards = [&] { return bob.all<Boards>()[0].row; };
  move(ada, hill().centre - origin);
  rig.run(10s);
  EXPECT_EQ(hill().holder, ada.player());
  EXPECT_NEAR(row<Standing>(ada).points, 10, 1);

  move(bob, hill().centre - origin + Vec{2, 0});
  const int points = row<Standing>(ada).points;
  rig.run(5s);
  EXPECT_TRUE(hill().contested);
  EXPECT_EQ(row<Standing>(ada).points + row<Standing>(bob).points, points);

  const Vec next = hill().next;
  rig.run(from_seconds(hill().moves_in.seconds()) + 1s);
  EXPECT_EQ(Vec{hill().centre}, next);
  move(bob, next - origin);
  rig.run(3s);
  ASSERT_EQ(boards().reign.size(), 1U);
  EXPECT_EQ(boards().reign[0].name, "Bob");
  ASSERT_EQ(boards().all_time.size(), 2U);
  EXPECT_EQ(boards().all_time[0].name, "Ada");
}

TEST_F(Meadow, TalkCarriesOnlySoFarAndSoOften) {
  std::vector<Heard> heard;
  bob.on_frame([&](const Frame<Realm>& frame) {
    for (const Heard& line : frame.events<Heard>()) heard.push_back(line);
  });
  for (int i = 0; i < 9; ++i) ada.send(Say{"<b>hello</b>"});
  rig.run(10s);
  ASSERT_EQ(heard.size(), 4U);
  EXPECT_EQ(heard[0].line, "<b>hello</b>");
  EXPECT_EQ(heard[0].name, "Ada");
  move(bob, {0, earshot + 1});
  order(ada, Say{"still there?"});
  EXPECT_EQ(heard.size(), 4U);
}

TEST_F(Meadow, WhatWasBuiltStowedAndExploredIsThereAfterARestart) {
  act(ada, using_tool(Tool::wall, west), 100ms);
  act(ada, using_tool(Tool::chest), 100ms);
  order(ada, Stow{first_bow});
  move(ada, {500, 0});
  bob.leave();
  rig.run(8s);
  ASSERT_EQ(tile({}), Tile::unknown);

  rig.crash();
  ada = rig.join(ada.again());
  rig.run(1s);
  EXPECT_EQ(place_of(ada), (Vec{500, 0}));
  const Atlas& atlas = ada.all<Atlas>()[0].row;
  EXPECT_TRUE(atlas.explored(chunk_of(tile_at(origin))));
  EXPECT_FALSE(atlas.explored(chunk_of(tile_at(origin + Vec{250, 0}))));
  move(ada, {});
  rig.run(1s);
  EXPECT_EQ(tile({-1, 0}), Tile::wall);
  order(ada, Take{first_bow});
  EXPECT_EQ(row<Hero>(ada).gear.bow, 1);
}

TEST(Bots, KeepAnEmptyRealmAlive) {
  detail::OpenRig<RealmServer> rig{{.clients = 0}};
  std::set<GlitchKind> glitches;
  rig.after_each_tick([&] {
    for (const auto [id, owner, glitch] : rig.all<Glitch>()) glitches.insert(glitch.kind);
  });
  rig.run(10min);
  int kills = 0;
  int points = 0;
  for (const auto [id, owner, standing] : rig.all<Standing>()) {
    kills += standing.kills;
    points += standing.points;
  }
  EXPECT_GT(kills, 20);
  EXPECT_GT(points, 60);
  EXPECT_EQ(rig.all<Hill>()[0].row.reign, 4);
  EXPECT_GE(glitches.size(), 3U);
  const double crowding = static_cast<double>(rig.all<Creature>().size()) /
                          static_cast<double>(rig.all<Chunk>().size());
  EXPECT_NEAR(crowding, 1.8, 0.7);
}

}  // namespace
}  // namespace realm
