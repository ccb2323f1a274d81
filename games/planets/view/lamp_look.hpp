#pragma once

#include "moment.hpp"

namespace planets {

/// A small sun. It kindles when it appears, and its colour drifts towards the team it leans to.
class LampLook {
 public:
  explicit LampLook(const Lamp& lamp) : colour_(goal_of(lamp)) {}

  void draw(const Lamp& lamp, const Moment& now) {
    colour_ = mix(colour_, goal_of(lamp), now.easing(0.8));
    kindled_ = maths::lerp(kindled_, 1, now.easing(0.35));
    const double breath = now.pulse(0.15 + (0.02 * lamp.hue));
    const double power = lamp.brightness * kindled_ * (0.94 + (0.12 * breath));
    Canvas& canvas = now.canvas;
    canvas.light(
        {.at = lamp.pos, .colour = colour_, .strength = 2.6 * power, .reach = 3000, .radius = 60});

    const Colour hot = mix(colour_, colours::white, 0.7);
    canvas.glow(lamp.pos, 260 * power, hot.faded(0.75));
    for (int i = 0; i < 3; ++i) {
      constexpr std::array<Vec, 4> ray{{{1, 0}, {0, 0.045}, {-1, 0}, {0, -0.045}}};
      const double size = power * (110 + (40 * now.pulse(0.21 + (0.07 * i))));
      canvas.shape(ray, lamp.pos, size, lamp.hue + (0.08 * now.seconds) + (i * maths::pi / 3),
                   hot.faded(0.45), {.additive = true});
    }
    canvas.circle(lamp.pos, 26 * kindled_, colours::white, {.glow = 50});
  }

 private:
  static Colour goal_of(const Lamp& lamp) {
    const Colour own = lamp_colour(lamp.hue);
    return lamp.lean == Team::none ? own : mix(own, colour_of(lamp.lean), 0.3);
  }

  Colour colour_;
  double kindled_ = 0.2;
};

}  // namespace planets
