#include <algorithm>
#include <map>
#include <set>

#include "arena.hpp"

namespace arena {
namespace {

template <class Row>
std::set<int> owners_of(Rows<const Row> rows) {
  std::set<int> owners;
  for (const auto [id, owner, row] : rows) owners.insert(owner.number);
  return owners;
}

double bytes_per_snapshot(ArenaRig<>& rig) {
  const detail::ClientCounters before = rig.client().stats();
  rig.run(2s);
  return static_cast<double>(rig.client().stats().bytes_down - before.bytes_down) / 40;
}

TEST(Replication, AnAudienceCanChangePerRow) {
  ArenaRig rig{{.clients = 3}};
  rig.run(1s);
  const auto shown_to = [&](Audience audience) {
    rig.once([&](Host& w) { w.set_audience<Card>(w.all<Card>()[0].id, audience); });
    rig.run(200ms);
    std::set<std::size_t> viewers;
    for (const std::size_t i : {0, 1, 2}) {
      if (owners_of(rig.client(i).all<Card>()).contains(1)) viewers.insert(i);
    }
    return viewers;
  };
  using Viewers = std::set<std::size_t>;
  EXPECT_EQ(shown_to(Audience::owner), (Viewers{0}));
  EXPECT_EQ(shown_to(Audience::team), (Viewers{0, 2}));
  EXPECT_EQ(shown_to(Audience::everyone), (Viewers{0, 1, 2}));
  EXPECT_EQ(shown_to(Audience::nobody), Viewers{});
}

TEST(Replication, WhatAViewerMayNotKnowDoesNotAffectItsBytes) {
  const auto traffic = [](int secret) {
    ArenaRig rig{{.clients = 2}, {.view = View::box}};
    detail::Buffer bytes;
    rig.client(0).tap([&](detail::Direction way, detail::Bytes datagram) {
      if (way == detail::Direction::down)
        bytes.insert(bytes.end(), datagram.begin(), datagram.end());
      return true;
    });
    rig.run(500ms);
    rig.once([&](Host& w) {
      w.edit<Card>()[1].row.rank = secret;
      w.spawn(Marker{.pos = {1000 + secret, 0}, .value = secret});
    });
    rig.run(500ms);
    // Nor does what it was before it is shown.
    rig.once([&](Host& w) {
      const auto [id, owner, marker] = w.edit<Marker>()[0];
      marker = {};
      w.teleport(id);
    });
    rig.run(500ms);
    EXPECT_EQ(rig.client(0).all<Marker>().size(), 1U);
    return bytes;
  };
  EXPECT_EQ(traffic(5), traffic(900));
}

TEST(Replication, OnlyWhatIsPredictedComesOnTheFineGrid) {
  ArenaRig rig{{.clients = 2}};
  rig.run(1s);
  rig.once([](Host& w) { w.edit<Walker>()[0].row.pos.x = 0.05; });
  rig.run(1s);
  EXPECT_EQ(rig.client(0).all<Walker>()[0].row.pos.x, 0.05);
  EXPECT_EQ(rig.client(1).all<Walker>()[0].row.pos.x, 1.0 / 16);
}

TEST(Replication, StillRowsCostNextToNothingAndSteadyOnesLittle) {
  ArenaRig rig{{.rtt = 100ms}};
  rig.run(3s);
  const double empty = bytes_per_snapshot(rig);
  rig.once([](Host& w) {
    for (int i = 0; i < 2000; ++i) w.spawn(Marker{.pos = w.random().point(1000), .value = i});
  });
  rig.run(3s);
  EXPECT_LT(bytes_per_snapshot(rig), empty + 5);

  // Nothing says that `value` moves.
  rig.each_tick([](Host& w) {
    for (auto [id, owner, marker] : w.edit<Marker>()) marker.value += id.bits % 50;
  });
  rig.run(8s);
  EXPECT_LT(bytes_per_snapshot(rig), empty + 5);
  EXPECT_CONVERGES(rig);
}

TEST(Replication, OverAWebSocketARoundTripCostsNoBytes) {
  const auto bytes = [](Duration rtt, bool websockets) {
    ArenaRig rig{{.rtt = rtt, .websockets = websockets}, {.drifters = 200, .lively = true}};
    rig.run(8s);
    const double result = bytes_per_snapshot(rig);
    EXPECT_CONVERGES(rig);
    return result;
  };
  const double near = bytes(0ms, true);
  EXPECT_LT(bytes(300ms, true), 1.1 * near);
  EXPECT_GT(bytes(300ms, false), 1.5 * near);
}

TEST(Replication, AClientThatMissesASnapshotWhichWasSureToArriveCatchesUp) {
  ArenaRig rig{{.rtt = 100ms, .websockets = true}, {.drifters = 200, .lively = true}};
  rig.run(3s);
  rig.client().tap([](detail::Direction way, detail::Bytes /*datagram*/) {
    return way == detail::Direction::up;
  });
  rig.run(50ms);
  rig.client().tap(nullptr);
  rig.run(800ms);
  const std::uint64_t before = rig.report().snapshots;
  rig.run(1s);
  EXPECT_EQ(rig.report().snapshots - before, 20U);
  EXPECT_CONVERGES(rig);
}

TEST(Replication, AChecksumCatchesAWrongViewAndTheClientRecovers) {
  ArenaRig rig{{}, {.drifters = 5}};
  rig.run(1s);
  rig.client().tap([&, spoiled = false](detail::Direction way, detail::Bytes datagram) mutable {
    if (way == detail::Direction::up || std::exchange(spoiled, true)) return true;
    detail::Buffer copy{datagram.begin(), datagram.end()};
    copy[copy.size() - 2] ^= 1;
    rig.client().receive(copy);
    return false;
  });
  rig.run(1s);
  EXPECT_EQ(rig.report().mismatches, 1U);
  EXPECT_GT(rig.report().snapshots, 37U);
  EXPECT_EQ(rig.heal_and_converge().problem, "client 0: a checksum failed");
}

TEST(Replication, ASlowReaderGetsTheNewestStateNotAQueue) {
  ArenaRig rig{{.rtt = 50ms}, {.drifters = 50}};
  rig.run(1s);
  const auto client = rig.client();
  const detail::ClientCounters& stats = client.stats();
  rig.client().set_congested(true);
  rig.run(50ms);
  const std::uint64_t before = stats.snapshots;
  rig.run(5s);
  rig.client().set_congested(false);
  rig.run(100ms);
  EXPECT_LE(stats.snapshots - before, 2U);
  EXPECT_GT(rig.client().client().world().tick, rig.tick());

  // Where the transport cannot tell, unanswered snapshots do.
  rig.client().freeze(20s);
  rig.run(20s + 100ms);
  EXPECT_LT(stats.snapshots - before, 75U);
  EXPECT_CONVERGES(rig);
}

TEST(Faults, AStillRowIsRightAfterLeavingTheViewAndComingBackUnheard) {
  for (const detail::Direction lost : {detail::Direction::down, detail::Direction::up}) {
    for (const Duration away : {60ms, 400ms, 3000ms}) {
      ArenaRig rig{{.rtt = 100ms}, {.view = View::box}};
      int shown = 0;
      rig.client().on_frame([&](const Shown& frame) {
        shown += static_cast<int>(frame.appeared<Marker>().size());
        shown -= static_cast<int>(frame.vanished<Marker>().size());
      });
      rig.once([](Host& w) { w.spawn(Marker{.value = 1}); });
      rig.run(2s);
      rig.client().tap(
          [&](detail::Direction way, detail::Bytes /*datagram*/) { return way != lost; });
      rig.once([](Host& w) { w.edit<Walker>()[0].row.pos.x = 1000; });
      rig.run(away);
      rig.once([](Host& w) { w.edit<Walker>()[0].row.pos.x = 0; });
      rig.run(away);
      EXPECT_CONVERGES(rig);
      EXPECT_EQ(shown, 1);
    }
  }
}

TEST(Faults, ANewcomerSeesWhatAnOldHandSees) {
  Random random{4};
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    ArenaRig rig{{.seed = seed, .clients = 2, .rtt = 80ms, .loss_percent = 10},
                 {.drifters = 100, .lively = true}};
    rig.play_random_inputs(from_seconds(random.real(0.1, 5)));
    auto newcomer = rig.join();
    rig.run(from_seconds(random.real(0, 0.5)));
    EXPECT_CONVERGES(rig);

    // With the game paused, the two can also be compared with each other.
    rig.once([](Host& w) { w.set_speed(0); });
    rig.run(300ms);
    const auto theirs = rig.client(0).all<Drifter>();
    ASSERT_EQ(newcomer.all<Drifter>().size(), 100U);
    for (const auto [id, owner, drifter] : newcomer.all<Drifter>()) {
      ASSERT_NE(theirs.find(id), nullptr);
      EXPECT_LT(distance(theirs.find(id)->pos, drifter.pos), 0.05);
    }
  }
}

TEST(Replication, AFewChangesAmongManyRowsCostLittleEach) {
  constexpr int rows = 4000;
  constexpr int changes = 200;
  ArenaRig rig;
  rig.once([](Host& w) {
    for (int i = 0; i < rows; ++i) w.spawn(Marker{});
  });
  rig.each_tick([](Host& w) {
    for (int i = 0; i < changes && w.tick() % 3 == 0; ++i)
      ++w.edit<Marker>()[w.random().bits() % rows].row.value;
  });
  rig.run(10s);
  const std::uint64_t before = rig.client().stats().bytes_down;
  rig.run(1s);
  // A bit for each of the rows in between would be 19 alone.
  EXPECT_LT((rig.client().stats().bytes_down - before) * 8 / (20 * changes), 17U);

  // Older baselines need several datagrams.
  rig.set_weather({.rtt = 200ms, .jitter = 30ms, .loss_percent = 20});
  rig.run(10s);
  EXPECT_CONVERGES(rig);
}

TEST(Faults, FiveThousandRowsShareABudgetForTwoHundred) {
  constexpr int rows = 5000;
  constexpr int bytes_per_snapshot = 200 * 10;
  ArenaRig rig{
      {.rtt = 100ms, .loss_percent = 2, .room = {.bytes_per_second = 20 * bytes_per_snapshot}}};
  rig.once([](Host& w) {
    for (int i = 0; i < rows; ++i) w.spawn(Marker{.pos = w.random().point(3000)});
  });
  rig.each_tick([](Host& w) {
    if (w.tick() % 3 != 0) return;
    for (auto [id, owner, marker] : w.edit<Marker>()) {
      marker.pos += w.random().point(20);
      marker.value = w.tick();
    }
  });
  int vanished = 0;
  rig.client().on_frame(
      [&](const Shown& frame) { vanished += static_cast<int>(frame.vanished<Marker>().size()); },
      5);
  rig.play_random_inputs(10s);

  const detail::ClientCounters before = rig.client().stats();
  const auto check_freshness = [&] {
    ASSERT_EQ(rig.client().all<Marker>().size(), std::size_t{rows});
    for (const auto [id, owner, marker] : rig.client().all<Marker>())
      ASSERT_GT(marker.value, rig.tick() - (6 * 60));
  };
  for (int second = 0; second < 5; ++second) {
    rig.run(1s);
    check_freshness();
  }
  const auto client = rig.client();
  const detail::ClientCounters& stats = client.stats();
  EXPECT_LT(stats.bytes_down - before.bytes_down, 5 * 20 * bytes_per_snapshot * 1.05);
  EXPECT_LE(stats.corrections, 2U);  // Its own row is exact in every snapshot.
  EXPECT_NEAR(static_cast<double>(rig.room().stats().backlog_rows), rows - 200, 60);

  // Even an outage that outlasts every baseline takes no row away.
  rig.set_weather({.loss_percent = 100});
  rig.run(3s);
  rig.set_weather({.rtt = 100ms});
  rig.run(12s);
  check_freshness();
  EXPECT_EQ(vanished, 0);
  EXPECT_CONVERGES(rig);
}

}  // namespace
}  // namespace arena
