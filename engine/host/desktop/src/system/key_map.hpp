#pragma once

#include <optional>

#include <SDL.h>

#include <tandem/render/controls.hpp>

// SDL's keys and buttons as the engine's. Nothing, for those that a view cannot read.
namespace tandem::detail::desktop {

constexpr std::optional<Key> key_of(SDL_Scancode code) {
  switch (code) {
    case SDL_SCANCODE_KP_ENTER: return Key::enter;
    case SDL_SCANCODE_F3: return Key::f3;
    case SDL_SCANCODE_LCTRL:
    case SDL_SCANCODE_RCTRL: return Key::control;
    case SDL_SCANCODE_LSHIFT:
    case SDL_SCANCODE_RSHIFT: return Key::shift;
    default: break;
  }
  // Both are USB HID usage numbers.
  const bool known = (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_SPACE) ||
                     (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP);
  return known ? std::optional(static_cast<Key>(code)) : std::nullopt;
}

constexpr std::optional<Key> key_of_mouse_button(int button) {
  switch (button) {
    case SDL_BUTTON_LEFT: return Key::mouse_left;
    case SDL_BUTTON_MIDDLE: return Key::mouse_middle;
    case SDL_BUTTON_RIGHT: return Key::mouse_right;
    default: return std::nullopt;
  }
}

constexpr std::optional<Key> key_of_pad_button(int button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_A: return Key::pad_south;
    case SDL_CONTROLLER_BUTTON_B: return Key::pad_east;
    case SDL_CONTROLLER_BUTTON_X: return Key::pad_west;
    case SDL_CONTROLLER_BUTTON_Y: return Key::pad_north;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return Key::pad_left_bumper;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return Key::pad_right_bumper;
    case SDL_CONTROLLER_BUTTON_BACK: return Key::pad_select;
    case SDL_CONTROLLER_BUTTON_START: return Key::pad_start;
    case SDL_CONTROLLER_BUTTON_LEFTSTICK: return Key::pad_left_stick;
    case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return Key::pad_right_stick;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return Key::pad_up;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return Key::pad_down;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return Key::pad_left;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return Key::pad_right;
    default: return std::nullopt;
  }
}

}  // namespace tandem::detail::desktop
