#pragma once

#include "situation.hpp"

namespace planets::hud {

/// Shows exactly the view that the rules grant, whatever the shape of the screen.
class Camera {
 public:
  void point(const Situation& s, Canvas& canvas) {
    const Vec screen = canvas.screen_size();
    aspect_ = maths::clamp(screen.x / screen.y, view::narrowest, view::widest);
    const Vec half = view_box({}, aspect_).high;

    // The character goes a moment before the Lookout says where it died.
    const bool post_is_stale = s.me == nullptr && s.player.alive;
    const Vec eye = post_is_stale ? eye_ : eye_of(s.me, s.lookout);
    since_cut_ += canvas.dt();
    if (s.frame.dt() < 0.25 && !within(eye, eye_, cut_distance)) since_cut_ = 0;
    // The server tells of little beyond the view, so a long glide would cross empty space.
    const Vec lag = since_cut_ == 0 ? Vec{} : centre_ - eye;
    eye_ = eye;
    centre_ = eye + limit(lag * maths::exp(-canvas.dt() / trail_seconds),
                          greatest_trail * maths::min(half.x, half.y));

    canvas.fit(centre_, half * 2);
    window_ = Box::centred(screen / 2, 2 * half * canvas.zoom());
  }

  /// Call it once the world and its tags are drawn: hides what is beyond the view, and softens
  /// cuts.
  void frame(Canvas& canvas) const {
    ui::letterbox(canvas, window_);
    if (since_cut_ >= fade_seconds) return;
    const Vec screen = canvas.screen_size();
    canvas.screen().box(screen / 2, screen, colours::night.faded(1 - (since_cut_ / fade_seconds)));
  }

  double aspect() const { return aspect_; }
  /// The part of the screen that shows the world.
  const Box& window() const { return window_; }

 private:
  static constexpr double trail_seconds = 0.06;
  static constexpr double greatest_trail = 0.04;  ///< Of half the view's shorter side.
  static constexpr double cut_distance = 700;
  static constexpr double fade_seconds = 0.35;

  double aspect_ = 16.0 / 9;
  Vec eye_;
  Vec centre_;
  double since_cut_ = 0;
  Box window_;
};

}  // namespace planets::hud
