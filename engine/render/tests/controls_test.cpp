#include "stage_fixture.hpp"

namespace tandem {
namespace {

using enum detail::TouchPhase;

struct ControlsTest : detail::testing::StageFixture {
  ControlsTest() {
    draw([](Canvas& canvas) { canvas.look_at({1000, 1000}, 200); });
  }

  void use_both_sticks() {
    controls.stick();
    controls.aim();
  }

  detail::Devices& devices = stage.devices();
  const Controls& controls = stage.controls();
};

TEST_F(ControlsTest, OppositeKeysCancelAndDiagonalsAreNoFaster) {
  devices.key(Key::a, true);
  devices.key(Key::left, true);
  devices.key(Key::right, true);
  EXPECT_EQ(controls.stick(), Vec{});
  devices.key(Key::right, false);
  devices.key(Key::w, true);
  devices.end_sample();
  EXPECT_NEAR(distance(controls.stick(), unit({-1, -1})), 0, 1e-9);
}

TEST_F(ControlsTest, APressKeepsItsPlaceWhenThePointerMovesOn) {
  devices.mouse({10, 20});
  devices.key(Key::mouse_left, true);
  devices.mouse({90, 20});
  devices.key(Key::mouse_left, true);
  EXPECT_EQ(controls.screen_press(), (Vec{10, 20}));
  devices.key(Key::mouse_left, false);

  devices.touch(1, began, {30, 40});
  devices.touch(1, moved, {70, 40});
  devices.touch(2, began, {200, 200});
  EXPECT_EQ(controls.screen_press(), (Vec{30, 40}));
  EXPECT_EQ(controls.screen_pointer(), (Vec{70, 40}));
}

TEST_F(ControlsTest, ATapBetweenTwoSamplesIsSeenOnce) {
  devices.key(Key::space, true);
  devices.key(Key::space, false);
  EXPECT_TRUE(controls.firing());
  EXPECT_TRUE(controls.pressed(Key::space));
  devices.end_sample();
  EXPECT_FALSE(controls.firing());
}

TEST_F(ControlsTest, ARepeatingKeyIsPressedOnce) {
  devices.key(Key::e, true);
  devices.end_sample();
  devices.key(Key::e, true);
  EXPECT_TRUE(controls.down(Key::e));
  EXPECT_FALSE(controls.pressed(Key::e));
}

TEST_F(ControlsTest, LosingTheFocusReleasesEverything) {
  use_both_sticks();
  devices.key(Key::d, true);
  devices.gamepad({0, 1}, {});
  devices.touch(1, began, {300, 300});
  devices.release_all();
  EXPECT_EQ(controls.stick(), Vec{});
  EXPECT_FALSE(controls.firing());
}

TEST_F(ControlsTest, TheWheelGivesWholeNotchesOnceAndKeepsTheRest) {
  devices.turn_wheel(1);
  devices.turn_wheel(1.75);
  EXPECT_EQ(controls.wheel(), 2);
  devices.end_sample();
  EXPECT_EQ(controls.wheel(), 0);
  devices.turn_wheel(0.25);
  EXPECT_EQ(controls.wheel(), 1);
  devices.end_sample();
  devices.turn_wheel(-1);
  EXPECT_EQ(controls.wheel(), -1);
}

struct TypingTest : ControlsTest {
  void ask(std::size_t max_bytes = 160) {
    draw([&](Canvas& canvas) { canvas.ask_text({.prompt = "Say", .max_bytes = max_bytes}); });
  }

  std::optional<std::string> send(std::string_view line, std::size_t max_bytes = 160) {
    devices.end_sample();
    ask(max_bytes);
    devices.close_field(line);
    return std::optional<std::string>(controls.typed());
  }
};

TEST_F(TypingTest, ALineIsSeenInOneSampleWhateverComesBeforeIt) {
  EXPECT_FALSE(devices.reads_text());
  ask();
  ask();
  EXPECT_TRUE(controls.typing());
  EXPECT_EQ(controls.typed(), std::nullopt);
  EXPECT_TRUE(devices.reads_text());
  devices.close_field("hello");
  devices.release_all();
  ask();
  EXPECT_FALSE(controls.typing());
  EXPECT_EQ(controls.typed(), "hello");
  EXPECT_EQ(controls.typed(), "hello");
  devices.end_sample();
  devices.close_field("unasked");
  EXPECT_EQ(controls.typed(), std::nullopt);
  ASSERT_EQ(platform.asked.size(), 1);
  EXPECT_EQ(platform.asked[0].first, "Say");
}

TEST_F(TypingTest, ALineIsCleanedAndCutBetweenCharacters) {
  EXPECT_EQ(send(" a\tb\n\x1b\xff c "), "ab c");
  EXPECT_EQ(send("abé", 3), "ab");
  EXPECT_EQ(send("a🇩🇪", 8), "a");
  EXPECT_EQ(send(""), std::nullopt);
  EXPECT_EQ(send(" \n "), std::nullopt);
  EXPECT_EQ(send(std::string(2000, 'x'), 5000), std::string(TextRequest::most_bytes, 'x'));
  EXPECT_EQ(platform.asked.back().second, TextRequest::most_bytes);
}

TEST_F(TypingTest, OnlyTheGamepadPlaysWhileTheFieldIsOpen) {
  use_both_sticks();
  devices.key(Key::w, true);
  devices.key(Key::pad_north, true);
  devices.touch(1, began, {300, 300});
  ask();
  devices.key(Key::d, true);
  devices.key(Key::mouse_left, true);
  devices.touch(2, began, {300, 300});
  devices.turn_wheel(1);
  devices.key(Key::pad_north, true);
  devices.key(Key::pad_west, true);
  EXPECT_EQ(controls.stick(), Vec{});
  EXPECT_FALSE(controls.firing());
  EXPECT_EQ(controls.wheel(), 0);
  EXPECT_FALSE(controls.pressed(Key::pad_north));
  EXPECT_TRUE(controls.pressed(Key::pad_west));

  devices.close_field("");
  devices.key(Key::a, true);
  EXPECT_EQ(controls.stick(), (Vec{-1, 0}));
}

TEST_F(ControlsTest, TheMouseAimsInTheWorld) {
  devices.mouse({300, 200});
  EXPECT_EQ(controls.pointer(), (Vec{1050, 1000}));
  EXPECT_EQ(controls.aim(), (Vec{1, 0}));
  EXPECT_EQ(controls.aim({1050, 1010}), (Vec{0, -1}));
  EXPECT_EQ(length(controls.aim(controls.pointer())), 1);
}

TEST_F(ControlsTest, WithoutAMouseOneAimsTheWayOneLastMoved) {
  devices.key(Key::a, true);
  devices.end_sample();
  devices.key(Key::a, false);
  EXPECT_EQ(controls.aim(), (Vec{-1, 0}));
}

TEST_F(ControlsTest, TwoFingersMoveAndAimAndAreDrawn) {
  use_both_sticks();
  devices.touch(7, began, {100, 300});
  devices.touch(8, began, {300, 300});
  devices.touch(7, moved, {250, 300});
  devices.touch(8, moved, {300, 330});
  EXPECT_EQ(controls.stick(), (Vec{1, 0}));
  EXPECT_EQ(controls.aim(), (Vec{0, 1}));
  EXPECT_TRUE(controls.firing());
  EXPECT_FALSE(idle().screen.vertices.empty());

  // The stick has floated along, so a short way back reverses it.
  devices.touch(7, moved, {140, 300});
  EXPECT_EQ(controls.stick(), (Vec{-1, 0}));

  devices.touch(7, ended, {140, 300});
  devices.touch(8, ended, {300, 330});
  devices.end_sample();
  EXPECT_EQ(controls.stick(), Vec{});
  EXPECT_FALSE(controls.firing());
  EXPECT_TRUE(idle().screen.vertices.empty());
}

TEST_F(ControlsTest, AShortTouchOnTheRightFires) {
  use_both_sticks();
  devices.touch(1, began, {300, 300});
  devices.touch(1, ended, {300, 300});
  EXPECT_TRUE(controls.firing());
}

TEST_F(ControlsTest, AFlickBetweenTwoSamplesKeepsItsDirectionWhileTheOtherThumbMoves) {
  use_both_sticks();
  devices.touch(1, began, {100, 300});
  devices.touch(1, moved, {20, 300});
  devices.touch(2, began, {300, 300});
  devices.touch(2, moved, {300, 200});
  devices.touch(2, ended, {300, 200});
  EXPECT_TRUE(controls.down(Key::aim_finger));
  EXPECT_EQ(controls.aim_stick(), (Vec{0, -1}));
  devices.end_sample();
  EXPECT_FALSE(controls.down(Key::aim_finger));
  EXPECT_EQ(controls.aim_stick(), Vec{});
}

TEST_F(ControlsTest, AHeldAimLastsIntoTheSampleOfItsReleaseAndATapHasNone) {
  controls.aim_stick();
  devices.touch(1, began, {300, 300});
  devices.touch(1, moved, {303, 302});
  EXPECT_TRUE(controls.pressed(Key::aim_finger));
  EXPECT_EQ(controls.aim_stick(), Vec{});

  devices.touch(1, moved, {303, 390});
  devices.end_sample();
  devices.end_sample();
  devices.touch(1, ended, {303, 390});
  EXPECT_FALSE(controls.down(Key::aim_finger));
  EXPECT_GT(controls.aim_stick().y, 0.99);
}

TEST_F(ControlsTest, ATouchZoneTakesOnlyFingersInsideItAndLastsOneFrame) {
  use_both_sticks();
  const auto lands_in_zone = [this](Vec at) {
    devices.touch(1, began, at);
    const bool held = controls.down(Key::tab);
    EXPECT_NE(held, controls.firing());
    devices.release_all();
    return held;
  };
  draw([](Canvas& canvas) { canvas.controls().touch_zone({{210, 10}, {390, 50}}, Key::tab); });
  EXPECT_TRUE(lands_in_zone({212, 48}));
  EXPECT_FALSE(lands_in_zone({300, 52}));
  idle();
  EXPECT_FALSE(lands_in_zone({300, 30}));
}

TEST_F(ControlsTest, InAGameWithoutSticksAFingerIsTheMouse) {
  devices.touch(1, began, {100, 200});
  EXPECT_TRUE(controls.pressed(Key::mouse_left));
  EXPECT_EQ(controls.pointer(), (Vec{950, 1000}));
  devices.touch(1, ended, {100, 200});
  devices.end_sample();
  EXPECT_FALSE(controls.down(Key::mouse_left));
}

TEST_F(ControlsTest, ATouchButtonTakesTheFingerFromTheStick) {
  use_both_sticks();
  const auto button = [](Canvas& canvas) { canvas.touch_button({350, 350}, 30, "Leap", Key::e); };
  EXPECT_TRUE(draw(button).screen.vertices.empty());
  devices.expect(Device::touch);
  EXPECT_FALSE(draw(button).screen.vertices.empty());
  devices.touch(1, began, {360, 340});
  EXPECT_TRUE(controls.down(Key::e));
  EXPECT_FALSE(controls.firing());
}

TEST_F(ControlsTest, AGamepadHasADeadZoneAndTakesOverFromTheMouse) {
  devices.mouse({300, 200});
  devices.gamepad({0.1, 0.1}, {-0.1, 0});
  EXPECT_EQ(controls.stick(), Vec{});
  EXPECT_EQ(controls.aim(), (Vec{1, 0}));
  devices.gamepad({0, 1}, {-0.6, 0});
  EXPECT_EQ(controls.stick(), (Vec{0, 1}));
  EXPECT_EQ(controls.aim(), (Vec{-1, 0}));
  EXPECT_EQ(controls.device(), Device::gamepad);
}

}  // namespace
}  // namespace tandem
