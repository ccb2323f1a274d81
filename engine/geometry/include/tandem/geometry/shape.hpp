#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tandem/geometry/box.hpp>

namespace tandem {

struct Circle {
  Vec centre;
  double radius = 0;
};

/// A solid, known by its signed distance. The same function draws it, lights it and stops what
/// runs into it.
class Shape {
 public:
  /// Corners or circles beyond this many are left out.
  static constexpr std::size_t max_points = 8;

  enum class Kind : std::uint8_t { circles, polygon };

  /// Nothing: it is far from everywhere.
  Shape() = default;

  static Shape circle(Vec centre, double radius);
  /// Circles that melt into each other where they are less than `softness` apart.
  static Shape blend(std::span<const Circle> circles, double softness);
  /// In either winding; it may be concave, but not cross itself. `rounding` grows it all round.
  static Shape polygon(std::span<const Vec> corners, double rounding = 0);

  /// Negative inside. Outside, it is never more than the way to the surface.
  double distance(Vec at) const;
  /// The way out: a unit vector, from central differences with a step of 0.01.
  Vec normal(Vec at) const;
  const Box& bounds() const { return bounds_; }

  Kind kind() const { return kind_; }
  /// The circles, or the corners with no radius.
  std::span<const Circle> points() const { return {points_.data(), count_}; }
  /// A blend's softness, or a polygon's rounding.
  double softness() const { return softness_; }

 private:
  Shape(Kind kind, double softness) : kind_(kind), softness_(maths::max(softness, 0)) {}
  void add(Circle point);

  Kind kind_ = Kind::circles;
  std::size_t count_ = 0;
  double softness_ = 0;
  Box bounds_;
  std::array<Circle, max_points> points_{};
};

}  // namespace tandem
