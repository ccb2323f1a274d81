#include <vector>

#include "stage.hpp"

namespace planets {
namespace {

constexpr double down = maths::pi / 2;

Shot next_shot(Stage& stage) {
  EXPECT_TRUE(stage.run_until([&] { return !stage.all<Shot>().empty(); }, 1s));
  return stage.all<Shot>().empty() ? Shot{} : stage.all<Shot>()[0].row;
}

/// Client 0 shoots client 1, who is just below.
void shoot_dead(Stage& stage) {
  for (int i = 0; i < 3; ++i) {
    ASSERT_TRUE(stage.alive(1));
    stage.fire(0, down);
    stage.run(500ms);
  }
  ASSERT_FALSE(stage.alive(1));
}

TEST(Weapon, ATapIs40WithNoRecoil) {
  Stage stage{1};
  stage.fire(0, 0, 100ms);
  const Shot shot = next_shot(stage);
  EXPECT_NEAR(shot.damage, 40, 0.1);
  EXPECT_NEAR(stage.character(0).inner.energy, 40, 0.5);
  stage.run(400ms);
  const Shot later = stage.all<Shot>()[0].row;
  EXPECT_NEAR(later.pos.x - shot.pos.x, 1000, 1);
  EXPECT_LT(later.damage, shot.damage);
  EXPECT_EQ(Vec{stage.character(0).pos}, Stage::open_space);
}

TEST(Weapon, AHoldIs80WithRecoil) {
  Stage stage{1};
  stage.fire(0, 0, 720ms);
  EXPECT_NEAR(next_shot(stage).damage, 80, 0.1);
  EXPECT_LT(stage.character(0).inner.energy, 1);
  stage.run(1s);
  EXPECT_LT(stage.character(0).pos.x, Stage::open_space.x - 150);
  EXPECT_EQ(stage.character(0).inner.energy, 80);
}

TEST(Weapon, EnergyLimitsTheRateOfFire) {
  Stage stage{1};
  bool pressed = false;
  stage.client().play([&] { return Input{.fire = pressed = !pressed}; });
  int shots = 0;
  stage.client().on_frame([&](const Frame<Planets>& frame) {
    shots += static_cast<int>(frame.appeared<Shot>().size());
  });
  stage.run(10s);
  EXPECT_NEAR(shots, 21, 2);
}

TEST(Weapon, AShotBouncesTwice) {
  Stage stage{1};
  stage.put(0, {0, 0});
  stage.arrange([](Host& w) {
    w.destroy_all<Planet>();
    const auto wall = [](double x) {
      return Planet{
          .pos = {x, 0},
          .corners =
              {{{100, -300}, {100, 0}, {100, 300}, {0, 350}, {-100, 300}, {-100, -300}, {0, -350}}},
          .radius = 1};
    };
    spawn_world(w, {.planets = {wall(-1000), wall(1000)}});
    w.edit<Character>()[0].row = {.team = Team::decla};
  });
  stage.fire(0, 0, 720ms);
  next_shot(stage);
  std::vector<int> ways;
  Shot last;
  stage.after_each_tick([&] {
    for (const auto [id, owner, shot] : stage.all<Shot>()) {
      const int way = maths::cos(shot.heading) > 0 ? 1 : -1;
      if (ways.empty() || ways.back() != way) ways.push_back(way);
      last = shot;
    }
  });
  stage.run(3s);
  EXPECT_EQ(ways, (std::vector{1, -1, 1}));
  EXPECT_NEAR(last.pos.x, 880, 20);
}

TEST(Weapon, AShotGoesOutAtTheEdgeOfItsShootersView) {
  Stage stage{2};
  stage.put(1, Stage::open_space + Vec{0, 1250});
  stage.fire(0, down);
  stage.run(1s);
  EXPECT_EQ(stage.character(1).health, 100);
  stage.put(1, Stage::open_space + Vec{0, 1050});
  stage.fire(0, down);
  stage.run(1s);
  EXPECT_LT(stage.character(1).health, 70);
}

TEST(Damage, AShotPassesTeammatesAndHurtsTheFoeBehind) {
  Stage stage{3};
  stage.put(1, Stage::open_space + Vec{0, 900});
  stage.fire(0, down);
  stage.run(1s);
  EXPECT_EQ(stage.character(2).health, 100);
  EXPECT_NEAR(stage.character(1).health, 100 - 35, 1);
  EXPECT_EQ(stage.all<Lookout>().find(stage.player(0))->hits.since({}), 1);
}

TEST(Damage, HealthComesBackAfterFiveSecondsUnhurt) {
  Stage stage{2};
  stage.fire(0, down);
  ASSERT_TRUE(stage.run_until([&] { return stage.character(1).health < 100; }, 1s));
  const double hurt = stage.character(1).health;
  stage.run(4950ms);
  EXPECT_EQ(stage.character(1).health, hurt);
  stage.run(200ms);
  EXPECT_GT(stage.character(1).health, hurt);
  stage.run(3s);
  EXPECT_EQ(stage.character(1).health, 100);
}

TEST(Damage, AKillScoresAndIsToldToEveryone) {
  Stage stage{3};
  std::vector<Kill> told;
  stage.client(2).on_frame([&](const Frame<Planets>& frame) {
    for (const Kill& kill : frame.events<Kill>()) told.push_back(kill);
  });
  stage.fire(2, -down);
  stage.run(500ms);
  stage.put(2, {-3000, 0});
  for (int i = 0; i < 2; ++i) {
    stage.fire(0, down);
    stage.run(500ms);
  }
  ASSERT_EQ(told.size(), 1U);
  EXPECT_EQ(told[0].killer, stage.player(0));
  EXPECT_EQ(told[0].victim, stage.player(1));
  EXPECT_EQ(told[0].helper, stage.player(2));
  EXPECT_EQ(told[0].streak, 1);
  EXPECT_FALSE(told[0].long_shot || told[0].bounced);
  EXPECT_EQ(stage.match().score.decla, 25);
  EXPECT_EQ(stage.match().score.red, 0);
  EXPECT_EQ(stage.all<Player>().find(stage.player(0))->kills, 1);
  EXPECT_EQ(stage.all<Player>().find(stage.player(1))->deaths, 1);
}

TEST(Damage, AKillFromAfarIsALongShot) {
  Stage stage{2};
  std::vector<Kill> told;
  stage.client(0).on_frame([&](const Frame<Planets>& frame) {
    for (const Kill& kill : frame.events<Kill>()) told.push_back(kill);
  });
  stage.put(1, Stage::open_space + Vec{1600, 0});
  for (int i = 0; i < 2; ++i) {
    stage.put(0, Stage::open_space);
    stage.fire(0, 0, 720ms);
    stage.run(1s);
  }
  ASSERT_EQ(told.size(), 1U);
  EXPECT_TRUE(told[0].long_shot);
}

TEST(Respawn, AHumanIsBackAfterFiveSecondsNearATeammateAndProtectedForOne) {
  Stage stage{4};
  stage.put(2, {0, -3000});
  stage.put(3, {-3000, 0});
  shoot_dead(stage);
  const Lookout lookout = *stage.all<Lookout>().find(stage.player(1));
  EXPECT_EQ(lookout.killer, stage.player(0));
  EXPECT_NEAR(lookout.respawn.seconds(), 4.7, 0.2);
  stage.run(from_seconds(lookout.respawn.seconds()) - 20ms);
  EXPECT_FALSE(stage.alive(1));
  stage.run(40ms);
  ASSERT_TRUE(stage.alive(1));
  EXPECT_LT(distance(stage.character(1).pos, {-3000, 0}), 400);

  stage.put(0, stage.character(1).pos - Vec{0, 200});
  stage.fire(0, down);
  stage.run(900ms);
  EXPECT_TRUE(stage.character(1).shielded);
  EXPECT_EQ(stage.character(1).health, 100);
  stage.run(100ms);
  stage.fire(0, down);
  stage.run(500ms);
  EXPECT_LT(stage.character(1).health, 100);
}

TEST(Respawn, AShooterWhoLeavesTakesTheirShotsAlong) {
  Stage stage{2};
  stage.put(1, Stage::open_space + Vec{0, 1000});
  stage.fire(0, down);
  next_shot(stage);
  stage.client(0).leave();
  stage.run(1s);
  EXPECT_EQ(stage.character(1).health, 100);
  EXPECT_EQ(stage.all<Player>().size(), 1U);
  EXPECT_TRUE(stage.all<Origin>().empty());
}

}  // namespace
}  // namespace planets
