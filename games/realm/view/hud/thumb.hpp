#pragma once

#include "theme.hpp"

namespace realm::hud {

/// The right thumb's floating stick. It is made from the pointer, because the engine's own would
/// take every finger in its half of the screen, and leave none for the pack's many slots.
class Thumb {
 public:
  /// Once for each input sample. `free` is false for a finger that landed on the interface.
  void sample(const Controls& controls, bool free) {
    const bool was_down = down_;
    const bool landed = controls.pressed(Key::mouse_left);
    down_ = free && controls.down(Key::mouse_left);
    lifted_ = was_down && !down_;
    if (down_ && landed) {
      origin_ = controls.screen_press();
      samples_ = 0;
      way_ = {};
    }
    if (!down_ && (!lifted_ || landed)) return;
    ++samples_;
    const Vec at = controls.screen_pointer();
    origin_ = at - limit(at - origin_, reach);
    if (!within(at, origin_, dead_zone)) way_ = unit(at - origin_);
  }

  bool down() const { return down_; }
  bool lifted() const { return lifted_; }
  bool dragged() const { return (down_ || lifted_) && way_ != Vec{}; }
  /// Too long for the start of a drag.
  bool held() const { return down_ && samples_ > 3; }
  Vec way() const { return way_; }

  void draw(Canvas& canvas) const {
    if (!down_) return;
    Painter screen = canvas.screen();
    screen.circle(origin_, reach, ink::gold.faded(0.07));
    screen.circle(origin_, reach, ink::gold.faded(0.4), {.outline = 1.5});
    screen.circle(origin_ + limit(canvas.controls().screen_pointer() - origin_, reach), 22,
                  ink::gold.faded(0.45));
  }

 private:
  static constexpr double reach = 52;
  static constexpr double dead_zone = 14;

  Vec origin_;
  Vec way_;
  int samples_ = 0;
  bool down_ = false;
  bool lifted_ = false;
};

}  // namespace realm::hud
