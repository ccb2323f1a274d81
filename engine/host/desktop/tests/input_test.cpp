#include "input.hpp"

#include "menus_fixture.hpp"
#include "system/key_map.hpp"

namespace tandem::detail::desktop {
namespace {

TEST(KeyMap, KeysAreKnownByTheirPlace) {
  EXPECT_EQ(key_of(SDL_SCANCODE_A), Key::a);
  EXPECT_EQ(key_of(SDL_SCANCODE_0), Key::digit0);
  EXPECT_EQ(key_of(SDL_SCANCODE_SPACE), Key::space);
  EXPECT_EQ(key_of(SDL_SCANCODE_UP), Key::up);
  EXPECT_EQ(key_of(SDL_SCANCODE_KP_ENTER), Key::enter);
  EXPECT_EQ(key_of(SDL_SCANCODE_RSHIFT), Key::shift);
  EXPECT_EQ(key_of(SDL_SCANCODE_F10), std::nullopt);
  EXPECT_EQ(key_of(SDL_SCANCODE_MINUS), std::nullopt);
  EXPECT_EQ(key_of_mouse_button(SDL_BUTTON_X1), std::nullopt);
}

struct InputTest : MenusFixture {
  InputTest() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    SDL_InitSubSystem(SDL_INIT_VIDEO);
  }
  ~InputTest() override { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

  void start_playing() {
    menus.join({.game = games.data()});
    menus.seated("");
    target.game = &game;
  }

  void send(const SDL_Event& event) { router.handle(event, target); }
  void key(SDL_Scancode code, bool down, Uint16 modifiers = 0, Uint8 repeat = 0) {
    send({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                  .state = static_cast<Uint8>(down),
                  .repeat = repeat,
                  .keysym = {code, SDL_GetKeyFromScancode(code), modifiers}}});
  }
  void type(const char* text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    send(event);
  }
  void mouse_down(Vec2<int> at) {
    send({.button = {.type = SDL_MOUSEBUTTONDOWN,
                     .button = SDL_BUTTON_LEFT,
                     .state = SDL_PRESSED,
                     .x = at.x,
                     .y = at.y}});
  }
  void finger(Uint32 phase, Vec at) {
    const Vec2<float> share{at.x / screen.x, at.y / screen.y};
    send({.tfinger = {.type = phase, .fingerId = 5, .x = share.x, .y = share.y}});
  }

  void pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) send(event);
  }
  void plug_in() {
    const auto rumble = [](void* test, Uint16 low, Uint16 /*high*/) {
      static_cast<InputTest*>(test)->rumbled = low > 0;
      return 0;
    };
    const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                              .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                              .naxes = SDL_CONTROLLER_AXIS_MAX,
                                              .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                              .userdata = this,
                                              .Rumble = rumble};
    pad_index = SDL_JoystickAttachVirtualEx(&description);
    pump();
    pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad_index));
    ASSERT_NE(pad, nullptr) << SDL_GetError();
  }
  void hold(SDL_GameControllerButton button, bool down = true) {
    SDL_JoystickSetVirtualButton(pad, button, down ? SDL_PRESSED : SDL_RELEASED);
    pump();
  }
  void tap(std::initializer_list<SDL_GameControllerButton> buttons) {
    for (const auto button : buttons) {
      hold(button);
      hold(button, false);
    }
  }
  void tilt(SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    pump();
  }

  bool rumbled = false;
  Gamepads pads;
  InputRouter router{menus, form, pads};
  Devices game;
  InputRouter::Target target{.screen = screen};
  int pad_index = 0;
  SDL_Joystick* pad = nullptr;
};

TEST_F(InputTest, LosingTheFocusOrOpeningTheMenuReleasesEveryKey) {
  start_playing();
  key(SDL_SCANCODE_W, true);
  key(SDL_SCANCODE_ESCAPE, true);
  EXPECT_TRUE(game.down(Key::w) && game.down(Key::escape));
  send({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
  EXPECT_FALSE(game.down(Key::w));

  key(SDL_SCANCODE_W, true);
  key(SDL_SCANCODE_F10, true);
  key(SDL_SCANCODE_UP, true);
  key(SDL_SCANCODE_TAB, true, KMOD_LSHIFT);
  EXPECT_EQ(game.movement(), Vec{});
  key(SDL_SCANCODE_RETURN, true);
  EXPECT_EQ(done, Texts{"leave"});
}

TEST_F(InputTest, ThePointerIsTheGamesExceptOnTheCornerButtons) {
  start_playing();
  target.scale = 2;
  mouse_down(place_of("Settings") * 2);
  EXPECT_FALSE(game.down(Key::mouse_left));
  mouse_down({600, 400});
  EXPECT_TRUE(game.down(Key::mouse_left));
  EXPECT_EQ(game.press(), (Vec{300, 200}));
  send({.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = -2}});
  EXPECT_EQ(game.wheel(), 2);
}

TEST_F(InputTest, AFingerWorksTheMenusAndThenTheGame) {
  const Vec tile = place_of("party");
  finger(SDL_FINGERDOWN, tile);
  finger(SDL_FINGERUP, tile);
  EXPECT_EQ(menus.window_title(), "Party");
  start_playing();
  finger(SDL_FINGERDOWN, {640, 360});
  EXPECT_EQ(game.press(), (Vec{640, 360}));
  EXPECT_EQ(game.device(), Device::touch);
}

TEST_F(InputTest, TheSpaceThatOpensAPageNeitherTypesNorRepeatsThere) {
  key(SDL_SCANCODE_SPACE, true);
  type(" ");
  key(SDL_SCANCODE_A, true);
  type("a");
  EXPECT_EQ(form.field()->editor->text(), "a");
  key(SDL_SCANCODE_RETURN, true);
  menus.ended({.ending = Ending::left});
  key(SDL_SCANCODE_RETURN, true, 0, 1);
  EXPECT_EQ(requests.size(), 1U);
}

TEST_F(InputTest, AViewsFieldTakesTypingAndPastingButNotTheKeyThatOpenedIt) {
  start_playing();
  key(SDL_SCANCODE_T, true);
  menus.ask_text("Say", 12);
  key(SDL_SCANCODE_T, true, 0, 1);
  type("t");
  key(SDL_SCANCODE_SPACE, true);
  type("é ");
  SDL_SetClipboardText("two\nlines and more");
  key(SDL_SCANCODE_V, true, KMOD_LCTRL);
  key(SDL_SCANCODE_RETURN, true);
  menus.ask_text("Say", 12);
  key(SDL_SCANCODE_X, true);
  type("x");
  mouse_down({300, 200});
  EXPECT_EQ(done, (Texts{"line é two lines", "line "}));
  EXPECT_FALSE(game.down(Key::mouse_left));
}

TEST_F(InputTest, AGamepadThatIsPluggedInPlaysRumblesAndLetsGoWhenPulledOut) {
  start_playing();
  plug_in();
  hold(SDL_CONTROLLER_BUTTON_X);
  tilt(SDL_CONTROLLER_AXIS_LEFTX, 0);
  tilt(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
  tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(game.down(Key::pad_west));
  EXPECT_TRUE(game.down(Key::pad_right_trigger));
  EXPECT_NEAR(game.movement().x, -1, 1e-9);
  pads.rumble(1s);
  EXPECT_TRUE(rumbled);

  SDL_JoystickDetachVirtual(pad_index);
  pump();
  game.end_sample();
  EXPECT_FALSE(game.down(Key::pad_west) || game.down(Key::pad_right_trigger));
  EXPECT_EQ(game.movement(), Vec{});
}

TEST_F(InputTest, AGamepadAloneSpellsANameJoinsAndLeaves) {
  constexpr auto south = SDL_CONTROLLER_BUTTON_A;
  constexpr auto down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
  constexpr auto right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
  plug_in();
  tap({right, south});
  tap({south, down, south, right, south, SDL_CONTROLLER_BUTTON_B});
  hold(down);
  router.update(target, 0s);
  EXPECT_EQ(focus(), "Server");
  router.update(target, 1s);
  hold(down, false);
  tap({south});
  ASSERT_EQ(requests.size(), 1U);
  EXPECT_EQ(requests[0].game->name, "party");
  EXPECT_EQ(requests[0].name, "as");
  EXPECT_EQ(requests[0].way, Way::create);

  start_playing();
  hold(SDL_CONTROLLER_BUTTON_BACK);
  tap({SDL_CONTROLLER_BUTTON_START, down, down, south});
  EXPECT_EQ(done, Texts{"leave"});
}

}  // namespace
}  // namespace tandem::detail::desktop
