// Portals while every server is well.
#include <tandem/replay/detail/playback.hpp>
#include <tandem/replay/detail/tape.hpp>
#include <tandem/rig/detail/open_rig.hpp>

#include "isles.hpp"

namespace isles {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// On one server that has the store to itself, and on three that share it.
struct Crossings : testing::TestWithParam<bool> {
  Crossings() {
    if (GetParam()) {
      for (const detail::RigGame& game : {isle("north"), isle("south", {.seats = 1}), arena()})
        rig.add_server({game});
    } else {
      rig.add_server({isle("north"), isle("south", {.seats = 1}), arena()});
    }
    rig.run(1s);
  }

  const Purse& purse() { return *Isles::purse_of(ada()); }
  detail::RigPlayer& ada() {
    return ada_ != nullptr ? *ada_ : *(ada_ = &rig.settler("north", rig.servers().front()));
  }
  detail::RigServer& server_of(std::size_t game) { return rig.servers()[GetParam() ? game : 0]; }
  Barrier barrier_to(const std::string& place) {
    ada().send<Isle>(Go{place});
    rig.run(3s);
    return purse().barrier;
  }

  Isles rig{1, GetParam()};

 private:
  detail::RigPlayer* ada_ = nullptr;
};

INSTANTIATE_TEST_SUITE_P(Shared, Crossings, testing::Bool());

TEST_P(Crossings, APlayerTakesTheirNameAndCargoRoundAndBringsAMedalHome) {
  ASSERT_TRUE(rig.travel(ada(), "south"));
  EXPECT_EQ(purse().name, "Ada");
  EXPECT_EQ(purse().from, "north");
  EXPECT_EQ(purse().coins.size(), 3U);
  ASSERT_TRUE(rig.travel(ada(), "arena"));
  EXPECT_EQ(purse().coins.size(), 3U);
  EXPECT_EQ(purse().charms, 0) << "they wait in the luggage";
  ada().send<Arena>(Win{});
  ASSERT_TRUE(rig.travel(ada(), "north"));
  EXPECT_EQ(purse().coins.size(), 3U);
  EXPECT_EQ(purse().charms, 3);
  EXPECT_EQ(purse().medals, 1);
  rig.run(2s);
  EXPECT_THAT(rig.stored_coins(), ElementsAre(1, 2, 3));
  EXPECT_EQ(rig.seats_taken(), 1);
}

TEST_P(Crossings, AVisitorWhoJustLeavesAMatchKeepsWhatTheyWon) {
  ASSERT_TRUE(rig.travel(ada(), "arena"));
  ada().send<Arena>(Win{});
  rig.run(1s);
  ada().client().leave();
  rig.run(1s);
  ada().reload();
  ASSERT_TRUE(rig.comes_to(ada(), "north"));
  EXPECT_EQ(purse().medals, 1);
  EXPECT_EQ(purse().coins.size(), 3U);
}

TEST_P(Crossings, JoiningAWorldFromAnotherTabTakesThePlayerOutOfTheirMatch) {
  ASSERT_TRUE(rig.travel(ada(), "arena"));
  ada().reloads_by_itself = false;
  detail::RigPlayer& tab =
      rig.join("north", server_of(0), {.resume = detail::Resume{ada().client().resume_token()}});
  ASSERT_TRUE(rig.comes_to(tab, "north"));
  rig.run(2s);
  EXPECT_EQ(ada().client().ending(), Ending::dismissed);
  EXPECT_EQ(Isles::purse_of(tab)->coins.size(), 3U);
  EXPECT_THAT(rig.stored_coins(), ElementsAre(1, 2, 3));
}

TEST_P(Crossings, OneWhoComesBackLaterFindsThemselvesInTheWorldThatTheyWereIn) {
  ASSERT_TRUE(rig.travel(ada(), "south"));
  ada().client().leave();
  rig.run(1min);
  ada().reload();
  ASSERT_TRUE(rig.comes_to(ada(), "south"));
  EXPECT_EQ(purse().coins.size(), 3U);
}

TEST_P(Crossings, APlayerOfAMatchWhoCameByNoPortalLeavesItAsANewGuest) {
  detail::RigPlayer& bob = rig.join("arena", server_of(2), {.name = "Bob"});
  ASSERT_TRUE(rig.comes_to(bob, "arena"));
  bob.send<Arena>(Mint{{7}});
  ASSERT_TRUE(rig.travel(bob, "north"));
  EXPECT_EQ(Isles::purse_of(bob)->name, "Bob");
  EXPECT_THAT(rig.stored_coins(), ElementsAre(7));
}

TEST_P(Crossings, ASeatWhoseTokenIsAlsoATravellerAtTheDoorIsTurnedBack) {
  detail::RigPlayer& bob = rig.join("arena", server_of(2));
  ASSERT_TRUE(rig.comes_to(bob, "arena"));
  const detail::Resume token{bob.client().resume_token()};
  detail::RigPlayer& twin = rig.join("north", server_of(0), {.resume = token});
  ASSERT_TRUE(rig.comes_to(twin, "north"));
  twin.on_passage = [](const detail::Passage&) { return false; };
  twin.send<Isle>(Go{"south"});
  rig.run(2s);

  rig.database_time = 400ms;
  detail::RigPlayer& caller =
      rig.join("arena", server_of(2), {.resume = token, .ticket = detail::Ticket{1, 2}});
  rig.run(50ms);
  caller.client().leave();
  rig.run(2s);
  bob.send<Arena>(Go{"north"});
  rig.run(3s);
  ASSERT_EQ(bob.game(), "arena");
  EXPECT_EQ(Isles::purse_of(bob)->barrier, Barrier::closed);
}

TEST_P(Crossings, AFullOrUnknownPlaceLeavesThePlayerWhereTheyWereAndSaysWhy) {
  rig.settler("south", server_of(1), 10, 1);
  EXPECT_EQ(barrier_to("south"), Barrier::full);
  EXPECT_EQ(barrier_to("atlantis"), Barrier::unknown);
  EXPECT_EQ(ada().game(), "north");
  EXPECT_EQ(purse().coins.size(), 3U);
  const Signpost& south = *ada().all<Isle, Signpost>().find(Id::of(std::uint32_t{'s'}));
  EXPECT_EQ(south.players, 1);
  EXPECT_EQ(south.barrier, Barrier::full);
}

TEST_P(Crossings, ASeatIsHeldForItsTravellerAndATicketWorksOnce) {
  std::optional<detail::Passage> passage;
  ada().on_passage = [&](const detail::Passage& given) { return passage = given, false; };
  ada().send<Isle>(Go{"south"});
  ASSERT_TRUE(rig.run_until([&] { return passage.has_value(); }));
  const auto come = [&](const detail::ClientOptions& options) -> detail::RigPlayer& {
    detail::RigPlayer& caller = rig.join("south", server_of(1), options);
    caller.reloads_by_itself = false;
    rig.run(1s);
    return caller;
  };
  EXPECT_EQ(come({}).client().ending(), Ending::full);
  detail::RigPlayer& bearer = come({.name = "Eve", .ticket = passage->ticket});
  EXPECT_EQ(Isles::purse_of(bearer)->name, "Ada");
  EXPECT_EQ(bearer.client().resume_token(), ada().client().resume_token());
  EXPECT_THAT(come({.ticket = passage->ticket}).client().ending_text(), HasSubstr("has been used"));
  EXPECT_TRUE(bearer.playing());
}

TEST_P(Crossings, ADiscardedTicketCostsNothing) {
  ada().on_passage = [](const detail::Passage&) { return false; };
  ada().send<Isle>(Go{"south"});
  rig.run(1min);
  EXPECT_EQ(server_of(1).room("south")->occupancy(), 0U);
  ada().reload();
  ASSERT_TRUE(rig.comes_to(ada(), "north"));
  EXPECT_EQ(purse().coins.size(), 3U);
  EXPECT_EQ(purse().charms, 3);
}

TEST_P(Crossings, ARecordingOfThemRunsAgain) {
  ASSERT_TRUE(rig.travel(ada(), "arena") && rig.travel(ada(), "north"));
  barrier_to("atlantis");
  const detail::Room& room = *server_of(0).room("north");
  const detail::Buffer file = room.clip()->file({});
  const detail::Recording recording{file};
  detail::Playback playback{detail::server_info<IsleServer>(), recording};
  EXPECT_FALSE(playback.verify());
  EXPECT_EQ(playback.world().hash(), room.world().hash());
}

namespace newer {
struct Bag {
  Array<Coin, 9> coins;
  TANDEM_FIELDS(coins)
};
void take(Authority<Isle>& /*w*/, Arrived<Bag> /*arrived*/) {}
}  // namespace newer

TEST(Portals, AServerWithAnotherFormOfTheCargoIsSentNobody) {
  Isles rig;
  detail::RigServer& home = rig.add_server({isle("north")});
  rig.add_server({{"south", &detail::server_info<IsleRules::With<newer::take>>()}});
  detail::RigPlayer& ada = rig.settler("north", home);
  ada.send<Isle>(Go{"south"});
  rig.run(1s);
  EXPECT_EQ(Isles::purse_of(ada)->barrier, Barrier::incompatible);
}

TEST(Portals, LeadNowhereFromARoomThatIsOnItsOwn) {
  detail::OpenRig<ArenaServer> rig;
  rig.run(1s);
  rig.client().send(Go{"north"});
  rig.run(1s);
  EXPECT_EQ(rig.all<Purse>()[0].row.barrier, Barrier::unknown);
}

TEST(Passage, IsReadBackAndNothingElseIs) {
  const detail::Passage passage{
      "https://example.org/games", "south", "K7", {0x0123456789abcdef, 0xf0}};
  const std::string text =
      "https://example.org/games/south/?back=K7#ticket=efcdab8967452301f000000000000000";
  EXPECT_EQ(passage.text(), text);
  EXPECT_EQ(detail::Passage::read(text)->text(), text);
  EXPECT_EQ(detail::Passage::read(detail::Passage{"", "south"}.text())->server, "");
  for (std::size_t size = 0; size < text.size(); ++size)
    EXPECT_FALSE(detail::Passage::read(text.substr(0, size)));
  EXPECT_FALSE(detail::Passage::read("javascript:" + text));
}

}  // namespace
}  // namespace isles
