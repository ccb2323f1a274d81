// Intents, orbs, cards and slots.
#include <set>

#include "garden.hpp"

namespace towers {
namespace {

constexpr Tile soil{3, 3};
constexpr Tile other_soil{4, 4};
constexpr Tile path{3, 2};
constexpr Objection done;

class Players : public testing::Test, protected Garden {
 protected:
  Players() : Garden({.clients = 2, .rtt = 100ms}) { start(); }

  template <class Intent>
  void expect_refused(std::size_t index, const Intent& intent, Reason reason) {
    const std::uint64_t before = state();
    refusals[1 - index].clear();
    EXPECT_EQ(ask(index, intent), reason) << text_of(reason);
    EXPECT_EQ(state(), before) << text_of(reason);
    EXPECT_TRUE(refusals[1 - index].empty());
  }

  void drop(Vec at, int grade) {
    arrange([&](Host& w) { w.spawn(Orb{at, grade}, Ripening{}); });
    run(100ms);
  }
  void point(std::size_t index, Vec at) {
    client(index).hold({at, true});
    run(200ms);
  }
  std::vector<int> offer(std::size_t index) {
    return {of<Hand>(index).offer.begin(), of<Hand>(index).offer.end()};
  }
};

TEST_F(Players, ATowerComesFromItsSendersQueueAndBelongsToEveryone) {
  grant("Sun lens", 1);
  EXPECT_EQ(ask(1, ReorderQueue{TowerKind::lens}), done);
  EXPECT_EQ(ask(1, PlaceTower{soil}), done);
  const Tower& tower = all<Tower>()[0].row;
  EXPECT_EQ(tower.kind, TowerKind::lens);
  EXPECT_EQ(tower.builder, player(1));
  EXPECT_EQ(of<Hand>(0).queue.size(), 1U);
  EXPECT_EQ(of<Hand>(1).queue.size(), 1U);

  EXPECT_EQ(ask(0, MoveTower{soil, other_soil}), done);
  EXPECT_EQ(ask(0, AimTower{other_soil, maths::pi}), done);
  EXPECT_EQ(tower.tile, other_soil);
  EXPECT_EQ(tower.aim.steps(), 32);
  EXPECT_TRUE(tower.settling);
  run(2s);
  EXPECT_FALSE(tower.settling);
}

TEST_F(Players, ARefusedIntentChangesNothingAndTellsOnlyItsSenderWhy) {
  ask(0, PlaceTower{soil});
  ask(0, NextWave{1});
  const Deal old_deal = of<Hand>(1).deal;
  for (int i = 0; i < first_perks.rerolls; ++i) ask(1, Reroll{of<Hand>(1).deal});
  for (int i = 0; i < first_perks.banishes; ++i) ask(1, Banish{of<Hand>(1).deal, 0});
  ask(1, Pause{true});
  const Deal deal = of<Hand>(1).deal;

  expect_refused(0, PlaceTower{other_soil}, Reason::empty_queue);
  expect_refused(1, PlaceTower{path}, Reason::blocked_tile);
  expect_refused(1, PlaceTower{{8, 0}}, Reason::blocked_tile);
  expect_refused(1, PlaceTower{soil}, Reason::taken_tile);
  expect_refused(1, ReorderQueue{TowerKind::reed}, Reason::not_in_queue);
  expect_refused(1, MoveTower{other_soil, {5, 5}}, Reason::no_tower);
  expect_refused(1, MoveTower{soil, path}, Reason::blocked_tile);
  expect_refused(1, AimTower{other_soil}, Reason::no_tower);
  expect_refused(1, AimTower{soil}, Reason::not_aimed);
  expect_refused(1, PickCard{old_deal, 0}, Reason::stale_card);
  expect_refused(0, PickCard{deal, 0}, Reason::stale_card);
  expect_refused(1, Reroll{deal}, Reason::no_rerolls);
  expect_refused(1, Banish{deal, 0}, Reason::no_banishes);
  expect_refused(1, NextWave{1}, Reason::wave_gone);
  expect_refused(1, NextWave{2}, Reason::wave_entering);
  expect_refused(0, Start{}, Reason::still_running);
  expect_refused(0, ChooseStage{1}, Reason::still_running);
}

TEST_F(Players, OfTwoWhoBuildOnOneTileAtOnceOneKeepsTheirTower) {
  client(0).send(PlaceTower{soil});
  EXPECT_EQ(ask(1, PlaceTower{soil}), Reason::taken_tile);
  EXPECT_EQ(all<Tower>().size(), 1U);
  EXPECT_EQ(of<Hand>(1).queue.size(), 1U);
}

TEST_F(Players, SpeedAndPauseAreForTheWholeRoom) {
  const auto steps_in_a_second = [&] {
    const int before = the<Books>().steps;
    run(1s);
    return the<Books>().steps - before;
  };
  for (const int expected : {60, 90, 30, 60}) {
    ask(1, CycleSpeed{});
    EXPECT_EQ(steps_in_a_second(), expected);
  }
  ask(0, Pause{true});
  EXPECT_EQ(steps_in_a_second(), 0);
  point(1, {7, 7});
  run(200ms);
  EXPECT_EQ(client(0).all<Cursor>().find(Id::of(player(1)))->pos.x, 7) << "cursors still move";
  ask(1, Pause{false});
  EXPECT_EQ(steps_in_a_second(), 60);
}

TEST_F(Players, TheNearestCursorInReachTakesAnOrb) {
  point(0, {10, 5});
  point(1, {11.5, 5});
  drop({10.875, 5}, 0);
  drop({10.625, 5}, 0);
  drop({10.5, 5}, 0);
  drop({8.5, 5}, 0);
  EXPECT_EQ(of<Progress>(0).experience, 2);
  EXPECT_EQ(of<Progress>(1).experience, 1);
  EXPECT_EQ(all<Orb>().size(), 1U);
  grant("Long arms", 0);
  run(100ms);
  EXPECT_EQ(of<Progress>(0).experience, 3);

  client(1).hold({});
  run(200ms);
  drop({12.5, 5}, 0);
  EXPECT_EQ(all<Orb>().size(), 1U) << "a hidden cursor takes nothing";
}

TEST_F(Players, OrbsThatNobodyGathersMergeAndLoseNoWorth) {
  for (int i = 0; i < 400; ++i) arrange([](Host& w) { drop_orbs(w, {5, 5}, 3, 1); });
  run(100ms);
  double worth = the<Books>().pot;
  for (const auto [id, owner, orb] : all<Orb>()) worth += value_of(orb);
  EXPECT_EQ(all<Orb>().size(), most_orbs);
  EXPECT_EQ(worth, 1200);
}

TEST_F(Players, APurpleOrbBringsAGuestSeveralPicksAndStopsNobody) {
  point(1, {5, 5});
  drop({5, 5}, 3);
  EXPECT_EQ(of<Progress>(1).level, 9);
  EXPECT_EQ(of<Progress>(0).level, 1);
  const int steps = the<Books>().steps;
  for (int picks = 9; picks > 0; --picks) {
    const std::vector<int> dealt = offer(1);
    EXPECT_EQ(of<Hand>(1).picks, picks);
    ASSERT_EQ(std::set(dealt.begin(), dealt.end()).size(), 3U);
    const int taken = the<Upgrades>().taken[static_cast<std::size_t>(dealt[2])];
    EXPECT_EQ(ask(1, PickCard{of<Hand>(1).deal, 2}), done);
    EXPECT_EQ(the<Upgrades>().taken[static_cast<std::size_t>(dealt[2])], taken + 1);
  }
  EXPECT_TRUE(offer(1).empty());
  EXPECT_EQ(the<Books>().steps - steps, 9 * 12);
  EXPECT_EQ(client(0).all<Hand>().size(), 1U) << "a hand is private";
}

TEST_F(Players, ABanishedCardIsNeverDealtAgainToThatPlayer) {
  const int banished = offer(0)[1];
  EXPECT_EQ(ask(0, Banish{of<Hand>(0).deal, 1}), done);
  EXPECT_EQ(offer(0).size(), 3U);
  std::array<std::set<int>, 2> dealt;
  for (int i = 0; i < 60; ++i) {
    arrange([&](Host& w) {
      for (const std::size_t index : {0, 1}) deal(w, Id::of(player(index)));
    });
    for (const std::size_t index : {0, 1}) {
      for (const int card : offer(index)) dealt[index].insert(card);
    }
  }
  EXPECT_FALSE(dealt[0].contains(banished));
  EXPECT_TRUE(dealt[1].contains(banished));
}

TEST_F(Players, OnlyCardsThatCanBeUsedAreDealt) {
  arrange([&](Host& w) {
    const auto dealable = [&](std::string_view name) {
      const Id slot = Id::of(player(0));
      w.edit<Hand>(slot)->offer.clear();
      return weight_of(card_named(name), *w.find<Hand>(slot), *w.find<Deck>(slot), w) > 0;
    };
    EXPECT_FALSE(dealable("Polish")) << "no lens stands";
    EXPECT_TRUE(dealable("Golden hour"));
    take_card(w, player(0), card_named("Golden hour"));
    EXPECT_FALSE(dealable("Golden hour"));
    EXPECT_TRUE(dealable("Mortar"));
    while (w.edit<Hand>(Id::of(player(0)))->queue.push_back({})) {
    }
    EXPECT_FALSE(dealable("Mortar"));
  });
}

TEST_F(Players, LeavingOnlyMarksTheSlotAndATokenGivesItBack) {
  point(0, {5, 5});
  drop({5, 5}, 2);
  grant("Pepper");
  ask(0, PlaceTower{soil});
  const Hand hand = of<Hand>(0);
  client(0).leave();
  run(10s);
  EXPECT_FALSE(of<Player>(0).connected);
  EXPECT_FALSE(of<Cursor>(0).shown);
  EXPECT_EQ(all<Tower>().size(), 1U);
  EXPECT_EQ(current_run().phase, Phase::running);

  const auto latecomer = admit();
  EXPECT_EQ(latecomer.player().number, 3);
  EXPECT_EQ(ask(2, PlaceTower{other_soil}), done);
  EXPECT_EQ(ask(2, PickCard{of<Hand>(2).deal, 0}), done);

  const auto back = admit({.resume = detail::Resume{client(0).client().resume_token()}});
  EXPECT_EQ(back.player(), player(0));
  EXPECT_TRUE(of<Player>(0).connected);
  EXPECT_EQ(of<Progress>(0).level, 4);
  EXPECT_TRUE(std::ranges::equal(back.all<Hand>()[0].row.queue, hand.queue));
  EXPECT_TRUE(std::ranges::equal(back.all<Hand>()[0].row.offer, hand.offer));
}

TEST(Lobby, OnlyTheCreatorStartsUnlessTheyAreAway) {
  Garden garden{{.clients = 2}};
  EXPECT_EQ(garden.ask(1, PlaceTower{soil}), Reason::not_running);
  EXPECT_EQ(garden.ask(1, Start{}), Reason::not_creator);
  EXPECT_EQ(garden.ask(1, KeepGoing{}), Reason::not_won);
  EXPECT_EQ(garden.ask(1, ChooseStage{2}), done);
  garden.client(0).leave();
  EXPECT_EQ(garden.ask(1, Start{}), done);
  EXPECT_EQ(garden.current_run().stage, 2);
}

TEST(Lobby, AWaitingPlayerCostsUnderTwoPacketsASecond) {
  Garden garden{{.rtt = 100ms}};
  garden.client().hold({{5, 5}, true});
  garden.run(2s);
  int packets = 0;
  garden.client().tap([&](detail::Direction, detail::Bytes) { return ++packets > 0; });
  garden.run(1min);
  EXPECT_EQ(packets, 90);
}

TEST(Waves, GrowWithThePlayersButNotForALatecomer) {
  const auto second_wave = [](int players, int latecomers) {
    Garden garden{{.clients = players}};
    garden.start();
    garden.arrange([](Host& w) {
      for (auto [id, owner, progress] : w.edit<Progress>()) progress.level = 20;
    });
    for (int i = 0; i < latecomers; ++i) garden.admit();
    garden.ask(0, NextWave{1});
    const Forecast& forecast = garden.the<Forecast>();
    return forecast.toughness * forecast.groups[0].count;
  };
  const double alone = second_wave(1, 0);
  EXPECT_GT(second_wave(4, 0), 4 * alone);
  EXPECT_LT(second_wave(1, 1), 1.15 * alone);
}

TEST(Waves, AreWhatTheirForecastSaid) {
  Garden garden{{}, {.lives = 999, .stage = 3}};
  garden.start();
  std::set<int> lanes;
  for (int wave = 1; wave <= 10; ++wave) {
    garden.arrange([](Host& w) { w.destroy_all<Enemy>(); });
    const Forecast forecast = garden.the<Forecast>();
    ASSERT_EQ(garden.ask(0, NextWave{wave}), done);
    ASSERT_TRUE(garden.run_until([&] { return !garden.current_run().entering; }, 12s));
    for (const Group& group : forecast.groups) {
      int count = 0;
      for (const auto [id, owner, enemy] : garden.all<Enemy>()) {
        count += enemy.kind == group.kind ? 1 : 0;
        lanes.insert(enemy.lane);
      }
      EXPECT_EQ(count, group.count) << "wave " << wave;
    }
    EXPECT_EQ(type_of(forecast.groups[forecast.groups.size() - 1].kind).boss, wave % 5 == 0);
  }
  EXPECT_EQ(lanes.size(), 2U);
}

TEST(Ending, ALossStopsTheGameForAllAlikeAndTheRoomPlaysAgain) {
  Garden garden{{.clients = 2, .rtt = 150ms, .loss_percent = 10}, {.lives = 3}};
  garden.run(1s);
  garden.start();
  waves_wait = false;
  garden.ask(1, PlaceTower{{21, 12}});
  garden.ask(1, CycleSpeed{});
  ASSERT_TRUE(garden.run_until([&] { return over(garden.current_run()); }, 2min));
  const std::uint64_t at_the_end = garden.state();
  garden.run(10s);
  EXPECT_EQ(garden.state(), at_the_end);
  EXPECT_EQ(garden.current_run().phase, Phase::lost);
  EXPECT_EQ(garden.the<Result>().leaks, 3);
  EXPECT_EQ(garden.of<Figures>(1).towers, 1);
  EXPECT_EQ(garden.heal_and_converge().problem, "");

  garden.start();
  EXPECT_EQ(garden.current_run().lives, 3);
  EXPECT_EQ(garden.current_run().speed, 1);
  EXPECT_TRUE(garden.all<Enemy>().empty());
  EXPECT_TRUE(garden.all<Tower>().empty());
  EXPECT_EQ(garden.of<Hand>(1).queue.size(), 1U);
  EXPECT_EQ(garden.of<Hand>(1).offer.size(), 3U);
}

TEST(Ending, AWinEarnsAVisitorATrophyAndCanGoOnWithoutEnd) {
  Garden garden{{}, {.waves = 2}};
  waves_wait = false;
  garden.play_bots(2s);
  garden.arrange([&](Host& w) { w.spawn(garden.player(0), arcade::Visit{"realm"}); });
  ASSERT_TRUE(garden.run_until([&] { return over(garden.current_run()); }, 3min));
  EXPECT_EQ(garden.current_run().phase, Phase::won);
  EXPECT_EQ(garden.current_run().wave, 2);
  EXPECT_EQ(garden.of<Figures>(0).kills, garden.the<Result>().deaths);
  EXPECT_GT(garden.of<Figures>(0).damage, 300);
  EXPECT_EQ(garden.all<arcade::Visit>()[0].row.won.towers, 1);
  EXPECT_EQ(garden.ask(0, KeepGoing{}), done);
  EXPECT_TRUE(garden.run_until([&] { return garden.current_run().wave == 5; }, 3min));
}

TEST(Slots, ThoseOfAbsentPlayersAreBounded) {
  Garden garden;
  for (std::size_t i = 0; i < most_absent + 5; ++i) {
    auto visitor = garden.join();
    garden.run(40ms);
    visitor.leave();
  }
  garden.run(100ms);
  EXPECT_EQ(garden.all<Player>().size(), most_absent + 1);
}

}  // namespace
}  // namespace towers
