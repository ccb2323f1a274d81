#include <gtest/gtest.h>

#include <array>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/geometry/geometry.hpp>

namespace tandem {
namespace {

constexpr std::array<Vec, 6> ell{{{0, 0}, {20, 0}, {20, 10}, {10, 10}, {10, 20}, {0, 20}}};

TEST(Shape, ACircleIsExact) {
  const Shape circle = Shape::circle({10, 0}, 3);
  EXPECT_DOUBLE_EQ(circle.distance({10, 8}), 5);
  EXPECT_DOUBLE_EQ(circle.distance({10, 0}), -3);
  EXPECT_NEAR(circle.normal({13, 4}).x, 0.6, 1e-5);
  EXPECT_EQ(length(circle.normal({10, 0})), 1);
}

TEST(Shape, AConcavePolygonIsExactInEitherWinding) {
  const std::vector<Vec> reversed(ell.rbegin(), ell.rend());
  for (const Shape& shape : {Shape::polygon(ell), Shape::polygon(reversed)}) {
    EXPECT_DOUBLE_EQ(shape.distance({5, 15}), -5);
    EXPECT_DOUBLE_EQ(shape.distance({4, 10}), -4);  // Level with two corners.
    EXPECT_DOUBLE_EQ(shape.distance({-4, 10}), 4);
    EXPECT_DOUBLE_EQ(shape.distance({16, 13}), 3);
    EXPECT_DOUBLE_EQ(shape.distance({-3, -4}), 5);
    EXPECT_EQ(shape.normal({16, 13}), Vec(0, 1));
  }
  EXPECT_DOUBLE_EQ(Shape::polygon(ell, 2).distance({-3, -4}), 3);
}

TEST(Shape, ABlendFillsTheWaistBetweenItsCircles) {
  const std::array<Circle, 2> pair{{{{-11, 0}, 10}, {{11, 0}, 10}}};
  EXPECT_DOUBLE_EQ(Shape::blend(pair, 0).distance({}), 1);
  EXPECT_DOUBLE_EQ(Shape::blend(pair, 8).distance({}), -1);
  EXPECT_DOUBLE_EQ(Shape::blend(pair, 8).distance({30, 0}), 9);
}

TEST(Shape, DistanceChangesNoFasterThanOneMovesAndIsPositiveOutOfBounds) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random{seed};
    std::vector<Circle> circles(1 + (seed % 10));
    std::vector<Vec> corners;
    for (Circle& circle : circles) {
      circle = {random.point(seed % 2 == 0 ? 40 : 1), random.real(15, 20)};
      const double turn = static_cast<double>(corners.size()) * maths::tau / 10;
      corners.push_back(direction(turn) * random.real(10, 60));
    }
    for (const Shape& shape : {Shape::blend(circles, 15), Shape::polygon(corners, 3)}) {
      for (int i = 0; i < 200; ++i) {
        const Vec a = random.point(80);
        const Vec b = a + random.point(10);
        ASSERT_LE(std::abs(shape.distance(a) - shape.distance(b)), distance(a, b) + 1e-9) << seed;
        ASSERT_TRUE(shape.bounds().contains(a) || shape.distance(a) > 0) << seed;
      }
    }
  }
}

TEST(Shape, NothingIsFarAway) {
  EXPECT_GT(Shape{}.distance({}), 1e9);
  EXPECT_GT(Shape::polygon({}).distance({}), 1e9);
}

}  // namespace
}  // namespace tandem
