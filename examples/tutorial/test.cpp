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

TEST(MyGame, ADashNeedsNoCorrection) {
  Rig<MyServer> rig{{.rtt = 300ms, .bots = 0, .explain = true}};
  rig.run(2s);
  rig.client().hold({.move = {1, 0}, .dash = true});
  rig.run(3s);
  EXPECT_EQ(rig.report().corrections, 0U) << rig.explanations();
}

TEST(MyGame, GemsAndFlagsOutlastACrash) {
  Rig<MyServer> rig{{.bots = 0}};
  rig.run(1s);
  auto ada = rig.client();
  rig.arrange([&](Host& w) { w.edit_at<Score>(ada.player()).gems = 10; });
  ada.send(Plant{});
  rig.run(3s);
  rig.crash();
  rig.run(3s);
  EXPECT_GE(ada.find<Score>(ada.player())->gems, 7);
  EXPECT_EQ(ada.all<Flag>().size(), 1U);
}

}  // namespace game
