#pragma once

#include <gtest/gtest.h>

#include <tandem/render.hpp>
#include <tandem/render/detail/stage.hpp>

#include "fake_platform.hpp"

namespace tandem::testing {

struct StageFixture : ::testing::Test {
  /// Runs one frame, in which `paint` draws.
  template <class Paint>
  detail::Picture draw(const Paint& paint, double dt = 1.0 / 60) {
    paint(stage.begin_frame(display, dt));
    return stage.end_frame();
  }
  detail::Picture idle(double dt = 1.0 / 60) {
    return draw([](Canvas& /*canvas*/) {}, dt);
  }

  FakePlatform platform;
  detail::Stage stage{platform};
  detail::Display display{.size = {400, 400}};
};

}  // namespace tandem::testing
