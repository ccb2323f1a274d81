#include <gmock/gmock.h>

#include "stage_fixture.hpp"

namespace tandem::detail::testing {
namespace {

using ::testing::ElementsAre;
using Ui = StageFixture;

TEST(Words, NumbersRoundAndClocksRoundUp) {
  EXPECT_EQ(ui::number(-2.5), "-3");
  EXPECT_EQ(ui::number(1234.4), "1234");
  EXPECT_EQ(ui::number(std::nan("")), "0");
  EXPECT_EQ(ui::clock(0.01), "0:01");
  EXPECT_EQ(ui::clock(59.5), "1:00");
  EXPECT_EQ(ui::clock(754), "12:34");
  EXPECT_EQ(ui::clock(-3), "0:00");
}

TEST_F(Ui, TextWrapsAtSpacesOrElseBetweenWholeCharacters) {
  draw([](Canvas& canvas) {
    const Painter screen = canvas.screen();
    const TextStyle style{.max_width = screen.text_width("one two") + 0.1};
    EXPECT_THAT(screen.wrap("one two three", style), ElementsAre("one two", "three"));
    EXPECT_THAT(screen.wrap("one two", style, screen.text_width("x")), ElementsAre("one", "two"));
    EXPECT_THAT(screen.wrap("abcdefghij", style), ElementsAre("abcdefg", "hij"));
    EXPECT_THAT(screen.wrap("🇫🇷🇩🇪", {.max_width = 1}), ElementsAre("🇫🇷", "🇩🇪"));
    EXPECT_TRUE(screen.wrap("", style).empty());
  });
}

TEST_F(Ui, TheTopmostButtonTakesAPressAndAKeyTakesItsOwn) {
  ui::Buttons<int> buttons;
  buttons.add(Box::at({0, 0}, {100, 100}), 1, digit_key(0));
  buttons.add(Box::at({50, 50}, {100, 100}), 2);
  const auto after_pressing = [&](Key key, Vec at) {
    stage.devices().mouse(at);
    stage.devices().key(key, true);
    stage.devices().key(key, false);
    const std::optional<int> chosen = buttons.pressed(stage.controls());
    stage.devices().end_sample();
    return chosen;
  };
  EXPECT_EQ(after_pressing(Key::mouse_left, {10, 10}), 1);
  EXPECT_EQ(after_pressing(Key::mouse_left, {60, 60}), 2);
  EXPECT_EQ(after_pressing(Key::mouse_left, {200, 60}), std::nullopt);
  EXPECT_EQ(after_pressing(Key::digit1, {60, 60}), 1);
  EXPECT_EQ(buttons.pressed(stage.controls()), std::nullopt);
  EXPECT_TRUE(stage.controls().hovers(Box::at({50, 50}, {20, 20})));
}

}  // namespace
}  // namespace tandem::detail::testing
