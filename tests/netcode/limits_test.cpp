// What a room holds its players and its rules to.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include <tandem/replay/detail/playback.hpp>
#include <tandem/replay/detail/tape.hpp>
#include <tandem/room/detail/warden.hpp>

#include "arena.hpp"

namespace arena {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Limits : testing::Test {
  void open(const detail::RoomOptions& room) {
    rig.emplace(detail::OpenRigOptions{.clients = 2, .room = room});
    rig->client().on_frame([this](const Shown& frame) {
      for (const Note& note : frame.events<Note>()) echoes.emplace_back(note.text.view());
    });
    rig->run(1s);
  }
  void say(std::string_view text) {
    EXPECT_TRUE(rig->client().send(Note{1, text}));
    rig->run(500ms);
  }
  /// It costs nobody else their seat.
  void expect_sent_away(const std::string& reason) {
    EXPECT_THAT(std::string{rig->client().client().ending_text()}, HasSubstr(reason));
    EXPECT_EQ(rig->room().stats().endings[static_cast<std::size_t>(Ending::bad_packet)], 1U);
    EXPECT_EQ(rig->client(1).client().status(), ClientStatus::playing);
    EXPECT_EQ(rig->room().stats().humans, 1);
  }

  std::optional<ArenaRig<>> rig;
  std::vector<std::string> echoes;
};

TEST_F(Limits, ACommandsTextLosesItsControlCharactersAndIsCutBetweenTwoOthers) {
  open({.limits = {.text_bytes = 8}});
  say("a\n\x1b[2J\xc2\x85<b>");
  say(std::string_view{"\0\xe2\x80\xae\xe2\x80\xac!", 8});
  say("1234567é");
  EXPECT_THAT(echoes, ElementsAre("a[2J<b>", "!", "1234567"));
}

TEST_F(Limits, ANameIsCut) {
  open({.limits = {.name_bytes = 3}});
  const auto zoe = rig->join({.name = "Zoë"});
  rig->run(1s);
  EXPECT_EQ(rig->room().world().seat(zoe.player())->name, "Zo");
}

TEST_F(Limits, ALongCommandCostsItsSender) {
  open({.limits = {.command_bytes = 100}});
  say(std::string(90, 'a'));
  say(std::string(120, 'a'));
  EXPECT_EQ(echoes.size(), 1U);
  expect_sent_away("too long");
}

TEST_F(Limits, SoDoCommandsThatComeTooFastForLong) {
  open({.limits = {.commands_per_second = 10}});
  const auto send_for_10_s = [this](Duration interval) {
    for (Duration spent{}; spent < 10s; spent += interval, rig->run(interval))
      rig->client().send(Leap{});
  };
  send_for_10_s(100ms);
  ASSERT_EQ(rig->client().client().status(), ClientStatus::playing);
  send_for_10_s(50ms);
  expect_sent_away("too fast");
}

TEST_F(Limits, SoDoTooManyThatWait) {
  open({.limits = {.waiting_commands = 20}});
  for (int i = 0; i < 21; ++i) rig->client().send(Leap{});
  rig->run(1s);
  expect_sent_away("are waiting");
}

TEST_F(Limits, AFullTableEndsTheRoomAndNamesItself) {
  open({.limits = {.rows = 100}});
  rig->each_tick([](Host& w) { w.spawn(Marker{}); });
  EXPECT_THAT([this] { rig->run(5s); },
              ThrowsMessage<std::length_error>(HasSubstr("Marker has over 100 rows")));
  EXPECT_EQ(rig->all<Marker>().size(), 101U);
}

TEST_F(Limits, ARuleThatNeedsARowThatIsNotThereThrowsAndNamesItsTable) {
  open({});
  rig->each_tick([](Host& w) { w.edit_at<Marker>(Id::of(7U)); });
  EXPECT_THAT([this] { rig->run(1s); },
              ThrowsMessage<std::out_of_range>(HasSubstr("a row of Marker that is not there")));
}

TEST_F(Limits, TheRecordingOfARoomWhoseRuleThrewThrowsAtTheSameTick) {
  open({});
  rig->each_tick([](Host& w) {
    if (w.tick() == 200) throw std::runtime_error("planted");
  });
  EXPECT_THROW(rig->run(5s), std::runtime_error);
  const detail::Buffer file = rig->room().clip()->file({});
  const detail::Recording recording{file};
  detail::Playback playback{detail::server_info<Arena<Predict::owned>::Server>(), recording};
  EXPECT_THROW(playback.verify(), std::runtime_error);
  EXPECT_EQ(playback.world().tick, 200);
}

struct Judge final : detail::Warden {
  Standing standing_of(std::string_view /*origin*/, std::string_view /*identity*/) const override {
    return verdict;
  }
  bool allow_stranger(std::string_view /*origin*/) override { return true; }
  void recognise(std::string_view /*origin*/) override {}

  Standing verdict;
};

TEST_F(Limits, AMutedPlayersCommandsRunWithoutTheirTextAndABannedOneGetsNoSeat) {
  Judge judge;
  open({.warden = &judge});
  for (const bool muted : {true, false}) {
    judge.verdict.muted = muted;
    rig->room().review_players();
    say("hello");
  }
  EXPECT_THAT(echoes, ElementsAre("", "hello"));

  judge.verdict.ban = "Begone.";
  const auto latecomer = rig->join();
  rig->run(1s);
  EXPECT_EQ(latecomer.client().ending_text(), "Begone.");
  EXPECT_EQ(rig->room().stats().humans, 2);
}

}  // namespace
}  // namespace arena
