#pragma once

#include <cstddef>
#include <vector>

#include "palette.hpp"

namespace planets {

/// Brief lights, as of an explosion. Beyond the limit, new ones are dropped.
class Flares {
 public:
  static constexpr std::size_t most = 12;

  void add(const Light& light, double seconds) {
    if (flares_.size() < most) flares_.push_back({.light = light, .seconds = seconds});
  }

  void draw(Canvas& canvas, double dt) {
    for (Flare& flare : flares_) {
      Light light = flare.light;
      light.strength *= flare.left * flare.left;
      canvas.light(light);
      flare.left -= dt / flare.seconds;
    }
    std::erase_if(flares_, [](const Flare& flare) { return flare.left <= 0; });
  }

 private:
  struct Flare {
    Light light;
    double seconds = 1;
    double left = 1;
  };

  std::vector<Flare> flares_;
};

}  // namespace planets
