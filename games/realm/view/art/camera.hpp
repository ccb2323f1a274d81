#pragma once

#include "pixels.hpp"

namespace realm::art {

/// Trails a hero, never shows what is out of `sight`, and keeps the art's pixels on the screen's.
class Camera {
 public:
  void follow(Canvas& canvas, Vec target) {
    const Vec screen = canvas.screen_size();
    const double zoom = zoom_for(screen);
    const bool jumped = !within(target, target_, settings.jump_distance);
    lag_ = jumped ? Vec{} : limit((lag_ + target_ - target) * maths::exp(-9 * canvas.dt()), leash);
    target_ = target;
    // Apart, so that the hero does not tremble between two roundings.
    const Vec centre = snapped(target, 1 / zoom) + snapped(lag_, 1 / zoom) +
                       (Vec{fraction(screen.x / 2), fraction(screen.y / 2)} / zoom);
    canvas.look_at(centre, maths::sqrt(screen.x * screen.y) / zoom);
  }

 private:
  static constexpr double leash = 1;
  /// Allows for the leash and for shaking.
  static constexpr double widest = 2 * (sight - leash - 1);
  /// Bounds the vertices of a frame.
  static constexpr double most_tiles = 1000;

  /// Points to a tile: a whole or half number of them to each pixel.
  static double zoom_for(Vec screen) {
    constexpr double step = 0.5 / pixel;
    const double narrow = maths::min(screen.x, screen.y);
    const double wanted = narrow < 480 ? 30 : narrow < 600 ? 36 : narrow < 860 ? 42 : 48;
    const double least = maths::max(maths::max(screen.x, screen.y) / widest,
                                    maths::sqrt(screen.x * screen.y / most_tiles));
    return maths::max(wanted, std::ceil(least / step) * step);
  }

  Vec target_;
  Vec lag_;
};

}  // namespace realm::art
