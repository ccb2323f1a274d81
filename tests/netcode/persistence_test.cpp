// A persistent world on the rig's disk: chunks and players that come and go, crashes and faults.
#include <gtest/gtest.h>

#include <map>

#include <tandem/rig/detail/open_rig.hpp>

namespace orchard {
namespace {
using namespace tandem;

constexpr int side = 32;
using Pos = Vec2<Real<-100'000, 100'000, 16>>;

struct Field {
  std::array<Int<0, 3>, 1300> crops;
  TANDEM_FIELDS(crops)
};
struct Picker {
  Pos pos;
  ChunkWindow<side> window;
  TANDEM_FIELDS(pos, window)
};
struct Basket {
  Int<0, 99> apples;
  TANDEM_FIELDS(apples)
};
struct Apple {
  Pos pos;
  PlayerId thrower;
  TANDEM_FIELDS(pos, thrower)
};
/// Two more layers of an apple: a saved one without a position, and one that is not saved.
struct Pips {
  Int<0, 9> count;
  TANDEM_FIELDS(count)
};
struct Wasp {};
struct Almanac {
  Int<0, 9999> fields_made, starts;
  TANDEM_FIELDS(fields_made, starts)
};

struct Go {
  Pos to;
  TANDEM_FIELDS(to)
};
struct Sow {};
struct Throw {
  Pos to;
  TANDEM_FIELDS(to)
};
struct Input {};

using World = Tables<Table<Field, Cells{side}, Saved::with_chunk>,
                     Table<Picker, Saved::with_player>, Table<Apple, Saved::with_chunk>>;
using Orchard = Game<World, Input, Rules<>, Settings{.tick_rate = 20, .snapshot_rate = 10},
                     Commands<Go, Sow, Throw>>;
using Host =
    Authority<Orchard, Tables<Table<Basket, Saved::with_player>, Table<Pips, Saved::with_chunk>,
                              Table<Wasp>, Table<Almanac, Saved::with_world>>>;

constexpr Id almanac_id = Id::of(0U);
constexpr Vec start{16, 16};
constexpr Vec far_away{5000, -5000};

void open(Host& w, Started /*message*/) {
  Almanac almanac =
      w.find<Almanac>(almanac_id) != nullptr ? *w.find<Almanac>(almanac_id) : Almanac{};
  ++almanac.starts;
  w.put(almanac_id, almanac);
}
void make_field(Host& w, NewChunk made) {
  w.put(Id::of(made.cell), Field{});
  ++w.edit<Almanac>(almanac_id)->fields_made;
}
void join(Host& w, Joined e) {
  if (w.find<Picker>(e.player) != nullptr) return;
  w.spawn(e.player, Picker{start});
  w.put(Id::of(e.player), Basket{5});  // Keyed by its player, with no owner.
}
void go(Picker& picker, Go order, Host& /*w*/) {
  picker.pos = order.to;
  picker.window.follow(picker.pos);
}
void sow(Picker& picker, Sow /*order*/, Host& w) {
  if (Field* field = w.edit<Field>(cell_at(picker.pos, side))) ++field->crops[7];
}
void toss(Host& w, Throw order) {
  --w.edit<Basket>(Id::of(w.sender()))->apples;
  w.spawn(Apple{order.to, w.sender()}, Pips{4}, Wasp{});
}
Interest interest(const Host& w, PlayerId viewer) {
  return w.find<Picker>(viewer)->window.interest();
}

using OrchardServer = Server<Host, Rules<open, make_field, join, go, sow, toss, interest>>;

class Persistence : public testing::Test {
 protected:
  Persistence() { rig.run(1s); }

  template <class Command>
  void order(const Command& command, Duration wait = 500ms) {
    ASSERT_TRUE(me.send(command));
    rig.run(wait);
  }
  void come_back() {
    me = rig.join(me.again());
    rig.run(1s);
    ASSERT_EQ(me.client().status(), ClientStatus::playing);
  }
  /// -1 if that field is not loaded.
  int crop_at(Vec pos = start) {
    const Field* field = rig.all<Field>().find(cell_at(pos, side));
    return field != nullptr ? field->crops[7].value() : -1;
  }
  int my_apples() { return rig.all<Basket>().find(Id::of(me.player()))->apples; }
  const Almanac& almanac() { return *rig.all<Almanac>().find(almanac_id); }
  detail::StoreStats store() { return rig.room().store_stats(); }

  detail::OpenRig<OrchardServer> rig{{.rtt = 40ms}};
  detail::OpenRigClient<Orchard> me = rig.client();
};

TEST_F(Persistence, AChunkIsPutAwayAfterAGraceAndComesBackWithItsRows) {
  EXPECT_EQ(rig.all<Field>().size(), 9U);
  order(Sow{});
  order(Throw{start});
  const Id apple = rig.all<Apple>()[0].id;

  order(Go{far_away}, 4s);
  EXPECT_EQ(rig.all<Field>().size(), 18U);
  rig.run(3s);
  EXPECT_EQ(crop_at(), -1);
  EXPECT_EQ(store().loaded_chunks, 9U);
  EXPECT_EQ(rig.all<Apple>().size() + rig.all<Pips>().size() + rig.all<Wasp>().size(), 0U);

  order(Go{start});
  EXPECT_EQ(crop_at(), 1);
  EXPECT_EQ(almanac().fields_made, 18);
  ASSERT_NE(me.all<Apple>().find(apple), nullptr);
  EXPECT_FALSE(me.all<Apple>().find(apple)->thrower);
  EXPECT_EQ(rig.all<Pips>().find(apple)->count, 4);
  EXPECT_TRUE(rig.all<Wasp>().empty());
  EXPECT_EQ(rig.heal_and_converge().problem, "");
}

TEST_F(Persistence, PacingAlongABorderLoadsAndSendsNothing) {
  int comings_and_goings = 0;
  me.on_frame([&](const Frame<Orchard>& frame) {
    comings_and_goings +=
        static_cast<int>(frame.appeared<Field>().size() + frame.vanished<Field>().size());
  });
  rig.run(1s);
  comings_and_goings = 0;
  for (int i = 0; i < 10; ++i) {
    order(Go{Vec{side + 3, side + 3}}, 8s);
    order(Go{Vec{side - 3, side - 3}}, 8s);
  }
  EXPECT_EQ(store().chunk_loads, 9U);
  EXPECT_EQ(comings_and_goings, 0);

  order(Go{Vec{side + 5, 16}}, 8s);
  EXPECT_EQ(store().chunk_loads, 12U);
  EXPECT_EQ(comings_and_goings, 6);
}

TEST_F(Persistence, ALoadSeesASaveThatIsStillOnItsWay) {
  order(Go{far_away});
  order(Go{start}, 2s);
  rig.disk().save_time = 60s;
  order(Throw{start}, 2s);  // This save holds up the disk, and the next change waits behind it.
  order(Sow{});
  order(Go{far_away}, 8s);
  ASSERT_EQ(crop_at(), -1);
  order(Go{start});
  EXPECT_EQ(crop_at(), 1);
}

TEST_F(Persistence, ARowThatLandsInAChunkThatIsNotLoadedIsKept) {
  rig.disk().failing_loads = true;
  order(Throw{far_away}, 2s);
  rig.crash();
  rig.disk().failing_loads = false;
  come_back();
  EXPECT_EQ(my_apples(), 4);
  EXPECT_EQ(rig.all<Apple>().size(), 1U);

  rig.run(10s);
  EXPECT_TRUE(rig.all<Apple>().empty());
  EXPECT_EQ(rig.stored<Apple>().size(), 1U);
  order(Go{far_away});
  EXPECT_EQ(me.all<Apple>().size(), 1U);
  EXPECT_EQ(rig.all<Pips>().size(), 1U);
}

TEST_F(Persistence, APlayersRowsLeaveWithThemAndComeBackUnderAnotherNumber) {
  order(Throw{start});
  order(Go{far_away});
  const PlayerId before = me.player();
  me.leave();
  rig.run(200ms);
  EXPECT_EQ(rig.all<Picker>().size() + rig.all<Basket>().size(), 0U);

  come_back();
  EXPECT_NE(me.player(), before);
  EXPECT_EQ(my_apples(), 4);
  EXPECT_EQ(Vec{me.all<Picker>().find(me.player())->pos}, far_away);

  me = rig.join();
  rig.run(1s);
  EXPECT_EQ(my_apples(), 5) << "a stranger starts afresh";
}

TEST_F(Persistence, ASecondLoginTakesOverFromTheFirst) {
  order(Throw{start});
  const auto first = me;
  const auto second = rig.join(first.again());
  come_back();
  EXPECT_EQ(first.client().ending(), Ending::dismissed);
  EXPECT_EQ(second.client().ending(), Ending::dismissed);
  EXPECT_EQ(rig.all<Picker>().size(), 1U);
  EXPECT_EQ(my_apples(), 4);

  rig.client(0).leave();
  rig.run(1s);
  EXPECT_EQ(me.client().status(), ClientStatus::playing) << "a late close evicts nobody";
}

TEST_F(Persistence, ComingBackInTheTickOfLeavingLosesAndDoublesNothing) {
  rig.set_weather({});
  for (int i = 0; i < 25; ++i) {
    order(Throw{start}, 230ms);
    me.leave();
    come_back();
    ASSERT_EQ(rig.all<Picker>().size(), 1U);
    ASSERT_EQ(my_apples(), std::max(4 - i, 0));
  }
  ASSERT_TRUE(rig.restart());
  EXPECT_EQ(rig.stored<Picker>().size(), 1U);
}

TEST_F(Persistence, ACrashLosesUnderTwoSecondsAndReusesNoId) {
  order(Throw{start}, 2s);
  const Id apple = rig.all<Apple>()[0].id;
  order(Go{far_away}, 2s);
  rig.crash();
  come_back();
  EXPECT_EQ(almanac().starts, 2);
  order(Throw{far_away});
  EXPECT_GT(rig.all<Apple>()[0].id, apple);
  EXPECT_EQ(my_apples(), 3);
}

TEST_F(Persistence, AShutdownLosesNothing) {
  rig.disk().save_time = 3s;
  order(Sow{}, 1s);
  ASSERT_TRUE(me.send(Sow{}));
  while (crop_at() < 2) rig.run(10ms);
  ASSERT_TRUE(rig.restart());
  come_back();
  EXPECT_EQ(crop_at(), 2);
}

TEST_F(Persistence, AWorldInWhichNothingChangesWritesNothing) {
  rig.run(2s);
  const std::uint64_t saves = store().saves;
  rig.run(30s);
  EXPECT_EQ(store().saves, saves);
}

TEST_F(Persistence, AFailingDiskKeepsTheGameRunningAndCatchesUp) {
  rig.disk().failing_saves = true;
  order(Sow{});
  order(Go{far_away}, 10s);
  order(Sow{}, 2s);
  EXPECT_EQ(store().problem, "the disk is failing");
  EXPECT_GT(store().unsaved_records, 9U);
  EXPECT_FALSE(rig.room().flush());

  rig.disk().failing_saves = false;
  rig.run(3s);
  EXPECT_EQ(store().problem, "");
  EXPECT_EQ(store().unsaved_records, 0U);
  rig.crash();
  come_back();
  EXPECT_EQ(crop_at(far_away), 1);
  order(Go{start});
  EXPECT_EQ(crop_at(), 1);
}

TEST_F(Persistence, AChunkThatCannotBeReadIsNeverMadeAgain) {
  order(Sow{});
  order(Go{far_away}, 8s);
  ASSERT_TRUE(rig.disk().damage({0, 0}));
  order(Go{start}, 20s);
  EXPECT_EQ(crop_at(), -1);
  EXPECT_EQ(rig.all<Field>().size(), 8U);
  EXPECT_EQ(almanac().fields_made, 18);
  EXPECT_NE(store().problem.find("chunk/0,0"), std::string::npos) << store().problem;

  ASSERT_TRUE(rig.disk().damage({0, 0}));
  rig.run(6s);
  EXPECT_EQ(crop_at(), 1);
  EXPECT_EQ(store().problem, "");
}

TEST_F(Persistence, APlayerWhoCannotBeReadIsRefusedAndNotStartedAfresh) {
  order(Throw{start});
  ASSERT_TRUE(rig.restart());
  rig.disk().failing_loads = true;
  const auto refused = rig.join(me.again());
  rig.run(1s);
  EXPECT_EQ(refused.client().ending(), Ending::refused);

  rig.disk().failing_loads = false;
  rig.run(6s);
  come_back();
  EXPECT_EQ(my_apples(), 4);
}

TEST(Grace, WithNoneAChunkStaysForAsLongAsItIsWanted) {
  detail::OpenRig<Server<Host, OrchardServer::ServerRules, Seats{}, Saves{.grace_seconds = 0}>> rig;
  rig.run(5s);
  EXPECT_EQ(rig.room().store_stats().chunk_unloads, 0U);
  rig.client().send(Go{far_away});
  rig.run(2s);
  EXPECT_EQ(rig.room().store_stats().chunk_unloads, 9U);
}

TEST(Identity, ALoginServiceDecidesWhoPlays) {
  const auto identify = [](const detail::Credentials& shown) {
    return shown.login == "signed" ? detail::Identity{.key = "login:ada"}
                                   : detail::Identity{.refusal = "Log in."};
  };
  detail::OpenRig<OrchardServer> rig{{.room = {.identify = identify}}};
  const auto first = rig.join({.login = "signed"});
  rig.run(1s);
  EXPECT_EQ(rig.client(0).client().ending_text(), "Log in.");
  EXPECT_EQ(first.client().status(), ClientStatus::playing);

  const auto second = rig.join({.login = "signed"});
  rig.run(1s);
  EXPECT_EQ(second.player(), first.player());
  EXPECT_EQ(rig.all<Picker>().size(), 1U);
}

}  // namespace
}  // namespace orchard
