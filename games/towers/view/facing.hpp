#pragma once

#include "../rules.hpp"

namespace towers {

/// How the field lies on the canvas. On a tall screen x and y are swapped, which is its own
/// inverse, so the same calls lead from the field to the canvas and back.
struct Facing {
  bool tall = false;

  constexpr Vec point(Vec at) const { return tall ? Vec{at.y, at.x} : at; }
  constexpr double angle(double radians) const {
    return tall ? (maths::pi / 2) - radians : radians;
  }
};

}  // namespace towers
