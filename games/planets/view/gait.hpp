#pragma once

#include "moment.hpp"

namespace planets {

/// Moves a character's feet about their places in the rules: they stride on the ground, and trail
/// and dangle in flight. It works from positions, as another player's velocity is not displayed.
class Gait {
 public:
  explicit Gait(const Character& character)
      : last_(character.pos), aloft_(character.grounded ? 0 : 1) {}

  void advance(const Character& character, const Moment& now) {
    if (now.dt <= 0) return;
    const Vec moved = limit((character.pos - last_) / now.dt, movement::leap_speed);
    last_ = character.pos;
    velocity_ += (moved - velocity_) * now.easing(0.07);
    aloft_ = maths::lerp(aloft_, character.grounded ? 0 : 1, now.easing(0.06));
    phase_ += pace(character) * now.dt / units_per_radian;
  }

  Vec velocity() const { return velocity_; }

  Body pose(const Character& character, const Moment& now) const {
    const Vec up = direction(character.up);
    const Vec ahead = perpendicular(up);
    const double effort = maths::min(std::abs(pace(character)) / 250, 1);
    Body circles = body_of(character);
    for (const std::size_t foot : {1, 2}) {
      const double side = foot == 1 ? -1 : 1;
      const Vec swing = direction(phase_) * side;
      // A foot is lifted while it swings forward, and both draw in under the body.
      const Vec stride =
          (ahead * ((24 * swing.y) - (12 * side))) + (up * (15 * maths::max(swing.x, 0)));
      const Vec dangle = limit(velocity_ * -0.03, 15) +
                         (direction((4 * now.seconds) + (2 * side)) * 4) - (ahead * (4 * side));
      const Vec leg = circles[foot].centre - character.pos;
      const Vec moved = leg + (stride * (effort * (1 - aloft_))) + (dangle * aloft_);
      // Any longer, and the foot would come off.
      circles[foot].centre = character.pos + limit(moved, length(leg));
    }
    return circles;
  }

 private:
  static constexpr double units_per_radian = 27;

  double pace(const Character& character) const {
    return dot(velocity_, perpendicular(direction(character.up)));
  }

  Vec last_;
  Vec velocity_;
  double aloft_;
  double phase_ = 0;
};

}  // namespace planets
