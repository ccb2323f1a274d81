#include <tandem/core/random.hpp>

#include "menus_fixture.hpp"

namespace tandem::detail::desktop {
namespace {

using MenusTest = MenusFixture;

TEST_F(MenusTest, EachKindOfGameOffersItsOwnWaysIn) {
  click("brawl");
  EXPECT_EQ(controls(), (Texts{"Name", "Server", "Play online", "Create a room", "Play alone",
                               "Room", "Join", "All games", "Settings"}));
  click("All games");
  click("party");
  EXPECT_EQ(controls(), (Texts{"Name", "Server", "Create a room", "Play alone", "Room", "Join",
                               "All games", "Settings"}));
  form.move(Move::back);
  click("camp");
  EXPECT_EQ(controls(), (Texts{"Name", "Server", "Play online", "Play alone (not saved)",
                               "All games", "Settings"}));
}

TEST_F(MenusTest, JoiningUsesAndRemembersWhatWasTyped) {
  click("brawl");
  fill("Name", " Ada ");
  fill("Server", "There:2/");
  form.move(Move::accept);
  ASSERT_EQ(requests.size(), 1U);
  EXPECT_EQ(requests[0].way, Way::any_public);
  EXPECT_EQ(requests[0].name, "Ada");
  EXPECT_EQ(requests[0].place(), "http://there:2/brawl");
  EXPECT_EQ(profile.choices().name, "Ada");
  EXPECT_TRUE(says("Joining…"));
  click("Cancel");
  EXPECT_EQ(done, Texts{"leave"});
}

TEST_F(MenusTest, AMistakeIsNamedAndStopsOnlyWhatItConcerns) {
  click("brawl");
  click("Join");
  EXPECT_TRUE(says("Type the room's code"));
  fill("Server", "there:port");
  click("Play online");
  EXPECT_TRUE(says("has a bad port"));
  EXPECT_TRUE(requests.empty());
  click("Play alone");
  EXPECT_EQ(requests.at(0).way, Way::alone);
}

TEST_F(MenusTest, APastedLinkLeadsToItsServerGameAndRoom) {
  click("brawl");
  fill("Room", "https://there/play/chess/?room=AB12");
  form.move(Move::accept);
  EXPECT_TRUE(requests.empty());
  fill("Room", "https://there/play/party/?name=x&room=AB12#top");
  form.move(Move::accept);
  EXPECT_EQ(requests.at(0).place(), "https://there/play/party");
  EXPECT_EQ(requests.at(0).way, Way::join);
  EXPECT_EQ(requests.at(0).room, "AB12");
}

TEST_F(MenusTest, ACreatedRoomShowsItsInvitationAndIsTheOneToJoinAgain) {
  click("party");
  click("Create a room");
  menus.seated("K7RW2X");
  EXPECT_TRUE(says("K7RW2X"));
  click("Copy link");
  EXPECT_EQ(done, Texts{"copy http://here:1/party/?room=K7RW2X"});
  click("Done");
  EXPECT_FALSE(menus.modal());
  EXPECT_EQ(controls(), (Texts{"Leave", "Settings", "Invite"}));

  menus.reconnecting("The server is restarting.");
  EXPECT_TRUE(says("Reconnecting… The server is restarting."));
  menus.ended({.ending = Ending::timed_out, .was_seated = true});
  EXPECT_TRUE(says("Connection lost"));
  click("Join again");
  EXPECT_EQ(requests.at(1).way, Way::join);
  EXPECT_EQ(requests.at(1).room, "K7RW2X");
}

TEST_F(MenusTest, EachEndingOffersItsRemedy) {
  click("brawl");
  click("Play online");
  menus.ended({.ending = Ending::full, .text = "The room is full."});
  EXPECT_TRUE(says("No free seat The room is full."));
  EXPECT_EQ(focus(), "nothing");
  menus.ended({.ending = Ending::wrong_version});
  EXPECT_EQ(controls(), Texts{"Back"});
  menus.ended({.ending = Ending::refused, .showed_login = true});
  click("Play as a guest");
  EXPECT_EQ(done, Texts{"forget login"});
  menus.ended({.ending = Ending::no_such_room});
  click("Correct the code");
  EXPECT_EQ(focus(), "Room");
  menus.ended({.ending = Ending::left});
  EXPECT_EQ(menus.window_title(), "Brawl");
}

TEST_F(MenusTest, SettingsFollowKeysAndThePointer) {
  click("Settings");
  for (const Move move : {Move::accept, Move::down, Move::left, Move::left}) form.move(move);
  EXPECT_FALSE(profile.choices().sound);
  EXPECT_EQ(profile.choices().volume, 0.9);
  form.press(place_of("Volume") + Vec{40, 0});
  form.point({0, 0});
  form.release({0, 0});
  EXPECT_EQ(profile.choices().volume, 0);
  click("Picture");
  EXPECT_EQ(profile.choices().quality, Quality::balanced);
  form.move(Move::back);
  EXPECT_EQ(focus(), "Settings");
}

TEST_F(MenusTest, OnAnyScreenEveryControlIsInViewAndTheArrowsReachIt) {
  const auto check_page = [&] {
    for (const Vec size : {Vec{240, 240}, Vec{400, 800}, Vec{1280, 720}, Vec{3840, 2160}}) {
      screen = size;
      Texts reached;
      Random random;
      for (int step = 0; step < 3000 && reached.size() < controls().size(); ++step) {
        form.move(static_cast<Move>(random.real(0, 4)));
        if (std::ranges::count(reached, focus()) == 0) reached.push_back(focus());
      }
      EXPECT_TRUE(std::ranges::is_permutation(reached, controls())) << form.page().name << size.x;
      for (const auto& text : controls()) EXPECT_TRUE((Box{{}, size}.contains(place_of(text))));
    }
  };
  check_page();
  click("brawl");
  check_page();
}

}  // namespace
}  // namespace tandem::detail::desktop
