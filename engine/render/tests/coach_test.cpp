#include <array>
#include <string>
#include <vector>

#include "stage_fixture.hpp"

namespace tandem {
namespace {

using Lines = std::vector<std::string>;

struct CoachTest : detail::testing::StageFixture {
  /// What it shows in that time, each once for as long as it stays the same.
  Lines watch(double seconds) {
    Lines shown;
    for (int frame = 0; frame < seconds * 10; ++frame) {
      const auto teach = [&](Canvas& canvas) {
        const auto advice = coach.teach(lessons, canvas, stage.speaker(), preferences);
        if (!advice) return;
        const std::string line =
            std::string(advice->lesson.text) + (advice->lesson.done ? "!" : "");
        if (shown.empty() || shown.back() != line) shown.push_back(line);
      };
      draw(teach, 0.1);
      for (ui::Lesson& lesson : lessons) lesson.done = false;
    }
    return shown;
  }

  std::array<ui::Lesson, 2> lessons{{{.name = "walk", .text = "Walk", .seconds = 5},
                                     {.name = "jump", .text = "Jump", .seconds = 5}}};
  Preferences preferences{platform};
  ui::Coach coach;
};

TEST_F(CoachTest, LessonsThatNobodyFollowsComeInOrderAndOnceAVisit) {
  EXPECT_EQ(watch(30), (Lines{"Walk", "Jump"}));
  EXPECT_EQ(platform.announced, (Lines{"Walk", "Jump"}));
  coach = {};
  EXPECT_EQ(watch(1), Lines{"Walk"});
}

TEST_F(CoachTest, ALessonThatIsFollowedIsTickedOffAndComesBackOnlyForAnotherDevice) {
  watch(1);
  lessons[0].done = true;
  EXPECT_EQ(watch(2), (Lines{"Walk!", "Jump"}));

  coach = {};
  EXPECT_EQ(watch(30), Lines{"Jump"});
  stage.devices().expect(Device::touch);
  EXPECT_EQ(watch(30), Lines{"Walk"});
}

TEST_F(CoachTest, AnEarlierLessonCutsInWhenItIsAptAndEachIsAnnouncedOnce) {
  lessons[0].apt = false;
  lessons[1].seconds = 20;
  EXPECT_EQ(watch(3), Lines{"Jump"});
  lessons[0].apt = true;
  EXPECT_EQ(watch(2), (Lines{"Jump", "Walk"}));
  lessons[0].apt = false;
  EXPECT_EQ(watch(1), Lines{"Walk"}) << "it stays for long enough to be read";
  EXPECT_EQ(watch(2), (Lines{"Walk", "Jump"}));
  EXPECT_EQ(platform.announced, (Lines{"Jump", "Walk"}));
}

// Players' devices keep these.
TEST_F(CoachTest, APreferenceHasABitForEachDevice) {
  platform.remembered = {{"lesson.walk", 2}, {"lesson.jump", -1e30}};
  stage.devices().expect(Device::touch);
  EXPECT_EQ(watch(1), Lines{"Jump"});
  stage.devices().expect(Device::gamepad);
  lessons[0].done = true;
  watch(1);
  EXPECT_EQ(platform.remembered["lesson.walk"], 6);
}

}  // namespace
}  // namespace tandem
