#pragma once

#include <tandem/frame.hpp>
#include <tandem/render.hpp>

#include "../rules.hpp"
#include "palette.hpp"

namespace planets {

/// The world: space, planets, lamps, characters and shots.
class Scene {
 public:
  void draw(const Frame<Planets>& frame, Canvas& canvas) {
    for (const auto [id, owner, planet] : frame.all<Planet>())
      canvas.circle(planet.pos, planet.radius, colours::panel);
    for (const auto [id, owner, character] : frame.all<Character>()) {
      for (const Circle& part : body_of(character))
        canvas.circle(part.centre, part.radius, colour_of(character.team));
    }
    for (const auto [id, owner, shot] : frame.all<Shot>())
      canvas.circle(shot.pos, weapon::shot_radius, colour_of(shot.team));
  }
};

}  // namespace planets
