#pragma once

#include "flares.hpp"

namespace planets {

/// What each look draws with on one frame. Its times are the game's, which slow down at the ending.
struct Moment {
  Canvas& canvas;
  Flares& flares;
  double dt = 0;
  double seconds = 0;

  /// The share of the way to its goal that a value covers on this frame, if it lags by `lag`.
  double easing(double lag) const { return maths::easing(dt, lag); }
  /// From 0 to 1 and back, `rate` times a second.
  double pulse(double rate) const { return 0.5 + (0.5 * maths::sin(maths::tau * rate * seconds)); }
  /// A width in units, raised if it would be less than `points` on this screen.
  double at_least(double points, double units) const {
    return maths::max(units, points / canvas.zoom());
  }

  Box view() const { return canvas.in_view(); }
};

}  // namespace planets
