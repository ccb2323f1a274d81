#pragma once

#include <tandem/view.hpp>

namespace towers::hud {
using namespace tandem;

/// The mouse or a finger, as presses, drags and releases. In points.
struct Pointer {
  /// A press that strays further is a drag.
  static constexpr double slack = 10;

  Vec at;
  Vec origin;  ///< Of the latest press.
  bool finger = false;
  bool held = false;
  bool dragged = false;

  /// Call it once for each input sample.
  template <class Press, class Release>
  void read(const Controls& controls, const Press& press, const Release& release) {
    const bool pressed = controls.pressed(Key::mouse_left);
    finger = controls.device() == Device::touch;
    if (!pressed) at = controls.screen_pointer();
    if (held && (pressed || !controls.down(Key::mouse_left))) {
      dragged = dragged || (finger && strayed());
      held = false;
      release();
    }
    if (pressed) {
      origin = controls.screen_press();
      at = controls.screen_pointer();
      held = true;
      dragged = false;
      press();
    }
    // A mouse may have let go within this sample and then moved on, which is no drag.
    if (held && (finger || !pressed) && strayed()) dragged = true;
  }

 private:
  bool strayed() const { return !within(at, origin, slack); }
};

}  // namespace towers::hud
