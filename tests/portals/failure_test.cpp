// Portals, worlds and rooms while servers and the database fail.
#include "isles.hpp"

namespace isles {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each game has a server, and the last has them all, to take over.
struct Network : Isles {
  explicit Network(std::uint64_t seed = 1) : Isles(seed) {
    for (const detail::RigGame& game : {isle("north"), isle("south"), arena()}) add_server({game});
    run(100ms);
    add_server({isle("north"), isle("south")});
    run(1s);
  }

  detail::RigServer& first_with(const std::string& game) {
    return servers()[game == "north" ? 0 : game == "south" ? 1 : 2];
  }
  detail::RigServer& spare() { return servers().back(); }
  int running(const std::string& game, const std::string& code = "") {
    return static_cast<int>(std::ranges::count_if(
        servers(), [&](detail::RigServer& each) { return each.room(game, code) != nullptr; }));
  }
};

enum class Fault {
  source_dies,
  source_pauses,
  source_cut_off,
  target_dies,
  target_pauses,
  target_cut_off,
  database_blinks,
  database_restarts,
  player_reloads
};

/// It names the test.
void PrintTo(Fault fault, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  constexpr std::array names{"source dies",     "source pauses",     "source cut off",
                             "target dies",     "target pauses",     "target cut off",
                             "database blinks", "database restarts", "player reloads"};
  *out << names.at(static_cast<std::size_t>(fault));
}

struct Handoffs : testing::TestWithParam<std::tuple<std::pair<std::string, std::string>, Fault>> {
  /// Strikes after that many events. False if the crossing was over and saved by then.
  static bool cross(int events) {
    const auto& [route, fault] = GetParam();
    const auto& [from, to] = route;
    Network rig;
    detail::RigPlayer& ada = rig.settler("north", rig.first_with("north"));
    EXPECT_TRUE(from == "north" || rig.travel(ada, from));
    rig.after_database_work = [&] { EXPECT_THAT(rig.stored_coins(), ElementsAre(1, 2, 3)); };

    // A slow source: coins go into the chest before the portal, and while it is being asked.
    rig.database_time = 60ms;
    ada.send<Isle>(Stow{});
    ada.send<Isle>(Go{to});
    const detail::Time began = rig.now();
    std::optional<detail::Time> arrived;
    bool stowed_again = false;
    for (int i = 0; i < events; ++i, rig.step()) {
      if (rig.now() > began + 50ms && !std::exchange(stowed_again, true)) ada.send<Isle>(Stow{});
      if (!arrived && ada.game() == to && ada.playing()) arrived = rig.now();
      if (arrived && rig.now() > *arrived + 1100ms) return false;
    }
    strike(rig, fault, rig.first_with(from), rig.first_with(to), ada);
    rig.database_time = 8ms;
    expect_recovery(rig, ada);
    return true;
  }

  static void strike(Network& rig, Fault fault, detail::RigServer& source,
                     detail::RigServer& target, detail::RigPlayer& ada) {
    using enum Fault;
    detail::RigServer& server = fault <= source_cut_off ? source : target;
    if (fault == source_dies || fault == target_dies) server.crash();
    if (fault == source_pauses || fault == target_pauses) server.pause(11s);
    server.cut_off = fault == source_cut_off || fault == target_cut_off;
    rig.database_away = fault == database_blinks || fault == database_restarts;
    if (fault == player_reloads) ada.reload();
    rig.run(fault == database_blinks || fault == player_reloads ? 100ms : 11s);
    rig.database_away = server.cut_off = false;
    server.start();
  }

  static void expect_recovery(Network& rig, detail::RigPlayer& ada) {
    rig.run(5s);
    ASSERT_TRUE(rig.run_until([&] { return Isles::purse_of(ada) != nullptr; }));
    EXPECT_EQ(rig.seats_taken(), 1);
    EXPECT_EQ(rig.running("north") + rig.running("south"), 2);
    // All that is in no chest is in her hands, once she is in a world.
    if (ada.game() == "arena") {
      ada.reload();
      ASSERT_TRUE(rig.comes_to(ada, "north"));
    }
    std::size_t coins = Isles::purse_of(ada)->coins.size();
    for (detail::RigServer& server : rig.servers()) {
      for (const detail::Room* room : server.rooms()) {
        for (const auto [id, owner, chest] :
             Rows<const Chest>{room->world().tables[Isle::table_of<Chest>()]})
          coins += chest.coins.size();
      }
    }
    EXPECT_EQ(coins, 3U);
    EXPECT_EQ(Isles::purse_of(ada)->charms, 3);
  }
};

INSTANTIATE_TEST_SUITE_P(
    Every, Handoffs,
    testing::Combine(testing::Values(std::pair{"north", "south"}, std::pair{"north", "arena"},
                                     std::pair{"arena", "south"}),
                     testing::Values(Fault::source_dies, Fault::source_pauses,
                                     Fault::source_cut_off, Fault::target_dies,
                                     Fault::target_pauses, Fault::target_cut_off,
                                     Fault::database_blinks, Fault::database_restarts,
                                     Fault::player_reloads)));

TEST_P(Handoffs, LeaveOnePlayerAndAllTheirCoinsAtWhicheverStepAPartyFails) {
  int events = 0;
  for (bool struck = true; struck && !HasFailure(); ++events) {
    SCOPED_TRACE(events);
    struck = cross(events);
  }
  EXPECT_GT(events, 50);
}

TEST(Worlds, ADeadServersWorldAndPlayersAreOnAnotherWithin15Seconds) {
  Network rig;
  detail::RigPlayer& ada = rig.settler("north", rig.first_with("north"));
  rig.first_with("north").crash();
  ASSERT_TRUE(rig.run_until([&] { return ada.client().stats().sessions == 2; }, 15s));
  rig.run(1s);
  EXPECT_EQ(Isles::purse_of(ada)->coins.size(), 3U);
  EXPECT_EQ(rig.spare().room("north")->stats().humans, 1);
}

TEST(Worlds, AServerThatWasPausedCannotWriteWhatItHadWhenItWakes) {
  Network rig;
  detail::RigServer& sleeper = rig.first_with("north");
  detail::RigPlayer& ada = rig.settler("north", sleeper);
  ada.send<Isle>(Mint{{99}});
  ASSERT_TRUE(rig.run_until([&] { return Isles::purse_of(ada)->coins.size() == 4; }));
  ASSERT_THAT(rig.stored_coins(), ElementsAre(1, 2, 3));
  sleeper.pause(20s);
  rig.run(30s);
  EXPECT_THAT(rig.stored_coins(), ElementsAre(1, 2, 3));
  EXPECT_EQ(sleeper.room("north"), nullptr);
  EXPECT_EQ(sleeper.station().stats().worlds_lost, 1U);
  EXPECT_EQ(sleeper.station().stats().servers, 4U) << "it is in the network again";
}

TEST(Worlds, OneThatIsCutOffPausesBeforeAnotherTakesIt) {
  Network rig;
  rig.settler("north", rig.first_with("north"));
  rig.first_with("north").cut_off = true;
  ASSERT_TRUE(rig.run_until([&] { return rig.running("north") == 0; }, 6s));
  const detail::Time paused = rig.now();
  ASSERT_TRUE(rig.run_until([&] { return rig.running("north") == 1; }));
  EXPECT_GT(rig.now() - paused, 2s);
}

TEST(Worlds, DrainingHandsOneOverAtOnceAndLosesNothing) {
  Network rig;
  detail::RigPlayer& ada = rig.settler("north", rig.first_with("north"));
  ada.send<Isle>(Mint{{4}});
  ASSERT_TRUE(rig.run_until([&] { return Isles::purse_of(ada)->coins.size() == 4; }));
  rig.first_with("north").station().drain();
  ASSERT_TRUE(rig.run_until([&] { return rig.spare().room("north") != nullptr; }, 200ms));
  EXPECT_THAT(rig.stored_coins(), ElementsAre(1, 2, 3, 4));
}

TEST(Database, WhileItIsAwayMatchesGoOnPortalsAreClosedAndWorldsPauseAndThenAllRecover) {
  Network rig;
  detail::RigPlayer& ada = rig.settler("north", rig.first_with("north"));
  detail::RigPlayer& bob = rig.settler("north", rig.first_with("north"), 10, 1);
  ASSERT_TRUE(rig.travel(bob, "arena"));
  rig.database_away = true;
  ada.send<Isle>(Mint{{4}});
  rig.run(1min);
  bob.send<Arena>(Go{"north"});
  detail::RigPlayer& newcomer = rig.join("arena", rig.first_with("arena"));
  rig.run(1s);
  EXPECT_EQ(Isles::purse_of(bob)->barrier, Barrier::closed);
  EXPECT_TRUE(newcomer.playing());
  EXPECT_THAT(ada.client().ending_text(), HasSubstr("The world is paused"));

  rig.database_away = false;
  rig.run(8s);
  ASSERT_TRUE(ada.playing());
  EXPECT_NE(rig.first_with("north").room("north"), nullptr) << "no server took another for dead";
  EXPECT_EQ(Isles::purse_of(ada)->coins.size(), 4U) << "what was played before the pause is saved";
  EXPECT_TRUE(rig.travel(bob, "north"));
}

TEST(Database, AnEntryWhoseAnswerIsLostAtAnyStepStillEndsTheSeatInAMatchOnTheSameServer) {
  for (int events = 0; events < 20; ++events) {
    SCOPED_TRACE(events);
    Isles rig;
    detail::RigServer& server = rig.add_server({isle("north"), arena()});
    detail::RigPlayer& ada = rig.settler("north", server);
    ASSERT_TRUE(rig.travel(ada, "arena"));
    ada.reloads_by_itself = false;
    rig.join("north", server, {.resume = detail::Resume{ada.client().resume_token()}});
    for (int i = 0; i < events; ++i) rig.step();
    server.cut_off = true;
    rig.run(20ms);
    server.cut_off = false;
    rig.run(3s);
    EXPECT_EQ(rig.seats_taken(), 1);
  }
}

TEST(Database, AnEntryThatWaitedTooLongDoesNotTakeThePlayerFromTheirNextRoom) {
  Network rig;
  detail::RigPlayer& ada = rig.settler("north", rig.first_with("north"));
  ada.on_passage = [&](const detail::Passage&) { return rig.first_with("arena").cut_off = true; };
  ada.send<Isle>(Go{"arena"});
  rig.run(25s);
  ASSERT_TRUE(rig.comes_to(ada, "north"));
  ada.reloads_by_itself = false;
  rig.first_with("arena").cut_off = false;
  rig.run(5s);
  EXPECT_TRUE(ada.playing());
}

TEST(Portals, ToAServerThatHasJustDiedSayThatItIsDown) {
  Network rig;
  detail::RigPlayer& ada = rig.settler("north", rig.first_with("north"));
  rig.first_with("arena").crash();
  ada.send<Isle>(Go{"arena"});
  rig.run(3s);
  EXPECT_EQ(Isles::purse_of(ada)->barrier, Barrier::down);
}

TEST(Rooms, ARequestThatTimesOutAtAnyStepAndIsRepeatedElsewhereLeavesOneRoomWithItsCode) {
  for (const Duration stall : {2s, 12s}) {
    for (int events = 0; events < 25; ++events) {
      SCOPED_TRACE(testing::Message() << to_seconds(stall) << " s after " << events);
      Isles rig;
      detail::RigServer& first = rig.add_server({arena()});
      detail::RigServer& second = rig.add_server({arena()});
      rig.run(5s);
      detail::RigPlayer& ada = rig.join("arena", first, {}, "DEN");
      for (int i = 0; i < events; ++i) rig.step();
      first.pause(stall);
      detail::RigPlayer& bob = rig.join("arena", second, {}, "DEN");
      ada.reloads_by_itself = bob.reloads_by_itself = false;
      rig.run(stall + 5s);
      const detail::Room* here = first.room("arena", "DEN");
      const detail::Room* there = second.room("arena", "DEN");
      ASSERT_NE(here == nullptr, there == nullptr);
      const int playing = (ada.playing() ? 1 : 0) + (bob.playing() ? 1 : 0);
      EXPECT_EQ((here != nullptr ? here : there)->stats().humans, playing);
      EXPECT_TRUE(playing == 2 || stall > 10s) << "a first connection waits for 10 s";
    }
  }
}

}  // namespace
}  // namespace isles
