#pragma once

#include <tandem/frame.hpp>

#include "art/icons.hpp"

namespace realm {

/// The world and all that happens in it. It sets the camera.
class Scene {
 public:
  void draw(const Frame<Realm>& frame, Canvas& canvas, Speaker& /*speaker*/) {
    const Hero* me = frame.find<Hero>(Id::of(frame.me()));
    canvas.background(colour_of(Tile::grass));
    canvas.look_at(me != nullptr ? Vec{me->pos} : world_centre, 20);
    for (const auto [id, owner, hero] : frame.all<Hero>())
      canvas.circle(hero.pos, body_radius, hero_colour(owner));
  }
};

}  // namespace realm
