#include <limits>

#include <tandem/core/random.hpp>

#include "../src/lighting/plan.hpp"
#include "stage_fixture.hpp"

namespace tandem::detail {
namespace {

Shape random_shape(Random& random) {
  const Vec centre = random.point(700);
  const double size = random.real(5, 500);
  const double softness = random.real(0, 40);
  const int count = random.integer(3, 8);
  std::vector<Vec> corners;
  std::vector<Circle> circles;
  for (int i = 0; i < count; ++i) {
    corners.push_back(centre + (direction(i * maths::tau / count) * size * random.real(0.3, 1)));
    circles.push_back({corners.back(), size * random.real(0.05, 0.6)});
  }
  return random.chance(0.5) ? Shape::polygon(corners, softness) : Shape::blend(circles, softness);
}

const TileRun* run_at(const std::vector<TileRun>& runs, Vec tile) {
  const auto found = std::ranges::find_if(runs, [tile](const TileRun& run) {
    return run.row == std::floor(tile.y) && tile.x >= run.first && tile.x < run.first + run.count;
  });
  return found == runs.end() ? nullptr : &*found;
}

TEST(Tiles, HoldEveryPlaceWhereAShapeMattersAndLittleElse) {
  Random random(1);
  std::vector<TileRun> runs;
  int deep = 0;
  int left_out = 0;
  for (int i = 0; i < 300; ++i) {
    const Shape shape = random_shape(random);
    const Grid tiles = Grid::over(Box::centred({}, {1200, 800}), random.real(15, 120));
    const double outer = random.real(-30, 250);
    const double inner = outer - random.real(1, 200);
    find_tiles(shape, tiles, inner, outer, runs);
    for (int j = 0; j < 2000; ++j) {
      const Vec at{random.real(-600, 600), random.real(-400, 400)};
      const double away = shape.distance(at);
      const TileRun* run = run_at(runs, tiles.to_cells(at));
      if (run == nullptr) {
        ASSERT_GE(away, outer) << i;
        ++left_out;
      } else if (run->deep) {
        ASSERT_LT(away, inner) << i;
        ++deep;
      } else {
        ASSERT_LT(away, outer + (1.5 * tiles.cell)) << i;
        ASSERT_GT(away, inner - (1.5 * tiles.cell)) << i;
      }
    }
  }
  EXPECT_GT(deep, 10'000);
  EXPECT_GT(left_out, 10'000);
}

struct Lighting : testing::StageFixture {
  /// A view of 1,000 × 1,000 units.
  template <class Paint>
  const LitPicture& plan(const Paint& paint, Vec centre = {}) {
    return *draw([&](Canvas& canvas) {
              canvas.look_at(centre, 1000);
              canvas.haze({});
              paint(canvas);
            }).lit;
  }

  static int lights_in(const LitPicture& picture) {
    return static_cast<int>(picture.lights.ranges[3]);
  }
};

TEST_F(Lighting, LastsOneFrame) {
  EXPECT_EQ(idle().lit, nullptr);
  EXPECT_EQ(lights_in(plan([](Canvas& canvas) { canvas.light({}); })), 1);
  EXPECT_EQ(lights_in(plan([](Canvas& /*canvas*/) {})), 0);
  EXPECT_EQ(idle().lit, nullptr);
}

TEST_F(Lighting, BodiesLieBetweenWhatWasDrawnBeforeAndAfterTheFirst) {
  for (int frame = 0; frame < 3; ++frame) {
    const Picture picture = draw([](Canvas& canvas) {
      canvas.circle({}, 9, colours::white);
      canvas.body(Shape::circle({}, 20));
      canvas.circle({}, 9, colours::white);
      canvas.body(Shape::circle({}, 10));
      canvas.circle({}, 9, colours::white);
    });
    EXPECT_EQ(picture.lit->behind.batch().vertices.size(), 4U);
    EXPECT_EQ(picture.lit->bodies.size(), 2U);
    EXPECT_EQ(picture.world.vertices.size(), 8U);
  }
}

TEST_F(Lighting, TheGridsStayOnTheWorldAndKeepTheirSizeAsTheCameraMoves) {
  const auto lamp = [](Canvas& canvas) { canvas.light({}); };
  const Grid first = plan(lamp).light;
  for (int i = 0; i < 100; ++i) {
    const LitPicture& picture = plan(lamp, Vec{3.7, -1.3} * i);
    for (const Grid& grid : {picture.light, picture.field}) {
      EXPECT_NEAR(std::remainder(grid.origin.x, grid.cell), 0, 1e-6);
      EXPECT_NEAR(std::remainder(grid.origin.y, grid.cell), 0, 1e-6);
      EXPECT_TRUE(grid.box().contains(picture.screen.box().low));
      EXPECT_TRUE(grid.box().contains(picture.screen.box().high));
    }
    EXPECT_EQ(picture.light.cell, first.cell);
    EXPECT_EQ(picture.light.size(), first.size());
  }
}

TEST_F(Lighting, TheFieldReachesEveryLightThatReachesTheViewWithinItsLimit) {
  for (const double away : {2e3, 1e5, 1e12}) {
    const LitPicture& picture = plan([away](Canvas& canvas) {
      canvas.light({.at = {away, 0}, .reach = 2 * away});
      canvas.light({.at = {0, -away}, .reach = away / 2});
      canvas.body(Shape::circle({away / 2, 0}, away / 10));
    });
    EXPECT_EQ(lights_in(picture), 1);
    EXPECT_TRUE(picture.field.box().contains({away, 0}));
    EXPECT_LE(picture.field.columns, max_field_side);
    EXPECT_EQ(picture.occluders.size(), 1U);
    EXPECT_TRUE(picture.bodies.empty());
  }
}

TEST_F(Lighting, TheFaintestLightsAreLeftOut) {
  const LitPicture& picture = plan([](Canvas& canvas) {
    for (int i = 0; i < 100; ++i) canvas.light({.strength = 1});
    for (int i = 0; i < 10; ++i) canvas.light({.strength = 2});
  });
  EXPECT_EQ(lights_in(picture), max_lights);
  EXPECT_EQ(std::ranges::count_if(picture.lights.sources,
                                  [](const auto& source) { return source.colour[3] == 2; }),
            10);
}

TEST_F(Lighting, BodiesOffScreenAndThenTheSmallestAreLeftOut) {
  const LitPicture& picture = plan([](Canvas& canvas) {
    canvas.body(Shape::circle({900, 0}, 350));
    for (int radius = 1; radius <= 200; ++radius) canvas.body(Shape::circle({}, radius));
  });
  ASSERT_EQ(picture.bodies.size(), max_bodies);
  EXPECT_NEAR(picture.bodies[0].tiles.shape.points[0][2] * picture.screen.cell, 201 - max_bodies,
              1e-3);
}

TEST_F(Lighting, WhatIsNotANumberOrHasNoSizeIsLeftOut) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const LitPicture& picture = plan([](Canvas& canvas) {
    canvas.light({.at = {nan, 0}});
    canvas.light({.strength = -1});
    canvas.light({.reach = 0});
    canvas.light({.reach = std::numeric_limits<double>::infinity()});
    canvas.body({});
    canvas.body(Shape::circle({0, nan}, 5));
    canvas.body(Shape::circle({}, -5));
  });
  EXPECT_EQ(lights_in(picture), 0);
  EXPECT_TRUE(picture.bodies.empty());
  EXPECT_TRUE(picture.occluders.empty());
}

TEST_F(Lighting, NoHazeIsDrawnUnderTheDepthsOfABody) {
  const auto area = [](const LitPicture& picture, std::size_t first, std::size_t count) {
    const Batch batch = picture.backdrop.batch();
    double sum = 0;
    for (std::size_t i = first; i < first + count; i += 3) {
      const auto corner = [&](std::size_t k) {
        return Vec{batch.vertices[batch.indices[i + k]].pixel};
      };
      sum += std::abs(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return sum * picture.screen.cell * picture.screen.cell;
  };
  const LitPicture& picture = plan([](Canvas& canvas) { canvas.body(Shape::circle({}, 450)); });
  const double open = 1e6 - (maths::pi * 450 * 450);
  EXPECT_GT(area(picture, picture.haze.first, picture.haze.count), open);
  EXPECT_LT(area(picture, picture.haze.first, picture.haze.count), 1.5 * open);
}

TEST_F(Lighting, SlowFramesCoarsenBothPasses) {
  const auto lamp = [](Canvas& canvas) { canvas.light({}); };
  const LitPicture& before = plan(lamp);
  const double light_cell = before.light.cell;
  const double field_cell = before.field.cell;
  for (int i = 0; i < 20; ++i) draw(lamp, 0.1);
  const LitPicture& after = plan(lamp);
  EXPECT_GT(after.light.cell, 1.9 * light_cell);
  EXPECT_GT(after.field.cell, 1.9 * field_cell);
}

TEST(KeyLights, ChangeSmoothlyAsLightsTradePlaces) {
  const std::array<Body, 1> bodies{{{.shape = Shape::circle({}, 50)}}};
  std::vector<Light> lights{
      {.at = {100, 0}}, {.at = {0, 200}}, {.at = {-300, 0}}, {.at = {0, -400}}, {}};
  double previous = 0;
  for (int x = 1200; x > 60; --x) {
    lights.back() = {.at = {x, 1}, .colour = colours::danger};
    double strength = 0;
    for (const Light& key : key_lights(bodies[0], lights, bodies)) {
      if (key.colour == colours::danger) strength = key.strength;
    }
    ASSERT_NEAR(strength, previous, 0.02) << x;
    previous = strength;
  }
  EXPECT_EQ(previous, 1);
}

TEST(KeyLights, AreHiddenByALargeBodyButNotByASmallOne) {
  const std::array<Light, 1> lights{{{.at = {800, 0}}}};
  const auto strength_behind = [&](double radius) {
    const std::array<Body, 2> bodies{
        {{.shape = Shape::circle({}, 100)}, {.shape = Shape::circle({400, 0}, radius)}}};
    return key_lights(bodies[0], lights, bodies)[0].strength;
  };
  EXPECT_EQ(strength_behind(200), 0);
  EXPECT_EQ(strength_behind(10), 1);
}

}  // namespace
}  // namespace tandem::detail
