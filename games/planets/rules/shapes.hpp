#pragma once

#include <array>
#include <cstddef>

#include "rows.hpp"

// The rows as shapes, for collision, light and picture alike.
namespace planets {

/// The head, then the feet.
using Body = std::array<Circle, 3>;

inline Body body_of(const Character& character) {
  const Vec up = direction(character.up);
  const Vec hips = character.pos - up * body::leg_length;
  const Vec aside = perpendicular(up) * body::half_stance;
  return {{{character.pos, body::head_radius},
           {hips - aside, body::foot_radius},
           {hips + aside, body::foot_radius}}};
}

inline Shape shape_of(const Body& circles) { return Shape::blend(circles, body::softness); }

inline Shape shape_of(const Planet& planet) {
  constexpr double rounding = 14;
  std::array<Vec, 7> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = planet.pos + planet.corners[i] - unit(planet.corners[i]) * rounding;
  }
  return Shape::polygon(corners, rounding);
}

/// The part of the world that has `share` of a view's area.
inline Box view_box(Vec centre, double aspect, double share = 1) {
  const double height = maths::sqrt(view::area * share / aspect);
  return Box::centred(centre, Vec{height * aspect, height});
}

}  // namespace planets
