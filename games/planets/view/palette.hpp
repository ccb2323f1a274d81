#pragma once

#include <array>
#include <cstddef>

#include <tandem/view.hpp>

#include "../rules.hpp"

namespace planets {

/// Blue and an orange red differ in lightness and along the blue-yellow axis, so they stay apart
/// under red-green colour blindness.
constexpr Colour colour_of(Team team) {
  if (team == Team::none) return colours::mist;
  return Colour::hex(team == Team::decla ? 0x4db8ff : 0xff5a3c);
}

/// A team's emblem in the world: decla's circle, or red's triangle pointing along `angle`. Either
/// looks about as large as a circle of `radius`.
inline void draw_mark(Painter& painter, Team team, Vec at, double radius, double angle,
                      Colour colour) {
  if (team == Team::decla) painter.circle(at, radius, colour);
  if (team == Team::red) painter.shape(shapes::triangle, at, 1.35 * radius, angle, colour);
}

/// A wheel of colours that glow well in the dark, and that spends little time near the teams' own.
inline Colour lamp_colour(double hue) {
  static constexpr std::array<std::uint32_t, 6> wheel{0xf030a8, 0xff9050, 0x20d890,
                                                      0x10c8e0, 0x5858ff, 0xa840ff};
  const double turns = hue / maths::tau;
  const double place = (turns - std::floor(turns)) * wheel.size();
  const auto before = static_cast<std::size_t>(place);
  const double share = maths::clamp((2 * (place - std::floor(place))) - 0.5, 0, 1);
  return mix(Colour::hex(wheel[before % wheel.size()]),
             Colour::hex(wheel[(before + 1) % wheel.size()]), share);
}

}  // namespace planets
