#include <algorithm>

#include <tandem/link/detail/link.hpp>
#include <tandem/replica/wire/input_code.hpp>

#include "arena.hpp"

namespace arena {
namespace {

double lead_ms(const detail::ClientCounters& stats) {
  return (stats.input_tick - stats.server_tick) * 1000 / 60;
}
double delay_ms(const detail::ClientCounters& stats) {
  return (stats.server_tick - stats.display_tick) * 1000 / 60;
}

TEST(Clocks, InputRunsJustAheadAndTheDisplayBehind) {
  ArenaRig rig{{.rtt = 150ms}};
  rig.run(5s);
  const auto client = rig.client();
  const detail::ClientCounters& stats = client.stats();
  EXPECT_NEAR(stats.server_tick, static_cast<double>(rig.tick()), 1);
  EXPECT_NEAR(to_ms(stats.rtt), 150, 2);
  EXPECT_NEAR(lead_ms(stats), 75, 10);
  EXPECT_NEAR(delay_ms(stats), 75 + 100, 3);

  rig.set_weather({.rtt = 150ms, .jitter = 50ms});
  rig.run(10s);
  EXPECT_GT(lead_ms(stats), 75 + 20);
  EXPECT_GT(delay_ms(stats), 75 + 130);
}

TEST(Clocks, ASmallChangeOfDelayIsTakenUpByRunningAFewPercentOff) {
  ArenaRig rig{{.rtt = 100ms}};
  rig.run(3s);
  const auto client = rig.client();
  const detail::ClientCounters& stats = client.stats();
  rig.set_weather({.rtt = 180ms});
  for (int i = 0; i < 20; ++i) {
    const double before = stats.input_tick;
    rig.run(1s);
    EXPECT_NEAR(stats.input_tick - before, 60, 4.1);
  }
  EXPECT_EQ(stats.resyncs, 0U);
  EXPECT_NEAR(lead_ms(stats), 90, 15);
}

TEST(Clocks, MissingInputIsRepeatedBrieflyAndLateInputIgnored) {
  ArenaRig rig{{.rtt = 100ms}};
  rig.client().hold({.move = {1, 0}});
  rig.run(2s);
  rig.client().set_weather({.rtt = 4s}, {.rtt = 100ms, .loss_percent = 100});
  rig.run(60ms);
  const double x = rig.walker().pos.x;
  rig.run(5s);
  EXPECT_NEAR(rig.walker().pos.x - x, walking_speed * 0.25, 4);
}

TEST(Clocks, AnOverloadedServerSlowsDownClientsFollowAndItRecovers) {
  ArenaRig rig{{.rtt = 100ms}};
  rig.play_random_inputs(2s);
  const auto client = rig.client();
  const detail::ClientCounters& stats = client.stats();
  rig.set_tick_cost(30ms);
  rig.run(5s);
  const std::uint64_t missing = rig.room().stats().missing_inputs;
  const Tick before = rig.tick();
  rig.run(20s);
  EXPECT_NEAR(rig.room().stats().pace, 0.55, 0.12);
  EXPECT_NEAR(stats.pace, rig.room().stats().pace, 0.1);
  EXPECT_GT(rig.tick() - before, 20 * 28);
  EXPECT_LT(rig.room().stats().missing_inputs - missing, 20U);

  rig.set_tick_cost(1ms);
  rig.run(8s);
  EXPECT_EQ(stats.pace, 1);
  const std::uint64_t corrections = stats.corrections;
  rig.run(5s);
  EXPECT_EQ(stats.corrections, corrections);
}

TEST(Clocks, OneStallOfTheServerIsNotOverload) {
  for (const Duration stall : {200ms, 3000ms}) {
    ArenaRig rig{{.rtt = 100ms}};
    rig.play_random_inputs(2s);
    rig.freeze_server(stall);
    rig.run(stall + 1500ms);
    EXPECT_EQ(rig.room().stats().pace, 1);
    const std::uint64_t corrections = rig.report().corrections;
    rig.run(3s);
    EXPECT_EQ(rig.report().corrections, corrections);
    EXPECT_NEAR(lead_ms(rig.client().stats()), 50, 25);
  }
}

TEST(Faults, AFrozenClientIsBackWithinASecondAtItsOldDelay) {
  for (const Duration freeze : {500ms, 3000ms, 8000ms}) {
    ArenaRig rig{{.rtt = 150ms}};
    rig.client().on_frame([](const Shown& /*frame*/) {});
    rig.run(5s);
    const auto client = rig.client();
    const detail::ClientCounters& stats = client.stats();
    const detail::ClientCounters before = stats;
    rig.client().freeze(freeze);
    rig.client().hold({.move = {1, 0}});
    rig.run(freeze + 1s);
    EXPECT_GT(rig.walker().pos.x, walking_speed * 0.75);
    rig.run(2s);
    EXPECT_NEAR(stats.input_tick - stats.display_tick, before.input_tick - before.display_tick,
                0.5);
    EXPECT_NEAR(stats.server_tick, static_cast<double>(rig.tick()), 1.5);
  }
}

TEST(Faults, CountersWrapUnnoticed) {
  // The limits of the tick in a predicted id, of 32 bits, and of 16 bits of snapshots.
  for (const Tick limit : {Tick{1} << 34, Tick{1} << 32, Tick{3} << 16}) {
    const detail::Counters first{
        .tick = limit - 200, .id = detail::id_value_mask - 3, .sequence = 0xffff - 70};
    ArenaRig rig{{.clients = 2, .rtt = 100ms, .room = {.first = first}}};
    rig.each_tick([](Host& w) {
      if (w.tick() % 60 == 0) w.spawn(Marker{});
    });
    rig.client(1).play(
        [&] { return Input{.move = {0, rig.tick() % 7 < 3 ? 1 : -1}, .fire = true}; });
    for (int i = 0; i < 10; ++i) {
      rig.run(1s);
      ASSERT_TRUE(rig.client(1).send(Leap{1}));
    }
    EXPECT_EQ(rig.all<Marker>().size(), 10U);
    EXPECT_EQ(rig.report().corrections, 0U);
    EXPECT_EQ(rig.client(1).stats().resyncs, 0U);
    EXPECT_CONVERGES(rig);
  }
}

TEST(Faults, ARowThatWasIdleForHalfACountersRangeStillChanges) {
  ArenaRig rig{{.rtt = 100ms}};
  Id id;
  rig.once([&](Host& w) { id = w.spawn(Marker{}); });
  rig.run(32'768 * 50ms - 200ms);
  for (int value = 1; value <= 8; ++value) {
    rig.once([&](Host& w) { w.edit<Marker>(id)->value = value; });
    rig.run(120ms);
    EXPECT_EQ(rig.client().all<Marker>().find(id)->value, value);
  }
  EXPECT_EQ(rig.client().stats().resyncs + rig.report().corrections + rig.report().mismatches, 0U);
}

TEST(Faults, InputFromTheFutureOrAtTenTimesTheRateGainsNothing) {
  ArenaRig rig{{.clients = 2, .rtt = 50ms}};
  rig.client(1).hold({.move = {1, 0}});
  rig.run(1s);

  // Client 0 falls silent, and the test speaks for it.
  struct Injector final : detail::Transport {
    explicit Injector(detail::OpenRigClient<Arena<Predict::owned>::Game> from) : client(from) {}
    void send(detail::Bytes datagram) override { client.inject(datagram); }
    detail::OpenRigClient<Arena<Predict::owned>::Game> client;
  } injector{rig.client(0)};
  rig.client(0).freeze(1h);
  rig.run(100ms);
  detail::Link link{injector, 100, 1000};
  detail::InputTape tape{detail::game_info<Arena<Predict::owned>::Game>()};
  const auto send = [&](detail::InputNumber number) {
    static_cast<detail::HeldInput<Input>*>(tape.record(number))->input.move = Vec{1, 0};
    detail::BitWriter out;
    tape.write(number, number, out);
    link.send(&out, rig.now());
  };
  const auto distances_over_five_seconds = [&](const std::function<void()>& cheat) {
    const Vec start{rig.walker(0).pos.x, rig.walker(1).pos.x};
    for (int i = 0; i < 300; ++i) {
      cheat();
      rig.run(16'667us);
    }
    return Vec{rig.walker(0).pos.x, rig.walker(1).pos.x} - start;
  };

  const Vec far_ahead = distances_over_five_seconds([&] { send(rig.tick() + 20'000); });
  EXPECT_EQ(far_ahead.x, 0);
  EXPECT_NEAR(far_ahead.y, 5 * walking_speed, 2);

  Tick next = rig.tick() + 2;
  const Vec flooded = distances_over_five_seconds([&] {
    for (int i = 0; i < 10; ++i) send(i % 2 == 0 ? next++ : rig.tick() + 1);
  });
  EXPECT_NEAR(flooded.x, 5 * walking_speed, 2);
  EXPECT_NEAR(flooded.y, 5 * walking_speed, 2);
  EXPECT_EQ(rig.client(1).stats().corrections, 0U);
}

}  // namespace
}  // namespace arena
