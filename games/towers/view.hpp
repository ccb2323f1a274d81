#pragma once

#include <tandem/frame.hpp>
#include <tandem/render.hpp>

#include "rules.hpp"

namespace towers {

struct TowersView {
  Input input(const Controls& controls) { return {controls.pointer(), true}; }
  void draw(const Frame<Towers>& /*frame*/, Canvas& canvas) {
    canvas.fit(Vec{field_width, field_height} / 2, {field_width, field_height});
  }
};

}  // namespace towers
