#include <map>
#include <set>
#include <string>

#include "stage.hpp"

namespace planets {
namespace {

/// Lands that client, and waits until it stands.
void stand(Stage& stage, std::size_t index) {
  stage.land(index, 2.0 * static_cast<double>(index));
  ASSERT_TRUE(stage.run_until([&] { return stage.character(index).grounded; }, 1s));
}

HeadCount heads_in(detail::OpenRig<PlanetsServer>& rig) {
  HeadCount count;
  for (const auto [id, owner, player] : rig.all<Player>()) {
    ++count.all[player.team];
    count.humans[player.team] += player.bot ? 0 : 1;
  }
  return count;
}

TEST(Capture, TakesTwoAndAHalfSecondsAndFadesInSixteen) {
  Stage stage{1};
  stand(stage, 0);
  stage.run(2450ms);
  EXPECT_EQ(stage.claim().holder, Team::none);
  stage.run(100ms);
  EXPECT_EQ(stage.claim().holder, Team::decla);
  EXPECT_EQ(stage.all<Player>()[0].row.captures, 1);

  stage.put(0, Stage::open_space);
  stage.run(15'900ms);
  EXPECT_EQ(stage.claim().holder, Team::decla);
  stage.run(200ms);
  EXPECT_EQ(stage.claim().holder, Team::none);
  EXPECT_EQ(stage.claim().balance, 0);
}

TEST(Capture, EqualNumbersFreezeItAndMoreWin) {
  Stage stage{3};
  stand(stage, 1);
  stage.run(3s);
  ASSERT_EQ(stage.claim().holder, Team::red);
  stand(stage, 0);
  stage.run(10s);
  EXPECT_TRUE(stage.claim().contested);
  EXPECT_EQ(stage.claim().balance, -1);

  stand(stage, 2);
  stage.run(2600ms);
  EXPECT_EQ(stage.claim().holder, Team::none);
  stage.run(2500ms);
  EXPECT_EQ(stage.claim().holder, Team::decla);
}

TEST(Score, AHeldPlanetPaysItsWorthEveryOneAndAHalfSeconds) {
  Stage stage{1};
  stand(stage, 0);
  stage.run(3s);
  const int before = stage.match().score.decla;
  stage.run(15s);
  EXPECT_EQ(stage.all<Planet>()[0].row.worth, 2);
  EXPECT_EQ(stage.match().score.decla - before, 20);
  EXPECT_EQ(stage.match().score.red, 0);
}

TEST(Score, ALampLeansToWhoeverHoldsItsPlanet) {
  detail::OpenRig<PlanetsServer> rig{{.clients = 0}};
  rig.run(30s + 20ms);
  int leaning = 0;
  for (const auto [id, owner, lamp] : rig.all<Lamp>()) {
    EXPECT_EQ(lamp.lean, rig.all<Claim>().find(rig.all<Tether>().find(id)->planet)->holder);
    leaning += lamp.lean != Team::none ? 1 : 0;
  }
  EXPECT_GT(leaning, 0);
}

TEST(Ending, TimeSlowsByHalvesAndThenEveryoneIsInANewWorld) {
  Stage stage{2, 100ms, {.score_limit = 4}};
  stand(stage, 1);
  ASSERT_TRUE(stage.run_until([&] { return stage.match().winner != Team::none; }, 10s));
  EXPECT_EQ(stage.match().winner, Team::red);
  const Id old_planet = stage.all<Planet>()[0].id;
  for (const double speed : {0.5, 0.25, 0.125, 0.0625}) {
    stage.run(1s);
    EXPECT_NEAR(stage.room().world().speed.factor(), speed, 0.004);
  }
  EXPECT_EQ(stage.match().score.red, 4);
  EXPECT_EQ(stage.match().seconds_to_next, 6);

  stage.run(6500ms);
  EXPECT_EQ(stage.room().world().speed.factor(), 1);
  EXPECT_EQ(stage.match().winner, Team::none);
  EXPECT_EQ(stage.match().score.red, 0);
  EXPECT_EQ(stage.all<Player>()[1].row.captures, 0);
  EXPECT_TRUE(stage.alive(0) && stage.alive(1));
  EXPECT_EQ(stage.client(0).all<Planet>().find(old_planet), nullptr);
  EXPECT_GE(stage.client(0).all<Planet>().size(), 7U);
  EXPECT_EQ(stage.all<Garrison>().size(), stage.all<Planet>().size());
  const Verdict verdict = stage.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

TEST(Ending, EachVisitorOnTheWinningTeamGetsOneTrophy) {
  Stage stage{2, {}, {.score_limit = 4}};
  stage.arrange([&](Host& w) {
    for (const std::size_t i : {0, 1}) w.spawn(stage.player(i), arcade::Visit{"realm"});
  });
  stand(stage, 1);
  ASSERT_TRUE(stage.run_until([&] { return stage.match().winner == Team::red; }, 10s));
  stage.run(12s);
  EXPECT_EQ(stage.all<arcade::Visit>().find(stage.player(0))->won.total(), 0);
  EXPECT_EQ(stage.all<arcade::Visit>().find(stage.player(1))->won.planets, 1);
}

TEST(Seats, BotsYieldToHumansWhoSplitEvenly) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    detail::OpenRig<PlanetsServer> rig{{.seed = seed, .clients = 0}};
    for (int humans = 0; humans <= 16; ++humans) {
      rig.run(300ms);
      const HeadCount count = heads_in(rig);
      ASSERT_EQ(count.all.decla, 8);
      ASSERT_EQ(count.all.red, 8);
      ASSERT_EQ(count.humans.decla + count.humans.red, humans);
      ASSERT_LE(std::abs(count.humans.decla - count.humans.red), 1);
      std::set<std::string> names;
      for (const auto [id, owner, player] : rig.all<Player>()) names.emplace(player.name.view());
      ASSERT_EQ(names.size(), 16U);
      rig.join();
    }
    rig.run(1s);
    EXPECT_EQ(rig.client(16).client().ending(), Ending::full);
  }
}

TEST(Seats, BotsTakeOverFromLeaversAndTheNextMatchEvensOutTheHumans) {
  detail::OpenRig<PlanetsServer> rig{{.clients = 8}, {.score_limit = 20}};
  rig.run(1s);
  for (std::size_t i = 0; i < 8; ++i) {
    if (rig.all<Player>().find(rig.client(i).player())->team == Team::red) rig.client(i).leave();
  }
  rig.run(1s);
  EXPECT_EQ(heads_in(rig).all.red, 8);
  EXPECT_EQ(heads_in(rig).humans.red, 0);
  rig.run(40s);
  EXPECT_EQ(heads_in(rig).all.red, 8);
  EXPECT_EQ(heads_in(rig).humans.red, 2);
  EXPECT_LE(rig.all<Bearing>().size(), 4U * 15);
}

TEST(Seats, TheLargestRoomPlays) {
  detail::OpenRig<PlanetsServer> rig{{.clients = 2, .room = {.seats = 100}}};
  rig.play_bots(5s);
  EXPECT_EQ(rig.all<Player>().size(), 64U);
  EXPECT_EQ(rig.room().stats().overflows, 0U);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

TEST(Bots, HaveFortyEightNames) {
  const std::set<std::string_view> names{bot_names.begin(), bot_names.end()};
  EXPECT_EQ(names.size(), 48U);
  EXPECT_TRUE(names.contains("Sisyphus"));
}

TEST(Bots, OneThatStraysGoesAllTheWayHome) {
  Stage stage{1};
  stage.arrange([](Host& w) { w.destroy_all<Planet>(); });
  stage.put(0, {Bot::stray_radius + 100, 0});
  stage.run(200ms);
  stage.play_bots(0s);
  // With no planets it would wander, so only homing takes it straight there.
  EXPECT_TRUE(
      stage.run_until([&] { return within(stage.character(0).pos, {}, Bot::home_radius); }, 6s));
}

TEST(Bots, FireAboutOnceASecondAtAFoeAndOftenMiss) {
  Stage stage{2};
  stage.play_bots(0s);
  stage.client(1).hold({});
  std::set<Id> shots;
  stage.after_each_tick([&] {
    for (const auto [id, owner, shot] : stage.all<Shot>()) shots.insert(id);
  });
  int hits = 0;
  for (int i = 0; i < 400; ++i) {
    const Counter<4> before = stage.all<Lookout>().find(stage.player(0))->hits;
    stage.arrange([&](Host& w) {
      w.edit<Character>(stage.player(0))->pos = Stage::open_space;
      *w.edit<Character>(stage.player(1)) = {.pos = Stage::open_space + Vec{600, 0},
                                             .team = Team::red};
    });
    stage.run(245ms);
    hits += stage.all<Lookout>().find(stage.player(0))->hits.since(before);
  }
  EXPECT_NEAR(shots.size(), 95, 25);
  EXPECT_NEAR(hits / static_cast<double>(shots.size()), 0.4, 0.2);
}

TEST(Bots, AnswerASniperButStartNoFightFromAfar) {
  Stage stage{2};
  stage.put(1, Stage::open_space + Vec{1400, 0});
  stage.run(200ms);
  stage.play_bots(0s);
  stage.client(1).hold({});
  const auto fires_within_ten_seconds = [&](bool hurt) {
    for (int i = 0; i < 100; ++i) {
      stage.arrange([&](Host& w) {
        Character& bot = *w.edit<Character>(stage.player(0));
        bot.pos = Stage::open_space;
        bot.health -= hurt ? 0.5 : 0;
        bot.inner.wounded.start(vitals::healing_delay);
        w.edit<Character>(stage.player(1))->pos = Stage::open_space + Vec{1400, 0};
      });
      if (stage.run_until([&] { return !stage.all<Shot>().empty(); }, 95ms)) return true;
    }
    return false;
  };
  EXPECT_FALSE(fires_within_ten_seconds(false));
  EXPECT_TRUE(fires_within_ten_seconds(true));
}

// ./dev bench planets plays a hundred.
TEST(Bots, FinishAMatchInFourToTwelveMinutes) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    detail::OpenRig<PlanetsServer> rig{{.seed = seed, .clients = 0}};
    rig.run(4min);
    EXPECT_EQ(rig.all<Match>()[0].row.winner, Team::none);
    while (rig.all<Match>()[0].row.winner == Team::none && rig.now() < 12min) rig.run(1s);
    const Match match = rig.all<Match>()[0].row;
    EXPECT_NE(match.winner, Team::none);
    EXPECT_GE(match.score[match.winner], 2500);
  }
}

}  // namespace
}  // namespace planets
