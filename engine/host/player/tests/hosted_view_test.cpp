#include <gmock/gmock.h>

#include <tandem/player/hosted_view.hpp>

#include "../../../render/tests/stage_fixture.hpp"

namespace tandem::detail::host {
namespace {

struct Input {
  bool busy{};
  TANDEM_FIELDS(busy)
};
struct Tower {
  Int<0, 9> level;
  TANDEM_FIELDS(level)
};
struct Build {
  Int<0, 9> level;
  TANDEM_FIELDS(level)
};
struct Say {
  Text<16> words;
  TANDEM_FIELDS(words)
};
using Toy = Game<Tables<Table<Tower>>, Input, Rules<>, Settings{}, Commands<Build, Say>>;

struct ToyView {
  bool help_open = false;

  Input input(const Controls& controls, Outbox<Toy>& outbox) {
    if (controls.pressed(Key::mouse_left)) outbox.send(Build{1});
    if (controls.pressed(Key::h)) help_open = true;
    if (controls.pressed(Key::g)) outbox.send(Say{"good game"});
    return {.busy = help_open};
  }

  void draw(const Frame<Toy>& /*frame*/, Canvas& canvas) const {
    if (help_open) ui::hint(canvas, "Click to build");
  }
};

struct GreetingView : ToyView {
  static void draw(const Frame<Toy>& /*frame*/, Canvas& /*canvas*/, Speaker& speaker,
                   Preferences& preferences) {
    if (preferences.get("greeted", 0) == 0) speaker.announce("Welcome");
    preferences.set("greeted", 1);
  }
};

struct ChatView {
  bool wants_to_talk = false;

  Input input(const Controls& controls, Outbox<Toy>& outbox) {
    if (controls.pressed(Key::enter)) wants_to_talk = true;
    if (const auto line = controls.typed()) outbox.send(Say{*line});
    return {.busy = controls.typing()};
  }

  void draw(const Frame<Toy>& /*frame*/, Canvas& canvas) {
    if (wants_to_talk) canvas.ask_text({.prompt = "Say something", .max_bytes = 16});
    wants_to_talk = false;
  }
};

struct RecordingServer final : CommandSink {
  bool send_command(std::size_t type, const void* /*command*/) override {
    types.push_back(type);
    return true;
  }
  std::vector<std::size_t> types;
};

struct HostedViewTest : testing::StageFixture {
  Input press(Key key) {
    Input input;
    stage.devices().key(key, true);
    view.input(stage.controls(), server, &input);
    stage.devices().end_sample();
    return input;
  }

  HostedViewOf<Toy, ToyView> view;
  RecordingServer server;
  Preferences preferences{platform};
};

TEST_F(HostedViewTest, CommandsGoToTheServer) {
  press(Key::g);
  EXPECT_FALSE(press(Key::mouse_left).busy);
  EXPECT_THAT(server.types, ::testing::ElementsAre(1, 0));
}

TEST_F(HostedViewTest, AViewKeepsItsStateBetweenInputAndDrawing) {
  EXPECT_TRUE(press(Key::h).busy);
  EXPECT_TRUE(server.types.empty());
  draw([&](Canvas& canvas) {
    view.draw(FrameData(view.game()), canvas, stage.speaker(), preferences);
  });
  EXPECT_THAT(platform.rasterised, ::testing::ElementsAre("Click to build"));
}

TEST_F(HostedViewTest, ATypedLineBecomesOneCommand) {
  HostedViewOf<Toy, ChatView> chat;
  const auto is_busy = [&] {
    Input input;
    chat.input(stage.controls(), server, &input);
    stage.devices().end_sample();
    draw([&](Canvas& canvas) {
      chat.draw(FrameData(chat.game()), canvas, stage.speaker(), preferences);
    });
    return input.busy;
  };
  stage.devices().key(Key::enter, true);
  EXPECT_FALSE(is_busy());
  EXPECT_TRUE(is_busy());
  stage.devices().close_field("good game");
  EXPECT_FALSE(is_busy());
  EXPECT_FALSE(is_busy());
  EXPECT_THAT(server.types, ::testing::ElementsAre(1));
  EXPECT_THAT(platform.asked, ::testing::ElementsAre(::testing::Pair("Say something", 16)));
}

TEST_F(HostedViewTest, PreferencesOutliveTheViewThatSetThem) {
  for (int join = 0; join < 2; ++join) {
    HostedViewOf<Toy, GreetingView> greeter;
    draw([&](Canvas& canvas) {
      greeter.draw(FrameData(view.game()), canvas, stage.speaker(), preferences);
    });
  }
  EXPECT_THAT(platform.announced, ::testing::ElementsAre("Welcome"));
}

TEST_F(HostedViewTest, PreferencesIgnoreLongKeysAndValuesThatAreNotFinite) {
  const std::string longest(Preferences::max_key_bytes, 'k');
  preferences.set(longest, 1);
  preferences.set(longest, std::nan(""));
  preferences.set(longest + "k", 2);
  EXPECT_EQ(preferences.get(longest, 7), 1);
  EXPECT_EQ(preferences.get(longest + "k", 7), 7);
}

}  // namespace
}  // namespace tandem::detail::host
