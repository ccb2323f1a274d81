#include <algorithm>
#include <string>
#include <vector>

#include "arena.hpp"

namespace arena {
namespace {

using OwnArena = Arena<Predict::owned>;

std::vector<std::string> told;
void dropped(Host& w, Dropped e) {
  told.emplace_back(w.players().find(e.player)->away ? "dropped" : "dropped, but not away");
}
void returned(Host& w, Returned e) {
  told.emplace_back(w.players().find(e.player)->away ? "returned, but away" : "returned");
}
void joined(Host& w, Joined e) {
  told.emplace_back("joined");
  OwnArena::join(w, e);
}
void left(Host& w, Left e) {
  told.emplace_back("left");
  OwnArena::leave(w, e);
}
using Told = std::vector<std::string>;

struct ToldRig
    : detail::OpenRig<
          Server<Host, tandem::Rules<joined, left, dropped, returned, OwnArena::answer>>> {
  explicit ToldRig(const detail::OpenRigOptions& options) : OpenRig(options) { told.clear(); }
  Walker walker() { return all<Walker>()[0].row; }
  ClientStatus status(std::size_t index = 0) { return client(index).client().status(); }
};

/// The longest that the first client goes without a newer snapshot, or the room without its input.
template <class AnyRig>
Duration longest_interruption(AnyRig& rig, Duration length) {
  Duration longest{};
  detail::Time shown = rig.now();
  detail::Time heard = rig.now();
  for (const detail::Time end = rig.now() + length; rig.now() < end;) {
    const Tick snapshot = rig.client().stats().newest_snapshot;
    const double x = rig.walker().pos.x;
    rig.run(20ms);
    if (rig.client().stats().newest_snapshot > snapshot) shown = rig.now();
    if (rig.walker().pos.x != x) heard = rig.now();
    longest = std::max(longest, rig.now() - std::min(shown, heard));
  }
  return longest;
}

bool on_datagrams(const detail::OpenRigClient<OwnArena::Game>& client) {
  return client.client().transport() != nullptr && !client.client().transport()->is_stream();
}

TEST(Continuity, ALateWelcomeDoesNotTakeAClientBackToASessionThatItHasLeft) {
  ArenaRig rig{{.rtt = 40ms}};
  detail::Buffer welcome;
  rig.client().tap([&welcome](detail::Direction way, detail::Bytes datagram) {
    if (way == detail::Direction::down && welcome.empty())
      welcome.assign(datagram.begin(), datagram.end());
    return true;
  });
  rig.client().reconnect_by_itself();
  rig.run(1s);
  rig.crash();
  rig.run(1s);
  ASSERT_EQ(rig.client().client().stats().sessions, 2);

  rig.freeze_server(2s);
  rig.run(1s);
  rig.client().receive(welcome);
  EXPECT_EQ(rig.client().client().stats().sessions, 2);
  rig.run(3s);
  EXPECT_EQ(rig.client().client().status(), ClientStatus::playing);
}

TEST(Continuity, WhatEndedAsTheLastPlayerLeftIsNoNewsToTheNext) {
  // Between two snapshots, at least once.
  for (int ticks = 0; ticks < 3; ++ticks) {
    ArenaRig rig{{.clients = 1}};
    rig.each_tick([](Host& w) {
      for (const auto& marker : w.all<Marker>()) w.destroy(marker.id);
      w.spawn(Marker{});
    });
    rig.run(1s + (ticks * 17ms));
    rig.client().leave();
    rig.run(10s);
    const auto next = rig.join({});
    rig.run(1s);
    EXPECT_EQ(next.client().status(), ClientStatus::playing) << next.client().ending_text();
  }
}

TEST(Continuity, AClientComesBackToARoomThatHasItsOwnSnapshotRate) {
  ArenaRig rig{{.rtt = 40ms, .room = {.snapshot_rate = 10}}};
  rig.run(1s);
  rig.client().drop(1s);
  rig.run(3s);
  EXPECT_EQ(rig.client().client().status(), ClientStatus::playing);
}

TEST(Drop, HoldsTheSeatTellsTheGameAndResumes) {
  ToldRig rig{{.rtt = 100ms, .room = {.seats = 1}}};
  rig.client().hold({.move = {1, 0}});
  rig.run(2s);
  const Id avatar = rig.all<Walker>()[0].id;
  rig.client().drop(25s);
  rig.run(20ms);
  const double x = rig.walker().pos.x;
  const auto stranger = rig.join();
  rig.run(24s);
  EXPECT_EQ(rig.status(), ClientStatus::reconnecting);
  EXPECT_EQ(told, (Told{"joined", "dropped"}));
  EXPECT_EQ(rig.walker().pos.x, x);
  EXPECT_EQ(rig.room().stats().away, 1);
  EXPECT_EQ(stranger.client().ending(), Ending::full);

  rig.run(2s);
  EXPECT_EQ(rig.status(), ClientStatus::playing);
  EXPECT_EQ(told, (Told{"joined", "dropped", "returned"}));
  EXPECT_EQ(rig.all<Walker>()[0].id, avatar);
  EXPECT_GT(rig.walker().pos.x, x + 30);
  EXPECT_EQ(rig.client().stats().sessions, 1);
  EXPECT_CONVERGES(rig);
}

TEST(Drop, BecomesALeaveWhenTheHoldRunsOutAndTheClientThenJoinsAnew) {
  ToldRig rig{{.rtt = 100ms}};
  rig.run(1s);
  rig.client().drop(40s);
  rig.run(29s);
  EXPECT_EQ(told, (Told{"joined", "dropped"}));
  rig.run(2s);
  EXPECT_EQ(told, (Told{"joined", "dropped", "left"}));
  EXPECT_EQ(rig.room().occupancy(), 0U);
  rig.run(10s);
  EXPECT_EQ(told, (Told{"joined", "dropped", "left", "joined"}));
  EXPECT_EQ(rig.client().stats().sessions, 2);
  EXPECT_CONVERGES(rig);
}

TEST(Drop, OfOneWhoNeverGotTheirWelcomeHoldsNothing) {
  ToldRig rig{{.rtt = 100ms}};
  rig.client().tap(
      [](detail::Direction way, detail::Bytes) { return way == detail::Direction::up; });
  rig.run(1s);
  rig.client().drop(1h);
  rig.run(100ms);
  EXPECT_EQ(told, (Told{"joined", "left"}));
}

TEST(Drop, AClientGivesUpInTheEnd) {
  ToldRig rig{{.clients = 0}};
  auto client = rig.join({.timeout = 20s});
  rig.run(1s);
  client.drop(1h);
  rig.run(19s);
  EXPECT_EQ(rig.status(), ClientStatus::reconnecting);
  rig.run(2s);
  EXPECT_EQ(client.client().ending(), Ending::timed_out);
}

TEST(Drop, CommandsAndEventsAroundEveryKindHappenOnceAndInOrder) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    ArenaRig rig{{.seed = seed, .rtt = 120ms, .jitter = 30ms, .loss_percent = 10}};
    auto client = rig.client();
    int answered = 0;
    client.on_frame([&](const Shown& frame) {
      for (const Note& note : frame.events<Note>()) EXPECT_EQ(note.number, answered++);
    });
    client.reconnect_by_itself();
    rig.run(2s);
    const double start = rig.walker().pos.y;
    Random random{seed};
    int notes = 0;
    int leaps = 0;
    for (int step = 0; step < 400; ++step) {
      notes += client.send(Note{notes}) ? 1 : 0;
      leaps += client.send(Leap{1}) ? 1 : 0;
      if (random.chance(0.02)) client.drop(from_seconds(random.real(0, 2)));
      if (random.chance(0.02)) client.change_network();
      if (random.chance(0.05) && client.client().status() == ClientStatus::playing)
        client.open_datagrams();
      if (random.chance(0.05)) client.block_datagrams(random.chance(0.5));
      rig.run(from_seconds(random.real(0, 0.15)));
    }
    rig.run(8s);
    EXPECT_GT(notes, 300);
    EXPECT_EQ(answered, notes) << seed;
    EXPECT_EQ(rig.walker().pos.y, start + leaps) << seed;
    EXPECT_EQ(client.stats().sessions, 1) << seed;
    EXPECT_EQ(rig.all<Walker>().size(), 1U) << seed;
    EXPECT_CONVERGES(rig);
  }
}

TEST(Drop, ACommandThatWaitsForItsTickOutlastsARefresh) {
  ToldRig rig{{.rtt = 400ms}};
  rig.run(3s);
  const double y = rig.walker().pos.y;
  // Stamped for a slow link, it arrives early over a fast one.
  rig.set_weather({});
  rig.client().send(Leap{7});
  rig.run(40ms);
  rig.client().drop(1h);
  auto again = rig.join(rig.client().again());
  rig.run(40ms);
  ASSERT_EQ(rig.status(1), ClientStatus::playing);
  ASSERT_EQ(rig.walker().pos.y, y);
  again.send(Leap{1});
  rig.run(2s);
  EXPECT_EQ(rig.walker().pos.y, y + 8);
  EXPECT_EQ(again.all<Walker>()[0].row.pos.y, y + 8);
}

TEST(Drop, OneWhoseSeatWasTakenMeanwhileDoesNotTakeItBack) {
  ToldRig rig{{.rtt = 100ms}};
  rig.run(1s);
  rig.client().drop(3s);
  rig.join(rig.client().again());
  rig.run(5s);
  EXPECT_EQ(rig.client(0).client().ending(), Ending::dismissed);
  EXPECT_EQ(rig.status(1), ClientStatus::playing);
  EXPECT_EQ(told, (Told{"joined", "dropped", "returned"}));
}

TEST(Drop, TooManyEventsCostTheSessionButNotTheSeat) {
  ArenaRig rig{{.rtt = 100ms}};
  rig.client().reconnect_by_itself();
  rig.run(1s);
  const Id avatar = rig.all<Walker>()[0].id;
  rig.client().freeze(2min);
  rig.run(6s);
  rig.each_tick([](Host& w) { w.tell_all(Note{.text = std::string(3000, 'x')}); });
  rig.run(5s);
  rig.each_tick(nullptr);
  rig.run(2min);
  EXPECT_EQ(rig.client().stats().sessions, 2);
  ASSERT_EQ(rig.all<Walker>().size(), 1U);
  EXPECT_EQ(rig.all<Walker>()[0].id, avatar);
  EXPECT_CONVERGES(rig);
}

TEST(Drop, ASessionThatIsTooOldToResumeBeginsAgainInTheSameSeat) {
  ToldRig rig{{.rtt = 100ms, .room = {.timeout = 1h}}};
  rig.client().reconnect_by_itself();
  rig.run(1s);
  rig.client().freeze(40min);
  rig.run(40min + 2s);
  EXPECT_EQ(told, (Told{"joined", "dropped", "returned"}));
  EXPECT_EQ(rig.client().stats().sessions, 2);
  EXPECT_CONVERGES(rig);
}

TEST(Drop, ClientsComeBackAfterARestart) {
  ToldRig rig{{.clients = 2, .rtt = 100ms, .loss_percent = 10}};
  for (const std::size_t i : {0, 1}) rig.client(i).reconnect_by_itself();
  rig.play_random_inputs(2s);
  rig.room().adjourn("Back in a minute.");
  rig.client().set_weather({.rtt = 1s});
  rig.run(100ms);
  EXPECT_EQ(rig.status(), ClientStatus::reconnecting);
  EXPECT_EQ(rig.client().client().ending_text(), "Back in a minute.");
  EXPECT_FALSE(rig.client().send(Leap{1}));
  rig.restart();
  rig.run(5s);
  EXPECT_EQ(rig.all<Walker>().size(), 2U);
  EXPECT_EQ(rig.client().stats().sessions, 2);
  EXPECT_EQ(rig.client().client().ending_text(), "");
  EXPECT_CONVERGES(rig);
}

TEST(Faults, ATabThatIsFrozenForMinutesWithAKeyHeldKeepsItsSeat) {
  for (const Duration hidden : {1min, 6min}) {
    ToldRig rig{{.rtt = 100ms}};
    int sent_to_it = 0;
    rig.client().on_frame([](const Shown& /*frame*/) {});
    rig.client().hold({.move = {1, 0}});
    rig.run(2s);
    rig.client().freeze(hidden);
    rig.run(6s);
    const double x = rig.walker().pos.x;
    rig.client().tap([&](detail::Direction way, detail::Bytes) {
      return (sent_to_it += way == detail::Direction::down) >= 0;
    });
    rig.run(hidden - 6s - 1ms);
    EXPECT_EQ(rig.walker().pos.x, x);
    EXPECT_EQ(sent_to_it, 0);

    rig.run(1s);
    EXPECT_NEAR(rig.client().stats().newest_snapshot, rig.tick(), 6);
    EXPECT_NEAR(rig.client().stats().display_tick, rig.tick(), 15);
    EXPECT_GT(rig.walker().pos.x, x + 30);
    EXPECT_EQ(told, (Told{"joined", "dropped", "returned"}));
    EXPECT_CONVERGES(rig);
  }
}

TEST(Routes, PlayMovesToDatagramsAndBackUnnoticed) {
  ToldRig rig{{.rtt = 80ms}};
  auto client = rig.client();
  client.hold({.move = {1, 0}});
  rig.run(2s);
  client.open_datagrams();
  EXPECT_LE(longest_interruption(rig, 2s), 60ms);
  EXPECT_TRUE(on_datagrams(client));
  EXPECT_EQ(client.stats().corrections, 0U);

  client.block_datagrams(true);
  EXPECT_LT(longest_interruption(rig, 3s), 500ms);
  EXPECT_FALSE(on_datagrams(client));

  client.block_datagrams(false);
  EXPECT_LE(longest_interruption(rig, 2s), 60ms);
  EXPECT_TRUE(on_datagrams(client));
  EXPECT_EQ(told, Told{"joined"});
  EXPECT_CONVERGES(rig);
}

TEST(Routes, AChangeOfNetworkTakesUnderASecond) {
  for (const bool datagrams : {false, true}) {
    ToldRig rig{{.rtt = 80ms}};
    rig.client().hold({.move = {1, 0}});
    rig.run(1s);
    if (datagrams) rig.client().open_datagrams();
    rig.run(1s);
    rig.client().change_network();
    EXPECT_LT(longest_interruption(rig, 3s), 800ms);
    EXPECT_EQ(told, Told{"joined"});
  }
}

TEST(Routes, OrdinaryLossDoesNotDriveAClientOffDatagrams) {
  ToldRig rig{{.rtt = 80ms, .jitter = 10ms, .loss_percent = 5}};
  rig.run(2s);
  rig.client().open_datagrams();
  rig.run(2s);
  for (int i = 0; i < 3000; ++i) {
    rig.run(100ms);
    ASSERT_TRUE(on_datagrams(rig.client())) << i;
  }
}

TEST(Routes, ACommandInAPausedGameDoesNotWaitForBlockedDatagrams) {
  ArenaRig rig{{.rtt = 80ms}};
  rig.run(1s);
  rig.client().open_datagrams();
  rig.once([](Host& w) { w.set_speed(0); });
  rig.run(6s);
  const double y = rig.walker().pos.y;
  rig.client().send(Leap{1});
  rig.run(2s);
  ASSERT_TRUE(on_datagrams(rig.client()));
  rig.client().block_datagrams(true);
  rig.client().send(Leap{1});
  rig.run(600ms);
  EXPECT_EQ(rig.walker().pos.y, y + 2);
}

TEST(Routes, LeavingIsHeardEvenIfDatagramsAreLost) {
  ToldRig rig{{.rtt = 80ms}};
  rig.run(1s);
  rig.client().open_datagrams();
  rig.run(1s);
  rig.client().block_datagrams(true);
  rig.client().client().leave();
  rig.run(100ms);
  EXPECT_EQ(told, (Told{"joined", "left"}));
}

}  // namespace
}  // namespace arena
