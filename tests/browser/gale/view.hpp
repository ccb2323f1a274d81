#pragma once

#include <tandem/view.hpp>

#include "server.hpp"

namespace gale {

struct GaleView {
  static Input input(const Controls& controls) { return {controls.stick()}; }

  static void draw(const Frame<Gale>& frame, Canvas& canvas) {
    if (const Kite* me = frame.find<Kite>(frame.me())) canvas.look_at(me->pos, 900);
    ui::arena(canvas, {0, 0}, {1060, 1060});
    for (const auto [id, owner, kite] : frame.all<Kite>()) {
      canvas.trail(kite.pos, 6, colour_of(owner));
      canvas.shape(shapes::diamond, kite.pos, 22, maths::pi / 2, colour_of(owner), {.glow = 14});
      canvas.text(kite.pos - Vec{0, 48}, kite.name, {.size = 20});
    }
  }
};

}  // namespace gale
