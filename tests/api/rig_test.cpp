#include <gmock/gmock.h>

#include <tandem/rig.hpp>

#include "outside.hpp"
#include "view.hpp"

namespace fair {
namespace {

using FairRig = Rig<FairServer, Wind>;
static_assert(std::is_same_v<FairRig::Game, Fair>);

TEST(Rig, ConvergesAfterBadWeatherAndReportsIt) {
  FairRig rig{RigOptions{.seed = 3,
                         .clients = 3,
                         .rtt = 80ms,
                         .jitter = 10ms,
                         .loss_percent = 5,
                         .seats = 6,
                         .bots = 1}};
  rig.play_bots(5s);
  rig.set_weather(Weather{.rtt = 200ms,
                          .jitter = 40ms,
                          .loss_percent = 15,
                          .duplicate_percent = 5,
                          .reorder_percent = 5,
                          .bytes_per_second = 20'000,
                          .longest_queue = 200ms});
  rig.client(1).set_weather({.rtt = 400ms});
  rig.play_random_inputs(10s);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;

  const Report report = rig.report();
  EXPECT_TRUE(report.snapshots > 300 && report.checked > 100 && report.mismatches == 0);
  EXPECT_TRUE(report.visible_rows > 4 && report.input_margin_ms > 0 && report.longest_gap_ms > 66);
  EXPECT_GE(report.busiest_bytes_down_s, report.bytes_down_per_client_s);
  EXPECT_GT(report.bytes_up_per_client_s, 0);
  const ClientStats& stats = rig.client().stats();
  EXPECT_TRUE(stats.sessions == 1 && stats.bytes_down > 0 && stats.bytes_up > 0 && stats.loss < 1);
  EXPECT_LE(stats.other_corrections, report.other_corrections);
}

TEST(Rig, TheOutsideMovesItsRowsForEveryone) {
  FairRig rig;
  rig.run(2s);
  EXPECT_LT(rig.all<Kite>()[0].row.pos.y, -25);
  EXPECT_LT(rig.client().all<Kite>()[0].row.pos.y, -25);
  EXPECT_EQ(rig.all<Kite>().size(), 1U);

  rig.arrange([](Host& w) { w.set_speed(0); });
  const Vec before = rig.all<Kite>()[0].row.pos;
  rig.run(2s);
  EXPECT_EQ(Vec{rig.all<Kite>()[0].row.pos}, before);

  Rig<FairServer> windless;
  windless.run(2s);
  EXPECT_EQ(windless.all<Kite>()[0].row.pos.y, 0);
}

TEST(Rig, AnArrangementIsOneTickWithAllOfTheAuthority) {
  FairRig rig{{.clients = 2}};
  rig.run(1s);
  const PlayerId ada = rig.client(0).player();
  const PlayerId bob = rig.client(1).player();
  EXPECT_EQ(rig.client(1).find<Note>(ada), nullptr) << "they are in different teams";

  const Tick before = rig.tick();
  Id stall;
  rig.arrange([&](Host& w) {
    w.set_audience<Note>(Id::of(ada), Audience::everyone);
    w.set_audience<Purse>(Id::of(bob), Audience::nobody);
    w.edit<Visitor>(ada)->pos = {20, 0};
    w.teleport(Id::of(ada));
    stall = w.spawn(ada, Stall{{-300, 0}});
    w.set_owner(stall, bob);
    w.send(Hit{});
    EXPECT_EQ(w.seen<Visitor>(ada).size(), w.edit<Visitor>().size());
    EXPECT_EQ(w.all<Visitor>().nearest({19, 0}, 50)->owner, ada);
    EXPECT_EQ(
        w.all<Visitor>().nearest({19, 0}, 50, [&](auto it) { return it.owner != ada; })->owner,
        bob);
    EXPECT_FALSE(w.all<Visitor>().nearest({19, 0}, 0.5));
    SecretRandom& secret = w.secret_random();
    EXPECT_NE(secret.real(), w.random().real());
  });
  EXPECT_EQ(rig.tick(), before + 1);
  EXPECT_TRUE(rig.run_until([&] { return rig.client(1).find<Note>(ada) != nullptr; }, 1s));
  EXPECT_FALSE(rig.run_until([&] { return rig.client(1).find<Note>(ada) == nullptr; }, 1s));
  EXPECT_EQ(rig.client(1).find<Purse>(bob), nullptr);
  EXPECT_EQ(rig.find<Stall>(bob), rig.find<Stall>(stall));
  EXPECT_EQ(rig.find<Diary>()->bells, 1);

  rig.arrange([&](Host& w) { w.destroy_owned(bob); });
  EXPECT_EQ(rig.all<Stall>().size(), 1U);
  rig.arrange([&](Host& w) { w.destroy_all<Stall, Kite>(); });
  EXPECT_TRUE(rig.all<Stall>().empty() && rig.all<Kite>().empty());
}

TEST(Rig, ExplainsAMiss) {
  FairRig rig{{.rtt = 200ms, .explain = true}};
  rig.run(2s);
  double x = 0;
  rig.client().play([&] { return Input{.move = {maths::sin(x += 0.7), 0}}; });
  rig.run(1s);
  EXPECT_EQ(rig.explanations(), "");
  rig.client().set_weather({.rtt = 600ms});
  rig.run(3s);
  EXPECT_THAT(rig.explanations(), ::testing::HasSubstr("of their Visitor"));
  const Report report = rig.report();
  EXPECT_TRUE(report.corrections > 0 && report.causes.contains("late_input"));
  EXPECT_FALSE(report.other_causes.contains("nondeterminism"));
}

TEST(Rig, AClientDropsFreezesAndLeaves) {
  FairRig rig{{.clients = 0}, {.greeting = "Hello"}};
  RigClient<Fair> ada = rig.join("Ada");
  EXPECT_EQ(ada.status(), ClientStatus::connecting);
  std::string greeted;
  ada.on_frame([&](const Frame<Fair>& frame) {
    for (const Greeting& greeting : frame.events<Greeting>()) greeted += greeting.words.view();
  });
  int ticks = 0;
  rig.after_each_tick([&] { ++ticks; });
  rig.run(1s);
  EXPECT_TRUE(greeted == "Hello" && ticks >= 29 && rig.now() == 1s);

  ada.drop(3s);
  rig.run(2s);
  EXPECT_EQ(ada.status(), ClientStatus::reconnecting);
  rig.run(3s);
  ada.freeze(200ms);
  ada.hold({.move = {1, 0}});
  rig.run(1s);
  const Diary diary = *rig.find<Diary>();
  EXPECT_TRUE(diary.drops == 1 && diary.returns == 1 && diary.stirs > 0 && diary.chunks >= 9);
  ada.leave();
  rig.run(1s);
  EXPECT_TRUE(rig.all<Visitor>().empty());
}

TEST(Rig, SavesOutlastACrashARestartAndTheRig) {
  FairRig rig;
  rig.run(1s);
  auto ada = rig.client();
  rig.arrange([&](Host& w) { w.edit_at<Purse>(ada.player()).coins = 42; });
  rig.run(3s);
  rig.crash();
  rig.run(3s);
  EXPECT_EQ(ada.find<Purse>(ada.player())->coins, 42);
  EXPECT_TRUE(rig.restart());
  EXPECT_EQ(rig.stored<Purse>().at(0).coins, 42);

  const RigSaves saves = rig.saves();
  FairRig later{{.clients = 0, .saves = saves}};
  const auto again = later.rejoin(ada);
  later.run(1s);
  EXPECT_EQ(later.find<Purse>(again.player())->coins, 42);
}

}  // namespace
}  // namespace fair
