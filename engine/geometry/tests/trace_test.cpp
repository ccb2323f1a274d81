#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include <tandem/core/random.hpp>
#include <tandem/geometry/geometry.hpp>

namespace tandem {
namespace {

Shape slab(Vec low, Vec high) {
  return Shape::polygon(std::array<Vec, 4>{{low, {high.x, low.y}, high, {low.x, high.y}}});
}

TEST(Trace, StopsAtTheSurface) {
  const auto touch = trace(slab({100, -50}, {110, 50}), {{0, 0}, 8}, {1000, 0});
  ASSERT_TRUE(touch);
  EXPECT_NEAR(touch->share, 0.092, 0.0021);
  EXPECT_NEAR(touch->centre.x, 92 - Impact::skin, 1e-9);
  EXPECT_EQ(touch->normal, Vec(-1, 0));
  EXPECT_FALSE(trace(slab({100, -50}, {110, 50}), {{0, 0}, 8}, {91, 0}));
  EXPECT_FALSE(trace(slab({100, -50}, {110, 50}), {{0, 59}, 8}, {1000, 0}));
}

TEST(Trace, NoSpeedCarriesACircleThroughAThinWall) {
  const Shape wall = slab({0, -1e7}, {0.01, 1e7});
  Random random{1};
  for (int i = 0; i < 5000; ++i) {
    const double radius = random.real(0.5, 30);
    const Vec from{-radius - random.real(0, 100), 0};
    const Vec way = direction(random.real(-1.5, 1.5)) * 1e6;
    const auto touch = trace(wall, {from, radius}, way);
    ASSERT_TRUE(touch);
    ASSERT_LE(touch->centre.x, -radius);
  }
}

TEST(Trace, ACircleThatStartsInsideIsPushedOut) {
  const auto touch = trace(Shape::circle({}, 100), {{30, 0}, 5}, {});
  ASSERT_TRUE(touch);
  EXPECT_EQ(touch->share, 0);
  EXPECT_NEAR(touch->centre.x, 105 + Impact::skin, 1e-9);
}

TEST(Trace, AWayThatIsNotFiniteTouchesNothing) {
  EXPECT_FALSE(trace(Shape::circle({}, 1), {{5, 0}, 1}, {NAN, 0}));
  EXPECT_FALSE(trace(Shape::circle({}, 1), {{5, 0}, 1}, {-INFINITY, 0}));
}

TEST(Obstacles, TheFirstOnTheWayIsHit) {
  const Obstacles row{{{Id{1}, Shape::circle({300, 0}, 10)},
                       {Id{2}, Shape::circle({100, 0}, 10)},
                       {Id{3}, Shape::circle({200, 0}, 10)}}};
  EXPECT_EQ(row.trace({{0, 0}, 1}, {500, 0})->obstacle->id, Id{2});
  EXPECT_EQ(row.trace({{400, 0}, 1}, {-500, 0})->obstacle->id, Id{1});
  EXPECT_EQ(row.nearest({250, 0}, 100).obstacle->id, Id{1});
  EXPECT_EQ(row.nearest({240, 0}, 100).distance, 30);
  EXPECT_EQ(row.nearest({250, 0}, 20).obstacle, nullptr);
}

TEST(Obstacles, ABodySlidesAlongAFloorAndStopsInACorner) {
  const Obstacles room{{{Id{1}, slab({-500, 0}, {500, 50})}, {Id{2}, slab({200, -500}, {250, 0})}}};
  const std::array<Circle, 2> body{{{{0, -50}, 20}, {{15, -20}, 10}}};

  const Obstacles::Slide along = room.slide(body, {100, 100});
  EXPECT_NEAR(along.moved.x, 100, 1e-6);
  EXPECT_NEAR(along.moved.y, 10 - Impact::skin, 1e-6);
  EXPECT_EQ(along.first_bump->obstacle->id, Id{1});

  const Obstacles::Slide cornered = room.slide(body, {400, 100});
  EXPECT_NEAR(cornered.moved.x, 175 - Impact::skin, 1e-6);
  EXPECT_NEAR(cornered.moved.y, 10 - Impact::skin, 1e-6);

  EXPECT_FALSE(room.slide(body, {0, -30}).first_bump);
}

TEST(Obstacles, ABodyAtAnySpeedStaysInARoomWithThinWalls) {
  const Obstacles room{{{Id{1}, slab({-301, -301}, {301, -300})},
                        {Id{2}, slab({-301, 300}, {301, 301})},
                        {Id{3}, slab({-301, -301}, {-300, 301})},
                        {Id{4}, slab({300, -301}, {301, 301})},
                        {Id{5}, Shape::circle({100, 100}, 60)}}};
  Random random{3};
  std::array<Circle, 3> body{{{{0, 0}, 30}, {{20, 35}, 8}, {{-20, 35}, 12}}};
  for (int i = 0; i < 20'000; ++i) {
    const Vec moved = room.slide(body, random.point(i % 2 == 0 ? 5000 : 5)).moved;
    for (Circle& part : body) {
      part.centre += moved;
      ASSERT_TRUE(Box::centred({}, {600, 600}).contains(part.centre)) << i;
      ASSERT_GT(room.nearest(part.centre, 100).distance, part.radius - 0.1) << i;
    }
  }
}

}  // namespace
}  // namespace tandem
