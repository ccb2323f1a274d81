#include "profile.hpp"

#include <gtest/gtest.h>

#include "scratch.hpp"

namespace tandem::detail::desktop {
namespace {

namespace fs = std::filesystem;

constexpr const char* camp = "https://example.org/camp";
constexpr const char* party = "https://example.org/party";
constexpr ResumeToken camper{0x0123456789abcdef, 0xff};

struct ProfileTest : ::testing::Test {
  void write(const std::string& text) const { std::ofstream(file) << text; }

  Scratch scratch;
  fs::path file = scratch / "player.json";
};

TEST_F(ProfileTest, ReadsVersion1) {
  fs::copy_file(STORED_PROFILE, file);
  Profile profile(file);
  EXPECT_EQ(profile.problem(), "");
  const Choices& choices = profile.choices();
  EXPECT_EQ(choices.name, "Zoë");
  EXPECT_EQ(choices.server, "https://example.org");
  EXPECT_FALSE(choices.sound || choices.vibration || choices.shake);
  EXPECT_TRUE(choices.full_screen);
  EXPECT_EQ(choices.volume, 0.25);
  EXPECT_EQ(choices.quality, Quality::fast);
  EXPECT_EQ(profile.recall("camp", "greeted", 0), 1);
  EXPECT_EQ(profile.recall("party", "greeted", 7), 7);
  EXPECT_EQ(profile.guest(camp), camper);
  EXPECT_EQ(profile.guest("https://example.com/camp"), std::nullopt);
  EXPECT_EQ(profile.seat(party, "k7rw2x"), (ResumeToken{1, 2}));
  EXPECT_EQ(profile.seat("https://example.com/party", "K7RW2X"), std::nullopt);
}

TEST_F(ProfileTest, WritesVersion1ForItsOwnerAlone) {
  {
    Profile profile(file);
    profile.choose({"Zoë", "https://example.org", false, 0.25, false, false, true, Quality::fast});
    profile.remember("camp", "greeted", 1);
    profile.keep_guest(camp, camper);
    profile.keep_seat({party, "K7RW2X", {1, 2}});
  }
  EXPECT_EQ(content_of(file), content_of(STORED_PROFILE));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_FALSE(fs::exists(scratch / "player.json.partial"));
}

TEST_F(ProfileTest, LeavesADamagedOrLaterFileAloneAndGoesOnInMemory) {
  const std::string deep =
      R"({"version": 1, "x": )" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
  for (const auto& [text, cause] :
       {std::pair<std::string, std::string>{R"({"version": 1, "gue)", "damaged"},
        {"", "damaged"},
        {"[1]", "damaged"},
        {deep, "damaged"},
        {std::string(Profile::max_file_bytes + 1, ' '), "too large"},
        {R"({"version": 2, "settings": {"name": "Later"}})", "later version"}}) {
    write(text);
    Profile profile(file);
    EXPECT_TRUE(profile.problem().ends_with(cause)) << profile.problem();
    EXPECT_EQ(profile.choices().name, "");
    profile.choose({.name = "Ada"});
    profile.keep_guest(camp, camper);
    profile.save();
    EXPECT_EQ(profile.guest(camp), camper);
    EXPECT_TRUE(content_of(file) == text);
  }
}

TEST_F(ProfileTest, LeavesAFileAloneThatALaterVersionWroteMeanwhile) {
  Profile profile(file);
  write(R"({"version": 2})");
  profile.keep_guest(camp, camper);
  EXPECT_TRUE(profile.problem().ends_with("later version"));
  EXPECT_EQ(content_of(file), R"({"version": 2})");
}

TEST_F(ProfileTest, AValueOfTheWrongKindGivesItsDefault) {
  write(R"({"version": 1, "guests": 3, "seats": {"a": 1}, "preferences": {"camp": {"x": "y"}},
            "settings": {"name": 5, "volume": 9, "sound": "no", "quality": "?", "shake": false}})");
  Profile profile(file);
  EXPECT_EQ(profile.choices().name, "");
  EXPECT_EQ(profile.choices().volume, 1);
  EXPECT_TRUE(profile.choices().sound);
  EXPECT_EQ(profile.choices().quality, Quality::sharp);
  EXPECT_FALSE(profile.choices().shake);
  EXPECT_EQ(profile.recall("camp", "x", 4), 4);
  EXPECT_EQ(profile.seat(party, "A"), std::nullopt);
  profile.keep_guest(camp, camper);
  EXPECT_EQ(Profile(file).guest(camp), camper);
}

TEST_F(ProfileTest, TwoProgramsKeepEachOthersChangesAndTheFirstGuest) {
  Profile first(file);
  Profile second(file);
  first.choose({.name = "Ada"});
  first.keep_guest(camp, camper);
  second.choose({.volume = 0.5});
  second.keep_guest(camp, {7, 7});
  EXPECT_EQ(second.guest(camp), camper);

  Profile later(file);
  EXPECT_EQ(later.choices().name, "Ada");
  EXPECT_EQ(later.choices().volume, 0.5);
  EXPECT_EQ(later.guest(camp), camper);
}

TEST_F(ProfileTest, AFailedWriteIsReportedAndTriedAgain) {
  const fs::path inner = scratch / "missing/player.json";
  Profile profile(inner);
  profile.keep_guest(camp, camper);
  EXPECT_TRUE(profile.problem().starts_with("cannot write " + inner.string()));
  fs::create_directory(inner.parent_path());
  profile.save();
  EXPECT_EQ(profile.problem(), "");
  EXPECT_EQ(Profile(inner).guest(camp), camper);
}

TEST_F(ProfileTest, PreferencesAndSeatsKeepToTheirLimits) {
  Profile profile(file);
  for (std::uint64_t i = 0; i <= Profile::max_preferences; ++i) {
    profile.remember("camp", std::to_string(i), 1);
    profile.keep_seat({std::to_string(i), "A", {i, 1}});
  }
  profile.remember("camp", "0", 2);
  EXPECT_EQ(profile.recall("camp", "0", 0), 2);
  EXPECT_EQ(profile.recall("camp", "64", 0), 0);
  EXPECT_NE(profile.seat(std::to_string(65 - Profile::max_seats), "A"), std::nullopt);
  EXPECT_EQ(profile.seat(std::to_string(64 - Profile::max_seats), "A"), std::nullopt);
}

}  // namespace
}  // namespace tandem::detail::desktop
