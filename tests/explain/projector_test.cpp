#include <gmock/gmock.h>

#include <tandem/replay/detail/field_text.hpp>
#include <tandem/replay/detail/projector.hpp>

#include "park.hpp"

namespace park {
namespace {

using ParkFrame = Frame<Park<>::Game>;

/// The first player runs to the right and throws balls, and the second leaves after two seconds.
detail::Buffer record_throws() {
  detail::Buffer file;
  detail::OpenRig<Park<>::Server> rig{{.clients = 2, .room = {.record = [&](detail::Bytes piece) {
                                                       file.insert(file.end(), piece.begin(),
                                                                   piece.end());
                                                     }}}};
  rig.client().hold({.move = {1, 0}, .throws = true});
  rig.run(2s);
  rig.client(1).leave();
  rig.client().hold({});
  rig.run(2s);
  return detail::Buffer(file);
}

struct ProjectorTest : testing::Test {
  detail::Buffer file = record_throws();
  detail::Recording recording{file};
  detail::Playback playback{detail::server_info<Park<>::Server>(), recording};
  detail::Projector projector{playback, recording};
};

TEST_F(ProjectorTest, ShowsWhatAPlayerMayKnowBetweenTicksAndAfterASeek) {
  projector.seek(60);
  const ParkFrame cut{projector.frame(0, 0)};
  EXPECT_EQ(cut.me(), PlayerId{1});
  EXPECT_EQ(cut.all<Mud>().size(), 10U) << "half is hidden";
  ASSERT_EQ(cut.appeared<Runner>().size(), 2U);
  for (const auto runner : cut.appeared<Runner>()) EXPECT_EQ(runner.how, Appearance::entered_view);
  const double x = cut.find<Runner>(PlayerId{1})->pos.x;

  const ParkFrame next{projector.frame(2.25, 0.02)};
  EXPECT_EQ(next.find<Runner>(PlayerId{1})->pos.x, x + 2.25);
  EXPECT_EQ(next.changed<Runner>().size(), 1U);
  EXPECT_EQ(next.appeared<Runner>().size(), 0U);
}

TEST_F(ProjectorTest, ShowsEachRowBeginAndEndOnceAtAnySpeed) {
  std::vector<int> thrown;
  for (const double ticks : {0.3, 1.0, 50.0}) {
    projector.seek(3);
    thrown.push_back(std::ssize(ParkFrame{projector.frame(0, 0)}.all<Ball>()));
    int ended = 0;
    while (!projector.ended()) {
      const ParkFrame frame{projector.frame(ticks, 0.01)};
      for (const auto ball : frame.appeared<Ball>())
        thrown.back() += ball.how == Appearance::spawned ? 1 : 0;
      for (const auto ball : frame.vanished<Ball>())
        ended += ball.why == Removal::destroyed ? 1 : 0;
    }
    EXPECT_EQ(ended, thrown.back());
  }
  EXPECT_GE(thrown[0], 9);
  EXPECT_THAT(thrown, testing::Each(thrown[0]));
}

TEST_F(ProjectorTest, FollowsAChosenPlayerOnlyWhileTheyHaveASeat) {
  projector.watch(PlayerId{2});
  EXPECT_TRUE(ParkFrame{projector.frame(0, 0)}.all<Runner>().empty());
  EXPECT_EQ(ParkFrame{projector.frame(60, 0)}.all<Runner>().size(), 2U);
  EXPECT_TRUE(ParkFrame{projector.frame(100, 0)}.all<Runner>().empty());
  EXPECT_EQ(projector.viewer(), PlayerId{2});
}

TEST(FieldText, SpellsVectorsListsTextAndNames) {
  const Wasp wasp{Vec{1.5, -2}, {3, 4}, "Zoë"};
  const detail::Layout& layout = detail::layout_of<Wasp>();
  EXPECT_EQ(field_text(layout, 0, &wasp), "(1.5, -2)");
  EXPECT_EQ(field_text(layout, 1, &wasp), "[3, 4]");
  EXPECT_EQ(field_text(layout, 2, &wasp), "Zoë");
  const Bring bring{Thing::dog};
  EXPECT_EQ(field_text(detail::layout_of<Bring>(), 0, &bring), "dog");
}

}  // namespace
}  // namespace park
