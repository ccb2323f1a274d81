#pragma once

#include <gtest/gtest.h>

#include <tandem/render/detail/stage.hpp>
#include <tandem/render/render.hpp>

#include "fake_platform.hpp"

namespace tandem::detail::testing {

struct StageFixture : ::testing::Test {
  /// Runs one frame, in which `paint` draws.
  template <class Paint>
  Picture draw(const Paint& paint, double dt = 1.0 / 60) {
    paint(stage.begin_frame(display, dt));
    return stage.end_frame();
  }
  Picture idle(double dt = 1.0 / 60) {
    return draw([](Canvas& /*canvas*/) {}, dt);
  }

  FakePlatform platform;
  Stage stage{platform};
  Display display{.size = {400, 400}};
};

}  // namespace tandem::detail::testing
