#pragma once

#include <tandem/render.hpp>

#include "../rules.hpp"

namespace planets {

/// Blue and an orange red differ in lightness and along the blue-yellow axis, so they stay apart
/// under red-green colour blindness.
constexpr Colour colour_of(Team team) {
  if (team == Team::none) return colours::mist;
  return Colour::hex(team == Team::decla ? 0x4db8ff : 0xff5a3c);
}

}  // namespace planets
