#include <limits>

#include "stage_fixture.hpp"

namespace tandem {
namespace {

using CanvasTest = detail::testing::StageFixture;
using colours::white;

/// The opacity that the crisp shapes of a batch add up to at a place, by the shader's formula. It
/// is above 1 where triangles overlap.
double coverage(const detail::Batch& batch, Vec at) {
  at += {1e-3, 3e-4};  // Off the edges that triangles share.
  double sum = 0;
  for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
    const detail::Vertex& a = batch.vertices[batch.indices[i]];
    const detail::Vertex& b = batch.vertices[batch.indices[i + 1]];
    const detail::Vertex& c = batch.vertices[batch.indices[i + 2]];
    const double area = cross(b.pixel - a.pixel, c.pixel - a.pixel);
    const double of_a = cross(b.pixel - at, c.pixel - at) / area;
    const double of_b = cross(c.pixel - at, a.pixel - at) / area;
    const bool inside = of_a >= 0 && of_b >= 0 && of_a + of_b <= 1;
    if (!inside || a.figure.glow != 0) continue;
    const Vec local = (a.local * of_a) + (b.local * of_b) + (c.local * (1 - of_a - of_b));
    const Vec q{std::abs(local.x) - a.figure.half_width, std::abs(local.y) - a.figure.half_height};
    const double away = length({maths::max(q.x, 0), maths::max(q.y, 0)}) +
                        maths::min(maths::max(q.x, q.y), 0) - a.figure.radius;
    sum += maths::clamp(0.5 - away, 0, 1) * a.colour[3] / 255;
  }
  return sum;
}

/// Of what lies in the top left 100 × 100 pixels.
double area(const detail::Batch& batch) {
  double sum = 0;
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x) sum += coverage(batch, {x + 0.5, y + 0.5});
  }
  return sum;
}

TEST_F(CanvasTest, ShapesCoverTheirTrueArea) {
  const Vec middle{50.3, 50.1};
  const auto area_of = [&](const auto& paint) {
    return area(draw([&](Canvas& canvas) { paint(canvas.screen()); }).screen);
  };
  const std::array<Vec, 3> triangle{{{10, 10}, {90, 10}, {10, 70}}};
  const std::array<Vec, 3> reversed{triangle[2], triangle[1], triangle[0]};
  using maths::pi;
  EXPECT_NEAR(area_of([&](Painter p) { p.circle(middle, 30, white); }), pi * 900, 5);
  EXPECT_NEAR(area_of([&](Painter p) { p.circle(middle, 30, white, {.outline = 4}); }), pi * 240,
              8);
  EXPECT_NEAR(area_of([&](Painter p) { p.box(middle, {60, 40}, white, {.corner = 10}); }),
              2400 - 400 + (pi * 100), 5);
  EXPECT_NEAR(area_of([&](Painter p) { p.box(middle, {60, 40}, white, {.outline = 4}); }), 796, 8);
  EXPECT_NEAR(area_of([&](Painter p) { p.line({20, 20}, {50, 60}, 6, white); }), 300 + (pi * 9), 3);
  EXPECT_NEAR(area_of([&](Painter p) { p.arc(middle, 30, 1, -2, 6, white); }), 360 + (pi * 9), 5);
  EXPECT_NEAR(area_of([&](Painter p) { p.polygon(triangle, white); }), 2400, 8);
  EXPECT_NEAR(area_of([&](Painter p) { p.polygon(reversed, white); }), 2400, 8);
  EXPECT_NEAR(area_of([&](Painter p) { p.shape(shapes::dart, middle, 40, 2, white); }),
              1600 * 1.38 * 0.72, 8);
}

TEST_F(CanvasTest, AnArcRunsClockwiseFromItsStart) {
  const detail::Picture picture =
      draw([](Canvas& canvas) { canvas.screen().arc({50, 50}, 30, 0, 2, 6, white); });
  EXPECT_NEAR(coverage(picture.screen, {50, 80}), 1, 0.01);
  EXPECT_EQ(coverage(picture.screen, {50, 20}), 0);
}

TEST_F(CanvasTest, EdgesAreOnePixelSoftAtAnyDensity) {
  display.density = 3;
  const detail::Picture picture =
      draw([](Canvas& canvas) { canvas.screen().circle({50, 50}, 20, white); });
  EXPECT_EQ(picture.width, 1200);
  EXPECT_NEAR(coverage(picture.screen, {209.5, 150}), 1, 0.01);
  EXPECT_NEAR(coverage(picture.screen, {210, 150}), 0.5, 0.01);
  EXPECT_NEAR(coverage(picture.screen, {210.5, 150}), 0, 0.01);
}

TEST_F(CanvasTest, APlaceFarFromTheOriginIsDrawnExactly) {
  const Vec far{3e10, -7e10};
  const detail::Picture picture = draw([&](Canvas& canvas) {
    canvas.look_at(far, 4);
    canvas.circle(far + Vec{0.25, 0}, 0.1, white);
  });
  EXPECT_NEAR(coverage(picture.world, {235, 200}), 0.5, 0.01);
}

TEST_F(CanvasTest, TheCameraShowsTheSameAreaOnAnyScreen) {
  for (const Vec size : {Vec{390, 844}, Vec{2560, 1080}}) {
    display.size = size;
    draw([&](Canvas& canvas) {
      canvas.look_at({5, 5}, 900);
      const Vec shown = canvas.to_world(size) - canvas.to_world({});
      EXPECT_NEAR(shown.x * shown.y, 900 * 900, 1e-3);
      canvas.fit({}, {100, 100});
      EXPECT_NEAR(canvas.zoom() * 100, maths::min(size.x, size.y), 1e-9);
    });
  }
}

TEST_F(CanvasTest, AFollowedTargetStaysOnScreenAndIsCaughtUpWith) {
  Vec shown;
  const auto follow = [&](Vec target) {
    draw([&](Canvas& canvas) {
      canvas.follow(target, 400);
      shown = canvas.to_screen(target);
    });
  };
  follow({70, 70});
  EXPECT_EQ(shown, (Vec{200, 200}));
  follow({9000, 70});
  EXPECT_GT(shown.x, 300);
  EXPECT_LT(shown.x, 400);
  for (int frame = 0; frame < 60; ++frame) follow({9000, 70});
  EXPECT_NEAR(shown.x, 200, 0.1);
}

TEST_F(CanvasTest, WhatIsOffScreenOrNotFiniteIsLeftOut) {
  const detail::Picture picture = draw([](Canvas& canvas) {
    for (const double bad : {1e6, std::nan(""), std::numeric_limits<double>::infinity()}) {
      canvas.circle({bad, 0}, 10, white, {.outline = 1, .glow = 5});
      canvas.line({bad, 0}, {bad, 9}, 2, white);
      canvas.arc({0, bad}, 10, 0, 1, 2, white);
      canvas.shape(shapes::diamond, {bad, bad}, 10, 0, white);
      canvas.text({bad, 0}, "far");
    }
    canvas.circle({}, std::nan(""), white);
    canvas.circle({}, -5, white);
    canvas.polygon({}, white);
  });
  EXPECT_EQ(picture.world.vertices.size(), 0U);
}

TEST_F(CanvasTest, AFrameHasALimitedSizeAndKeepsItsScreenLayer) {
  const detail::Picture picture = draw([](Canvas& canvas) {
    for (int i = 0; i < 50'000; ++i) canvas.circle({}, 5, white);
    canvas.screen().circle({9, 9}, 5, white);
  });
  EXPECT_EQ(picture.world.vertices.size(), 131'072U);
  EXPECT_LT(std::ranges::max(picture.world.indices), picture.world.vertices.size());
  EXPECT_FALSE(picture.screen.vertices.empty());
}

TEST_F(CanvasTest, EffectsAreLimitedAndEndByThemselves) {
  const auto flood = [](Canvas& canvas) { canvas.burst({}, white, {.count = 1'000'000}); };
  EXPECT_EQ(draw(flood).world.vertices.size(), 4U * 4096);
  draw([](Canvas& canvas) {
    canvas.float_text({}, "+1", white);
    canvas.flash_screen(colours::danger);
  });
  EXPECT_FALSE(idle().screen.vertices.empty());
  for (int frame = 0; frame < 5; ++frame) idle(0.25);
  const detail::Picture later = idle();
  EXPECT_EQ(later.world.vertices.size() + later.screen.vertices.size(), 0U);
}

TEST_F(CanvasTest, ATrailIsNoDenserOnAFasterDisplay) {
  const auto wake_after_a_second = [&](int frames) {
    std::size_t quads = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const auto paint = [](Canvas& canvas) { canvas.trail({}, 5, white); };
      quads = draw(paint, 1.0 / frames).world.vertices.size() / 4;
    }
    return static_cast<double>(quads);
  };
  EXPECT_NEAR(wake_after_a_second(60), 24, 2);
  EXPECT_NEAR(wake_after_a_second(240), 24, 2);
}

TEST_F(CanvasTest, ShakingMovesThePictureUnlessMotionIsReduced) {
  const auto corner = [&](double shake) {
    const auto paint = [&](Canvas& canvas) {
      canvas.shake(shake);
      canvas.look_at({}, 400);
      canvas.circle({}, 5, white);
    };
    return draw(paint).world.vertices[0].pixel;
  };
  const auto still = corner(0);
  display.reduced_motion = true;
  EXPECT_EQ(corner(10), still);
  display.reduced_motion = false;
  EXPECT_NE(corner(10), still);
}

/// Roughly as someone without red or without green cones sees it: red and green light fall into one
/// channel. The square root brings that back to a perceptual scale.
Vec as_dichromat_sees(Colour colour, double red_share) {
  const double yellow =
      maths::lerp(colour.green * colour.green, colour.red * colour.red, red_share);
  return {maths::sqrt(yellow), colour.blue};
}

TEST(PlayerColours, StayApartForRedGreenColourBlindPlayers) {
  for (const double red_share : {0.11, 0.29}) {
    for (std::uint16_t a = 1; a <= 8; ++a) {
      for (std::uint16_t b = 1; b < a; ++b) {
        EXPECT_GT(distance(as_dichromat_sees(colour_of({a}), red_share),
                           as_dichromat_sees(colour_of({b}), red_share)),
                  0.18)
            << a << " and " << b;
      }
    }
  }
}

TEST_F(CanvasTest, EffectsLastLongerInSlowMotion) {
  draw([](Canvas& canvas) {
    canvas.effect_speed(0.1);
    canvas.flash({}, 50);
  });
  for (int i = 0; i < 10; ++i) idle(0.1);
  EXPECT_FALSE(idle().world.vertices.empty());
  draw([](Canvas& canvas) { canvas.effect_speed(1); });
  EXPECT_TRUE(idle(0.2).world.vertices.empty());
}

}  // namespace
}  // namespace tandem
