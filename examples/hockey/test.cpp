#include <gtest/gtest.h>

#include <tandem/rig.hpp>

#include "server.hpp"

namespace hockey {

using HockeyRig = Rig<HockeyServer>;

// Puts the puck behind the mallet of the side opposite to a player, as if they had shot it there.
void shoot(HockeyRig& rig, PlayerId shooter, double off_centre) {
  rig.arrange([&](Host& w) {
    const int side = (w.at<Mallet>(shooter).side + 2) % sides;
    w.destroy_all<Puck>();
    w.spawn(Puck{.pos = to_rink({off_centre, 370}, side),
                 .velocity = to_rink({0, 600}, side),
                 .hitter = shooter});
  });
  rig.run(500ms);
}

TEST(Hockey, AShotScoresInTheGoalButNotBesideIt) {
  HockeyRig rig{{.bots = 0}};
  rig.run(1s);
  const PlayerId me = rig.client().player();
  shoot(rig, me, goal_width / 2 + 20);
  EXPECT_EQ(rig.client().find<Score>(me)->goals, 0);
  shoot(rig, me, 0);
  EXPECT_EQ(rig.client().find<Score>(me)->goals, 1);
}

TEST(Hockey, AMatchIsWonAndStartsAgain) {
  HockeyRig rig{{.bots = 0}};
  rig.run(1s);
  const PlayerId me = rig.client().player();
  for (int goal = 0; goal < goals_to_win; ++goal) shoot(rig, me, 0);
  rig.run(3s);
  EXPECT_EQ(rig.client().find<Score>(me)->goals, goals_to_win);
  rig.run(2s);
  EXPECT_EQ(rig.client().find<Score>(me)->goals, 0);
}

TEST(Hockey, ANewcomerTakesABotsSide) {
  HockeyRig rig{{.clients = 1}};
  rig.run(1s);
  auto newcomer = rig.join("Bea");
  rig.run(1s);
  EXPECT_NE(rig.find<Mallet>(newcomer.player()), nullptr);
  std::array<int, sides> defenders{};
  for (const auto [id, owner, mallet] : rig.all<Mallet>()) ++defenders.at(mallet.side);
  EXPECT_EQ(defenders, (std::array{1, 1, 1, 1}));
}

TEST(Hockey, YourOwnHitNeedsNoCorrection) {
  HockeyRig rig{{.rtt = 200ms, .bots = 0, .explain = true}};
  rig.run(1s);
  rig.arrange([](Host& w) {
    w.destroy_all<Puck>();
    w.spawn(Puck{.pos = Vec{20, 200}});
  });
  rig.run(2s);
  rig.client().hold({Vec{0, -100}});
  rig.run(400ms);
  EXPECT_EQ(rig.all<Puck>()[0].row.hitter, rig.client().player());
  EXPECT_EQ(rig.report().corrections + rig.report().other_corrections, 0U) << rig.explanations();
}

TEST(Hockey, BotsScoreAndEveryoneAgreesAfterABadNetwork) {
  HockeyRig rig{{.clients = 4, .rtt = 150ms, .loss_percent = 10}};
  rig.play_bots(40s);
  int goals = 0;
  for (const auto [id, owner, score] : rig.all<Score>()) goals += score.goals;
  EXPECT_GT(goals, 0);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

}  // namespace hockey
