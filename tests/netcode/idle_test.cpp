// While game time stands still.
#include <array>
#include <vector>

#include "arena.hpp"

namespace arena {
namespace {

void stop(ArenaRig<>& rig) {
  rig.run(2s);
  rig.once([](Host& w) { w.set_speed(0); });
  rig.run(2s);
}

/// Up and down, of the first client.
std::array<int, 2> packets_in(ArenaRig<>& rig, Duration length) {
  std::array<int, 2> packets{};
  rig.client().tap([&](detail::Direction way, detail::Bytes) {
    return ++packets[way == detail::Direction::up ? 0 : 1] > 0;
  });
  rig.run(length);
  rig.client().tap(nullptr);
  return packets;
}

TEST(Idle, AConnectionDropsToUnderAPacketASecondEachWay) {
  ArenaRig rig{{.clients = 2, .rtt = 100ms, .jitter = 10ms}, {.drifters = 500}};
  rig.client().hold({.move = Vec{1, 0}});
  stop(rig);
  const std::uint64_t bytes = rig.client().stats().bytes_down;
  EXPECT_EQ(packets_in(rig, 130s), (std::array{100, 100}));
  EXPECT_LT(rig.client().stats().bytes_down - bytes, 100U * 40) << "rows are not sent again";
  EXPECT_EQ(rig.room().stats().missing_inputs, 0U);
  EXPECT_CONVERGES(rig);
}

TEST(Idle, ARoomWakesOnlyForThoseAndKeepsItsTime) {
  ArenaRig rig{{.rtt = 100ms}};
  stop(rig);
  int updates = 0;
  rig.after_each_tick([&] { ++updates; });
  rig.run(65s);
  EXPECT_EQ(updates, 50);
  EXPECT_NEAR(static_cast<double>(rig.tick()), 69 * 60, 80);
  EXPECT_EQ(rig.room().stats().pace, 1);
}

TEST(Idle, ALossyLinkStaysQuietAndConnected) {
  ArenaRig rig{{.rtt = 200ms, .jitter = 30ms, .loss_percent = 25}, {.drifters = 50}};
  stop(rig);
  rig.run(5s);
  const auto [up, down] = packets_in(rig, 300s);
  EXPECT_LE(up, 600);
  EXPECT_LE(down, 600);
  EXPECT_CONVERGES(rig);
}

TEST(Idle, ACommandIsAnsweredWithinARoundTrip) {
  ArenaRig rig{{.clients = 2, .rtt = 100ms}};
  stop(rig);
  int answers = 0;
  rig.client().on_frame([&](const Shown& frame) { answers += std::ssize(frame.events<Note>()); });
  for (int i = 1; i <= 10; ++i) {
    rig.run(3130ms);
    rig.client().send(Note{});
    rig.client().send(Leap{1});
    rig.run(250ms);
    EXPECT_EQ(answers, i);
    EXPECT_EQ(rig.client(1).all<Walker>().find(rig.client().player())->pos.y, rig.walker().pos.y);
  }
}

void pause(Host& w, Started /*started*/) { w.set_speed(0); }
void seat_first(Host& w, Joined joined) {
  if (joined.player.number == 1) w.spawn(joined.player, Walker{});
}
void go_on(Host& w, const Note& /*note*/) { w.set_speed(1); }

TEST(Idle, AHeldKeyCountsFromTheFirstStepAfterAPause) {
  detail::OpenRig<Server<Host, Rules<pause, seat_first, go_on>>> rig{{.clients = 2, .rtt = 400ms}};
  rig.client().hold({.move = Vec{1, 0}});
  rig.run(20s);
  int steps = 0;
  rig.after_each_tick([&] { steps += rig.room().world().speed.stopped() ? 0 : 1; });
  rig.client(1).send(Note{});
  rig.run(4s);
  EXPECT_GT(steps, 200);
  EXPECT_EQ(rig.all<Walker>()[0].row.pos.x, steps * walking_speed / 60);
}

TEST(Idle, ASilentClientStillLosesItsSeat) {
  ArenaRig rig{{.rtt = 100ms, .room = {.timeout = 30s}}};
  stop(rig);
  rig.client().tap(
      [](detail::Direction way, detail::Bytes) { return way == detail::Direction::down; });
  rig.run(28s);
  EXPECT_EQ(rig.room().stats().humans, 1);
  rig.run(4s);
  EXPECT_EQ(rig.client().client().ending(), Ending::timed_out);
  EXPECT_TRUE(rig.all<Walker>().empty());
}

std::vector<double> followed;
void follow(Walker& /*walker*/, InputChanged /*changed*/, Host& w) {
  followed.push_back(w.input().move.x);
}

TEST(InputChanged, ComesOncePerChangeAtAnySpeed) {
  using Rules = Arena<Predict::owned>;
  for (const double speed : {0.0, 1.0, 3.0}) {
    Rules::script = [speed](Host& w) { w.set_speed(speed); };
    detail::OpenRig<
        Server<Host, tandem::Rules<Rules::join, Rules::answer, Rules::follow_script, follow>>>
        rig{{.rtt = 100ms, .jitter = 10ms}};
    followed.clear();
    for (const double x : {0.5, -1.0, 0.0}) {
      rig.run(5s);
      rig.client().hold({.move = Vec{x, 0}});
      rig.run(150ms);
      EXPECT_EQ(followed.empty() ? 9 : followed.back(), x);
    }
    EXPECT_EQ(followed.size(), 3U);
  }
}

}  // namespace
}  // namespace arena
