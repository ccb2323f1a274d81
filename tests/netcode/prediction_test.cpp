#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include "arena.hpp"
#include "examples/duel/server.hpp"

namespace arena {
namespace {

TEST(LonePlayer, IsNeverCorrectedOnASteadyLink) {
  detail::OpenRig<duel::DuelServer> rig{{.rtt = 150ms, .room = {.bots = 0}}};
  rig.play_random_inputs(10min);
  EXPECT_GT(rig.report().snapshots, 11'900U);
  EXPECT_EQ(rig.report().corrections, 0U);
}

TEST(LonePlayer, IsRarelyCorrectedUnderJitterAndLoss) {
  detail::OpenRig<duel::DuelServer> rig{
      {.rtt = 150ms, .jitter = 30ms, .loss_percent = 5, .room = {.bots = 0, .explain_all = true}}};
  rig.play_random_inputs(10min);
  Report report = rig.report();
  EXPECT_LE(report.corrections, report.snapshots / 100);
  EXPECT_LE(report.input_margin_ms, 50);
  EXPECT_GT(report.causes["late_input"] + report.causes["lost_input"], report.corrections / 2);
  EXPECT_EQ(report.causes.size(), 2U) << "there is no other cause";
}

/// Keeps where client 0 showed its own walker in each frame.
struct OwnPath {
  explicit OwnPath(ArenaRig<>& rig, double frames_per_second = 60) {
    rig.client().on_frame(
        [this](const Shown& frame) {
          if (const Walker* walker = frame.find<Walker>(frame.me()))
            points.emplace_back(walker->pos);
        },
        frames_per_second);
    rig.run(2s);
    points.erase(points.begin(), points.end() - 1);
  }

  /// The frames in which it moved.
  std::vector<double> steps() const {
    std::vector<double> sizes;
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (points[i] != points[i - 1]) sizes.push_back(distance(points[i], points[i - 1]));
    }
    return sizes;
  }

  std::vector<Vec> points;
};

TEST(Prediction, YourOwnRowAnswersOnTheNextFrame) {
  ArenaRig rig{{.rtt = 150ms, .loss_percent = 5}};
  const OwnPath path{rig};
  for (int press = 0; press < 20; ++press) {
    const std::size_t frames = path.points.size();
    while (path.points.size() == frames) rig.run(100us);
    const Vec before = path.points.back();
    rig.client().hold({.move = {1, 0}});
    rig.run(17ms);
    EXPECT_GT(path.points.back().x, before.x) << press;
    rig.client().hold({});
    rig.run(503ms);
  }
}

TEST(Prediction, ACommandActsAtOnceAndOnlyOnce) {
  ArenaRig rig{{.rtt = 200ms}};
  const OwnPath path{rig};
  const double start = rig.walker().pos.y;
  for (int i = 1; i <= 10; ++i) {
    ASSERT_TRUE(rig.client().send(Leap{10}));
    rig.run(70ms);
    EXPECT_EQ(path.points.back().y, start + (10 * i));
  }
  rig.run(1s);
  EXPECT_EQ(rig.walker().pos.y, start + 100);
  EXPECT_EQ(rig.report().corrections, 0U);
}

TEST(Prediction, ASmallCorrectionIsBlendedAwayAndRecorded) {
  ArenaRig rig{{.rtt = 150ms}};
  const OwnPath path{rig, 250};
  rig.once([&](Host& w) { w.edit<Walker>(rig.client().player())->pos.x += 30; });
  const Tick pushed = rig.tick();
  rig.run(1s);

  // 30 units over 60 ms, in frames of 4 ms.
  const std::vector<double> steps = path.steps();
  EXPECT_NEAR(static_cast<double>(steps.size()), 15, 1);
  EXPECT_LE(*std::max_element(steps.begin(), steps.end()), 2.01);
  EXPECT_EQ(path.points.back().x, 30);

  const std::vector<detail::Miss> misses = rig.client().client().misses();
  ASSERT_EQ(misses.size(), 1U);
  EXPECT_EQ(misses[0].table + " " + misses[0].field, "Walker pos.x");
  EXPECT_EQ(misses[0].row, rig.all<Walker>()[0].id);
  EXPECT_EQ(misses[0].size, 30);
  EXPECT_EQ(misses[0].tick, (pushed + 2) / 3 * 3);
  EXPECT_EQ(rig.report().corrections, 1U);
}

TEST(Prediction, ACorrectionBeyondTheGamesDistanceIsAJump) {
  ArenaRig rig{{.rtt = 150ms}};
  const OwnPath path{rig, 250};
  rig.once([&](Host& w) { w.edit<Walker>(rig.client().player())->pos.x += 51; });
  rig.run(1s);
  EXPECT_EQ(path.steps(), std::vector{51.0});
}

TEST(Prediction, VisibleRowsFollowTheirOwnersLastInput) {
  ArenaRig<Predict::visible> rig{{.clients = 2, .rtt = 200ms}, {.drifters = 20}};
  rig.client(1).hold({.move = {1, 0}});
  rig.run(5s);
  EXPECT_EQ(rig.client(0).stats().other_corrections, 0U);
  const double ticks_ahead =
      std::floor(rig.client(0).stats().input_tick) + 1 - static_cast<double>(rig.tick());
  EXPECT_GT(ticks_ahead, 5);
  EXPECT_NEAR(rig.client(0).all<Walker>().find(rig.client(1).player())->pos.x - rig.walker(1).pos.x,
              ticks_ahead * walking_speed / 60, 0.01);

  rig.client(1).hold({});
  rig.run(1s);
  EXPECT_EQ(rig.client(0).stats().other_corrections, 1U);
  EXPECT_EQ(rig.client(0).stats().corrections, 0U);
}

TEST(Prediction, OnlyTheNearestRowsUpToTheCapArePredicted) {
  ArenaRig<Predict::visible, 10> rig{{.rtt = 100ms}, {.drifters = 200}};
  std::size_t comings_and_goings = 0;
  rig.client().on_frame([&](const auto& frame) {
    comings_and_goings +=
        frame.template appeared<Drifter>().size() + frame.template vanished<Drifter>().size();
  });
  rig.run(10s);
  const detail::TableData& drifters =
      rig.client().client().world().tables[Host::table_of<Drifter>()];
  int predicted = 0;
  for (std::size_t i = 0; i < drifters.size(); ++i) {
    if (!drifters.head(i).simulated) continue;
    ++predicted;
    EXPECT_LT(distance(Rows<const Drifter>{drifters}[i].row.pos, rig.walker().pos), 500);
  }
  EXPECT_EQ(predicted, 8);  // Its own walker and card come first.
  EXPECT_EQ(comings_and_goings, 200U);
}

TEST(Prediction, FollowsGameSpeed) {
  for (const double speed : {0.0, 0.3, 2.5}) {
    ArenaRig rig{{.rtt = 150ms}};
    rig.once([&](Host& w) { w.set_speed(speed); });
    rig.play_random_inputs(10s);
    EXPECT_EQ(rig.report().corrections, 0U) << speed;
    EXPECT_EQ(rig.walker().ammo == 9999, speed == 0);
    EXPECT_CONVERGES(rig);
  }
}

/// Client 0 fires once at client 1, who crosses its line, aiming by its own display.
int hits_when_aiming_by_the_display(Duration rtt, std::uint64_t& corrections) {
  ArenaRig rig{{.clients = 2, .rtt = rtt}};
  rig.run(2s);
  rig.once([&](Host& w) {
    w.edit<Walker>(rig.client(0).player())->pos = Vec{0, 0};
    w.edit<Walker>(rig.client(1).player())->pos = Vec{120, -300};
  });
  rig.client(1).hold({.move = {0, 1}});
  rig.client(0).on_frame([&](const Shown& frame) {
    const Walker* target = frame.find<Walker>(rig.client(1).player());
    const double at_impact =
        target != nullptr ? target->pos.y + (walking_speed * 120 / bullet_speed) : 99;
    rig.client(0).hold({.fire = std::abs(at_impact) < 3});
  });
  rig.run(1s);
  corrections = rig.client(0).stats().corrections;
  rig.run(4s);
  EXPECT_EQ(rig.walker(0).ammo, 9998);
  corrections = rig.client(0).stats().corrections - corrections;
  return rig.walker(1).hits;
}

TEST(LagCompensation, AShotHitsWhatItsShooterSawUpToTheCap) {
  std::uint64_t corrections = 0;
  EXPECT_EQ(hits_when_aiming_by_the_display(200ms, corrections), 1);
  EXPECT_EQ(corrections, 0U);
  EXPECT_EQ(hits_when_aiming_by_the_display(500ms, corrections), 0);
}

TEST(Faults, CostlyStepsAndALongRoundTripCapTheReplay) {
  ArenaRig rig{{.clients = 0, .rtt = 50ms}};
  auto client =
      rig.join({.stopwatch = [&] { return detail::Time{Arena<Predict::owned>::walks * 2ms}; }});
  const detail::ClientCounters* stats = &client.stats();
  rig.play_random_inputs(3s);
  EXPECT_EQ(stats->corrections, 0U);

  rig.set_weather({.rtt = 800ms});
  std::uint64_t most_steps = 0;
  for (int i = 0; i < 8000; ++i) {
    const std::uint64_t before = stats->steps;
    rig.run(1ms);
    most_steps = std::max(most_steps, stats->steps - before);
  }
  EXPECT_LE(most_steps, 8U);  // A whole replay is about 50.
  EXPECT_GT(stats->capped_replays, 100U);

  const std::uint64_t corrections = stats->corrections;
  rig.run(5s);
  EXPECT_EQ(stats->corrections, corrections);
  EXPECT_NEAR(static_cast<double>(client.client().world().tick), stats->input_tick, 1.01);
  EXPECT_CONVERGES(rig);
}

TEST(Faults, BrokenDirectionsLeaveTheStateFinite) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  ArenaRig rig{{.rtt = 100ms}};
  rig.run(1s);
  for (const Vec move : {Vec{std::nan(""), std::nan("")}, Vec{0, 0}, Vec{infinity, -infinity},
                         Vec{1e308, 1e308}, unit(Vec{}), Vec{1e-320, 0}}) {
    const Vec before = rig.walker().pos;
    rig.client().hold({.move = move, .fire = true});
    rig.run(1s);
    EXPECT_LE(distance(rig.walker().pos, before), walking_speed * 1.01);
  }
  const double x = rig.walker().pos.x;
  rig.client().hold({.move = {-1, 0}});
  rig.run(1s);
  EXPECT_LT(rig.walker().pos.x, x - 100);
  EXPECT_EQ(rig.report().corrections, 0U);
}

/// What client 0's frames said of each bullet.
struct BulletLog {
  struct Life {
    int appearances = 0;
    std::vector<Removal> removals;
    double longest_step = 0;
  };

  explicit BulletLog(ArenaRig<>& rig) {
    rig.client().on_frame([this](const Shown& frame) {
      for (const auto bullet : frame.appeared<Bullet>()) ++lives[bullet.id].appearances;
      for (const auto bullet : frame.vanished<Bullet>())
        lives[bullet.id].removals.push_back(bullet.why);
      for (const auto [id, owner, was, now] : frame.changed<Bullet>()) {
        lives[id].longest_step = std::max(lives[id].longest_step, distance(was.pos, now.pos));
      }
    });
    rig.run(2s);
  }

  void expect_one(Removal why) {
    ASSERT_EQ(lives.size(), 1U);
    const Life& life = lives.begin()->second;
    EXPECT_EQ(life.appearances, 1);
    EXPECT_EQ(life.removals, std::vector{why});
    EXPECT_LT(life.longest_step, 1.5 * bullet_speed / 60);
    lives.clear();
  }

  std::map<Id, Life> lives;
};

TEST(Faults, EachAcceptedShotIsOneProjectileAndARefusedOneIsWithdrawnOnce) {
  ArenaRig rig{{.rtt = 200ms}};
  BulletLog log{rig};
  const auto fire_after = [&](const std::function<void(Walker&)>& change, Duration wait) {
    rig.once([&](Host& w) { change(*w.edit<Walker>(rig.client().player())); });
    rig.run(wait);
    rig.client().hold({.fire = true});
    rig.run(30ms);
    rig.client().hold({});
    rig.run(2s);
  };
  fire_after([](Walker& /*walker*/) {}, 0s);
  log.expect_one(Removal::destroyed);
  fire_after([](Walker& walker) { walker.pos.y += 20; }, 0s);
  log.expect_one(Removal::destroyed);
  fire_after([](Walker& walker) { walker.pos.x = wall_x - 1; }, 1s);
  log.expect_one(Removal::destroyed);
  fire_after([](Walker& walker) { walker.pos.x = 0; }, 1s);
  log.expect_one(Removal::destroyed);
  fire_after([](Walker& walker) { walker.ammo = 0; }, 0s);
  log.expect_one(Removal::mispredicted);
}

TEST(Faults, AHundredShotsMakeAHundredSoundsThoughEverySnapshotRollsBack) {
  ArenaRig rig{{.rtt = 200ms}};
  int by_spawn = 0;
  int by_ammo = 0;
  rig.client().on_frame([&](const Shown& frame) {
    by_spawn += static_cast<int>(frame.appeared<Bullet>().size());
    for (const auto [id, owner, was, now] : frame.changed<Walker>())
      by_ammo += now.ammo < was.ammo ? 1 : 0;
  });
  rig.run(2s);
  rig.once([](Host& w) { w.edit<Walker>()[0].row.ammo = 100; });
  rig.run(1s);
  by_ammo = 0;
  rig.each_tick([](Host& w) { w.edit<Walker>()[0].row.pos.y += 0.1; });
  rig.client().hold({.fire = true});
  rig.run(25s);
  EXPECT_GT(rig.report().corrections, 24U * 20);
  EXPECT_EQ(by_spawn, 100);
  EXPECT_EQ(by_ammo, 100);
}

}  // namespace
}  // namespace arena
