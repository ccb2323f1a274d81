#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "../src/lighting/governor.hpp"

namespace tandem::detail {
namespace {

/// A device whose frames wait for its display.
struct GovernorTest : ::testing::Test {
  struct Run {
    int changes = 0;
    double finest_share = 0;
    double late_share = 0;  ///< Of the time, in frames that missed 60 a second.
  };

  Run run(double seconds) {
    Run result;
    for (double now = 0; now < seconds;) {
      const int level = governor.level();
      const double frame = std::ceil(cost(level) * hertz) / hertz;
      governor.count_frame(frame);
      now += frame;
      if (governor.level() != level) ++result.changes;
      if (level == Governor::finest) result.finest_share += frame / seconds;
      if (frame > 0.017) result.late_share += frame / seconds;
    }
    return result;
  }

  /// It holds 60 frames a second up to this level.
  void afford(int most) {
    cost = [most](int level) { return 0.015 * std::pow(1.6, level - most); };
  }

  Governor governor;
  double hertz = 60;
  std::function<double(int)> cost;
};

TEST_F(GovernorTest, AFastDeviceClimbsToTheFinestAndStays) {
  afford(Governor::finest);
  run(10);
  EXPECT_EQ(governor.level(), Governor::finest);
  EXPECT_EQ(run(100).changes, 0);
}

TEST_F(GovernorTest, ItSettlesOnWhatTheDeviceAffordsAndSeldomTriesMore) {
  for (const double display : {60, 120, 240}) {
    for (int most = 0; most < Governor::finest; ++most) {
      SCOPED_TRACE(::testing::Message() << display << " Hz, level " << most);
      governor = {};
      hertz = display;
      afford(most);
      run(100);
      const Run settled = run(600);
      EXPECT_LE(settled.changes, 20);
      EXPECT_LT(settled.late_share, 0.02);
      EXPECT_GE(governor.level(), most);
    }
  }
}

TEST_F(GovernorTest, ACrawlReachesTheCoarsestInAFewFramesAndStays) {
  cost = [](int) { return 0.2; };
  run(2);
  EXPECT_EQ(governor.level(), 0);
  EXPECT_EQ(run(100).changes, 0);
}

TEST_F(GovernorTest, ItRecoversWhenTheLoadPasses) {
  afford(0);
  run(200);
  afford(Governor::finest);
  run(80);
  EXPECT_EQ(governor.level(), Governor::finest);
}

TEST_F(GovernorTest, ADisplayOf30HertzIsNotMistakenForLoad) {
  hertz = 30;
  afford(Governor::finest);
  run(10);
  EXPECT_GT(run(600).finest_share, 0.95);
}

TEST_F(GovernorTest, ItAimsAt60AgainWhenTheDisplayAllowsIt) {
  hertz = 30;
  afford(Governor::finest);
  run(10);
  hertz = 60;
  run(2);
  afford(2);
  run(5);
  EXPECT_LT(run(300).late_share, 0.02);
}

TEST_F(GovernorTest, ASpellOfOtherWorkIsNotMistakenForASlowDisplayForGood) {
  cost = [](int) { return 0.03; };
  run(20);
  afford(3);
  run(100);
  EXPECT_LT(run(300).late_share, 0.03);
}

TEST_F(GovernorTest, SingleLongFramesChangeNothing) {
  afford(Governor::finest);
  run(10);
  for (int i = 0; i < 50; ++i) {
    governor.count_frame(0.25);
    ASSERT_EQ(run(1).changes, 0);
    ASSERT_EQ(governor.level(), Governor::finest);
  }
}

TEST_F(GovernorTest, AFewPixelsLimitItAtOnce) {
  afford(Governor::finest);
  governor.limit(130);
  EXPECT_EQ(governor.resolution().light, 120);
  EXPECT_EQ(run(30).changes, 0);
  governor.limit(1);
  EXPECT_EQ(governor.level(), 0);
}

}  // namespace
}  // namespace tandem::detail
