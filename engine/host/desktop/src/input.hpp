#pragma once

#include <optional>

#include <SDL.h>

#include <tandem/render/detail/devices.hpp>

#include "menu/form.hpp"
#include "menu/menus.hpp"
#include "system/gamepads.hpp"

namespace tandem::detail::desktop {

/// Hands each of the player's events to the menus or to the game.
class InputRouter {
 public:
  struct Target {
    Devices* game = nullptr;  ///< Null outside play.
    Vec screen;               ///< In points.
    double scale = 1;         ///< SDL's coordinates per point.
  };

  InputRouter(Menus& menus, Form& form, Gamepads& pads)
      : menus_(&menus), form_(&form), pads_(&pads) {}

  void handle(const SDL_Event& event, const Target& target);
  /// Call it often. True if a held stick or D-pad has moved the focus.
  bool update(const Target& target, Time now);

 private:
  void follow_menus(const Target& target);
  void on_key(const SDL_KeyboardEvent& event, Devices* game);
  void on_menu_key(const SDL_KeyboardEvent& event);
  void on_mouse_button(const SDL_MouseButtonEvent& event, const Target& target);
  void on_finger(const SDL_TouchFingerEvent& event, const Target& target);
  void on_pad(Devices* game);
  /// Whether it is the menus'.
  bool press(Vec at);

  Menus* menus_;
  Form* form_;
  Gamepads* pads_;
  PadState pad_;
  std::optional<Move> held_move_;
  std::optional<Time> repeat_at_;
  std::optional<SDL_FingerID> menu_finger_;
  bool was_modal_ = true;
  /// The key that is held has opened this page, so it must neither type nor repeat there.
  bool stale_key_ = false;
};

}  // namespace tandem::detail::desktop
