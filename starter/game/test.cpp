#include <gtest/gtest.h>

#include <tandem/rig.hpp>

#include "server.hpp"

namespace game {

TEST(MyGame, WalkingOverAGemScoresIt) {
  Rig<MyServer> rig{{.bots = 0}};
  rig.run(1s);
  const PlayerId me = rig.client().player();
  const int before = rig.find<Score>(me)->gems;
  rig.arrange([&](Host& w) { w.spawn(Gem{w.at<Walker>(me).pos}); });
  rig.run(1s);
  EXPECT_GT(rig.client().find<Score>(me)->gems, before);
}

TEST(MyGame, EveryoneAgreesAfterABadNetwork) {
  Rig<MyServer> rig{{.clients = 4, .rtt = 150ms, .loss_percent = 10}};
  rig.play_random_inputs(30s);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

}  // namespace game
