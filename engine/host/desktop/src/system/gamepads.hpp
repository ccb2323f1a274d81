#pragma once

#include <bitset>
#include <cstddef>
#include <vector>

#include <SDL.h>

#include <tandem/core/time.hpp>
#include <tandem/render/controls.hpp>

#include "system/owned.hpp"

namespace tandem::detail::desktop {

struct PadState {
  static constexpr std::size_t button_count = 16;
  static constexpr Key key(std::size_t button) {
    return static_cast<Key>(static_cast<std::size_t>(Key::pad_south) + button);
  }
  static constexpr std::size_t button(Key key) {
    return static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::pad_south);
  }

  Vec left;
  Vec right;
  std::bitset<button_count> buttons;
  bool guide = false;
};

/// The gamepads that are plugged in. The one that was used last is the player's.
class Gamepads {
 public:
  static constexpr std::size_t max_pads = 8;

  Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  /// False if the event is not a gamepad's.
  bool handle(const SDL_Event& event);
  PadState state() const { return pads_.empty() ? PadState{} : pads_.front().state; }
  /// Never cuts a longer rumble short.
  void rumble(Duration length);

 private:
  struct Pad {
    Owned<SDL_GameController, SDL_GameControllerClose> controller;
    SDL_JoystickID id = 0;
    PadState state;
  };

  void open(int index);
  /// Null if it is not open.
  PadState* state_of(SDL_JoystickID id, bool takes_over);

  bool started_;
  std::vector<Pad> pads_;  ///< The player's is the first.
  Uint64 rumbles_until_ms_ = 0;
};

}  // namespace tandem::detail::desktop
