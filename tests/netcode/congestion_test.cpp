#include <algorithm>

#include "arena.hpp"

namespace arena {
namespace {

struct Flow {
  double offered = 0;    ///< Bytes a second that the room sent.
  double delivered = 0;  ///< Of those, what arrived.
  double worst_age_ms = 0;
};

/// Its view takes about 40 kB/s, as every row changes at random.
struct BusyRig : ArenaRig<> {
  explicit BusyRig(std::uint64_t seed = 1) : ArenaRig({.seed = seed, .rtt = 80ms}) {
    once([](Host& w) {
      for (int i = 0; i < 700; ++i) w.spawn(Marker{});
    });
    each_tick([](Host& w) {
      for (auto [id, owner, marker] : w.edit<Marker>())
        marker.value = w.random().integer(0, 999'999);
    });
    run(3s);
  }

  void set_downlink(const Weather& down) { client().set_weather({.rtt = 80ms}, down); }

  Flow measure(Duration length) {
    const auto sent = static_cast<double>(room().stats().bytes_sent);
    const auto received = static_cast<double>(client().stats().bytes_down);
    Tick worst = 0;
    for (const detail::Time end = now() + length; now() < end;) {
      run(50ms);
      worst = std::max(worst, tick() - client().stats().newest_snapshot);
    }
    return {(static_cast<double>(room().stats().bytes_sent) - sent) / to_seconds(length),
            (static_cast<double>(client().stats().bytes_down) - received) / to_seconds(length),
            static_cast<double>(worst) * 1000 / 60};
  }
};

TEST(Congestion, TheRateFitsANarrowLinkKeepsItsQueueShortAndRecovers) {
  BusyRig rig;
  const Flow free = rig.measure(2s);
  ASSERT_GT(free.offered, 30'000);

  rig.set_downlink({.rtt = 80ms, .bytes_per_second = 12'000, .longest_queue = 2s});
  rig.run(8s);
  const Flow narrow = rig.measure(30s);
  EXPECT_LT(narrow.offered, 12'200);
  EXPECT_GT(narrow.delivered, 9'000);
  EXPECT_LT(narrow.worst_age_ms, 400);

  rig.set_downlink({.rtt = 80ms});
  rig.run(5s);
  EXPECT_GT(rig.measure(2s).offered, 0.95 * free.offered);
  rig.each_tick(nullptr);
  EXPECT_CONVERGES(rig);
}

TEST(Congestion, ALinkThatDropsInsteadOfQueueingIsNotFlooded) {
  BusyRig rig;
  rig.set_downlink({.rtt = 80ms, .bytes_per_second = 20'000, .longest_queue = 30ms});
  rig.run(8s);
  const Flow flow = rig.measure(30s);
  EXPECT_GT(flow.delivered, 0.7 * flow.offered);
  EXPECT_GT(flow.delivered, 12'000);
}

TEST(Congestion, ARoomThatIsBehindDoesNotTakeItsOwnDelayForIt) {
  // Holding rows back takes work, which would put it further behind.
  BusyRig rig;
  rig.set_tick_cost(150ms);
  for (int i = 0; i < 100; ++i) {
    rig.run(200ms);
    ASSERT_EQ(rig.room().stats().backlog_rows + rig.room().stats().skipped_snapshots, 0U) << i;
  }
}

TEST(Congestion, RandomLossJitterAndALongerWayAreNotTakenForIt) {
  for (const Weather& weather : {Weather{.rtt = 80ms, .loss_percent = 5},
                                 Weather{.rtt = 150ms, .jitter = 50ms, .loss_percent = 5},
                                 Weather{.rtt = 80ms, .loss_percent = 25}, Weather{.rtt = 600ms}}) {
    BusyRig rig;
    const Flow free = rig.measure(2s);
    rig.set_downlink(weather);
    rig.run(15s);
    // Heavy loss has its bad spells, each of which costs a short trial.
    const double least = weather.loss_percent > 10 ? 0.75 : 0.9;
    EXPECT_GT(rig.measure(30s).offered, least * free.offered) << weather.loss_percent;
  }
}

}  // namespace
}  // namespace arena
