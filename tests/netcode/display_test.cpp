#include <algorithm>
#include <map>
#include <vector>

#include "arena.hpp"

namespace arena {
namespace {

constexpr double drift_speed = 120;

Id launch_drifter(ArenaRig<>& rig, Vec from = {-1400, 0}) {
  Id id;
  rig.once([&](Host& w) { id = w.spawn(Drifter{.pos = from, .velocity = {drift_speed, 0}}); });
  return id;
}

TEST(Display, OthersGlideAtAnyRefreshRate) {
  for (const double rate : {24.0, 60.0, 144.0, 240.0}) {
    ArenaRig rig{{.rtt = 150ms, .jitter = 10ms, .loss_percent = 5}};
    launch_drifter(rig);
    rig.client().hold({.move = {1, 0}});
    int moves = 0;
    int frames = 0;
    rig.client().on_frame(
        [&](const Shown& frame) {
          if (rig.now() < 2s) return;
          ++frames;
          // The clocks run up to 5% off, and a drawn position is on a grid of 1/16.
          const double step = drift_speed * frame.dt();
          for (const auto [id, owner, was, now] : frame.changed<Drifter>()) {
            EXPECT_NEAR(now.pos.x - was.pos.x, step, (0.06 * step) + 0.07);
            ++moves;
          }
          for (const auto [id, owner, was, now] : frame.changed<Walker>()) {
            EXPECT_NEAR(now.pos.x - was.pos.x, step, (0.06 * step) + 0.01);
            ++moves;
          }
        },
        rate);
    rig.run(12s);
    EXPECT_GE(frames, 10 * rate);
    EXPECT_EQ(moves, 2 * frames);
  }
}

TEST(Display, EachTableIsShownInThePastOrNow) {
  ArenaRig rig{{.rtt = 100ms}};
  const Id drifter = launch_drifter(rig);
  rig.once([&](Host& w) { w.spawn(Comet{w.find<Drifter>(drifter)->pos}); });
  rig.each_tick([&](Host& w) { w.edit<Comet>()[0].row.pos = w.find<Drifter>(drifter)->pos; });
  Vec behind_ms;
  rig.client().on_frame([&](const Shown& frame) {
    if (frame.all<Drifter>().empty() || frame.all<Comet>().empty()) return;
    const double truth = rig.all<Drifter>()[0].row.pos.x;
    behind_ms =
        Vec{truth - frame.all<Drifter>()[0].row.pos.x, truth - frame.all<Comet>()[0].row.pos.x} *
        (1000 / drift_speed);
  });
  rig.run(3s);
  EXPECT_NEAR(behind_ms.x, 50 + 100 - 8, 10);
  EXPECT_NEAR(behind_ms.y, -50, 20);
  EXPECT_EQ(rig.client().stats().extrapolated_frames, 0U);
}

TEST(Display, ExtrapolatesForAQuarterOfASecondAndBlendsBack) {
  ArenaRig rig;
  const Id id = launch_drifter(rig);
  double shown = 0;
  double longest_step = 0;
  rig.client().on_frame([&](const Shown& frame) {
    for (const auto drifter : frame.changed<Drifter>()) {
      shown = drifter.now.pos.x;
      longest_step = std::max(longest_step, distance(drifter.now.pos, drifter.was.pos));
    }
  });
  rig.run(2010ms);
  rig.client().set_weather({}, {.loss_percent = 100});
  const double last_heard = rig.client().all<Drifter>()[0].row.pos.x;
  rig.once([&](Host& w) { w.edit<Drifter>(id)->velocity = Vec{}; });
  rig.run(1s);
  EXPECT_NEAR(shown - last_heard, drift_speed * 0.25, 0.1);
  EXPECT_GT(rig.client().stats().extrapolated_frames, 30U);

  rig.client().set_weather({});
  rig.run(1s);
  EXPECT_NEAR(shown, rig.all<Drifter>()[0].row.pos.x, 0.04);
  EXPECT_LT(longest_step, 12);
}

TEST(Display, SaysWhyRowsComeAndGo) {
  ArenaRig rig{{.rtt = 100ms}, {.view = View::box}};
  std::map<Id, Appearance> came;
  std::map<Id, std::pair<Removal, int>> went;
  rig.client().on_frame([&](const Shown& frame) {
    for (const auto marker : frame.appeared<Marker>()) came[marker.id] = marker.how;
    for (const auto marker : frame.vanished<Marker>())
      went[marker.id] = {marker.why, marker.row.value};
  });
  rig.run(1s);
  Id near;
  Id far;
  rig.once([&](Host& w) {
    near = w.spawn(Marker{});
    far = w.spawn(Marker{.pos = {2000, 0}});
  });
  rig.run(1s);
  rig.once([&](Host& w) { w.edit<Marker>(far)->pos.x = 0; });
  rig.run(1s);
  rig.once([&](Host& w) {
    *w.edit<Marker>(far) = {.pos = {2000, 0}, .value = 5};
    w.edit<Marker>(near)->value = 7;
    w.destroy(near);
  });
  rig.run(1s);
  EXPECT_EQ(came, (decltype(came){{near, Appearance::spawned}, {far, Appearance::entered_view}}));
  EXPECT_EQ(went,
            (decltype(went){{near, {Removal::destroyed, 7}}, {far, {Removal::out_of_view, 0}}}));
}

TEST(Display, AKeyThatIsUsedAgainIsANewRow) {
  ArenaRig rig{{.rtt = 100ms, .loss_percent = 10}};
  std::vector<int> came;
  std::vector<int> went;
  rig.client().on_frame([&](const Shown& frame) {
    for (const auto marker : frame.appeared<Marker>()) came.push_back(marker.row.value);
    for (const auto marker : frame.vanished<Marker>()) went.push_back(marker.row.value);
  });
  rig.run(2s);
  for (int value = 1; value <= 4; ++value) {
    rig.once([&](Host& w) {
      w.destroy(Id::of(9U));
      w.put(Id::of(9U), Marker{.value = value});
    });
    rig.run(300ms);
  }
  rig.run(1s);
  EXPECT_EQ(came, (std::vector{1, 2, 3, 4}));
  EXPECT_EQ(went, (std::vector{1, 2, 3}));
}

TEST(Faults, RowsThatLiveForOneTickEnterAndLeaveOnceAndInheritNothing) {
  ArenaRig rig{{.rtt = 150ms, .jitter = 40ms, .loss_percent = 20, .reorder_percent = 20}};
  struct Life {
    int value = 0;
    int entries = 0;
    int exits = 0;
  };
  std::map<Id, Life> lives;
  const auto note = [&](Id id, int value, int Life::* count) {
    ++(lives.at(id).*count);
    EXPECT_EQ(value, lives.at(id).value);
  };
  rig.client().on_frame([&](const Shown& frame) {
    for (const auto e : frame.appeared<Marker>()) note(e.id, e.row.value, &Life::entries);
    for (const auto e : frame.appeared<Comet>())
      note(e.id, static_cast<int>(e.row.pos.y), &Life::entries);
    for (const auto e : frame.vanished<Marker>()) {
      note(e.id, e.row.value, &Life::exits);
      EXPECT_EQ(e.why, Removal::destroyed);
    }
    for (const auto e : frame.vanished<Comet>())
      note(e.id, static_cast<int>(e.row.pos.y), &Life::exits);
    EXPECT_TRUE(frame.changed<Marker>().empty() && frame.changed<Comet>().empty());
  });
  rig.run(3s);

  Id last;
  rig.each_tick([&](Host& w) {
    w.destroy(last);
    const int value = static_cast<int>(lives.size());
    if (value == 2000) return;
    last = value % 2 == 0 ? w.spawn(Marker{.value = value}) : w.spawn(Comet{.pos = {0, value}});
    lives[last].value = value;
  });
  rig.run(40s);
  ASSERT_EQ(lives.size(), 2000U);
  for (const auto& [id, life] : lives) {
    ASSERT_EQ(std::pair(life.entries, life.exits), std::pair(1, 1)) << life.value;
  }
}

TEST(Faults, NothingIsDrawnOrHitAlongATeleportEvenIfItsSnapshotIsLost) {
  for (const double leap : {20.0, 900.0}) {
    ArenaRig rig{{.clients = 2, .rtt = 100ms}};
    rig.run(1s);
    const PlayerId jumper = rig.client(1).player();
    const double start = rig.walker(1).pos.x;
    int looks = 0;
    const auto expect_at_an_end = [&](const Walker& walker) {
      EXPECT_TRUE(walker.pos.x == start || walker.pos.x == start + leap) << walker.pos.x;
      looks += walker.pos.x == start ? 0 : 1;
    };
    for (const std::size_t client : {0, 1}) {
      rig.client(client).on_frame(
          [&](const Shown& frame) {
            if (const Walker* walker = frame.find<Walker>(jumper)) expect_at_an_end(*walker);
          },
          240);
    }
    rig.each_tick([&](Host& w) {
      for (const auto seen : w.seen<Walker>(rig.client(0).player())) expect_at_an_end(seen.row);
    });
    rig.run(1s);

    rig.set_weather({.rtt = 100ms, .loss_percent = 100});
    rig.once([&](Host& w) {
      const auto [id, owner, walker] = w.edit<Walker>()[1];
      walker.pos.x += leap;
      w.teleport(id);
    });
    rig.run(55ms);
    rig.set_weather({.rtt = 100ms});
    rig.run(1s);
    EXPECT_GT(looks, 400);
  }
}

}  // namespace
}  // namespace arena
