#include <tandem/geometry/shape.hpp>

namespace tandem {
namespace {

constexpr double normal_step = 0.01;

using Scalar = double;
using ShapeRef = const Shape&;
using maths::max;
using maths::min;
using maths::sqrt;
using std::abs;

bool is_polygon(ShapeRef shape) { return shape.kind() == Shape::Kind::polygon; }
int point_count(ShapeRef shape) { return static_cast<int>(shape.points().size()); }
Scalar softness_of(ShapeRef shape) { return shape.softness(); }
Vec point_of(ShapeRef shape, int i) { return shape.points()[static_cast<std::size_t>(i)].centre; }
Scalar radius_of(ShapeRef shape, int i) {
  return shape.points()[static_cast<std::size_t>(i)].radius;
}

#define TANDEM_DISTANCE(...) __VA_ARGS__
#include <tandem/geometry/detail/distance.inc>
#undef TANDEM_DISTANCE

}  // namespace

Shape Shape::circle(Vec centre, double radius) { return blend({{{centre, radius}}}, 0); }

Shape Shape::blend(std::span<const Circle> circles, double softness) {
  Shape shape{Kind::circles, softness};
  for (const Circle& each : circles) shape.add(each);
  return shape;
}

Shape Shape::polygon(std::span<const Vec> corners, double rounding) {
  if (corners.empty()) return {};
  Shape shape{Kind::polygon, rounding};
  for (const Vec corner : corners) shape.add({corner});
  return shape;
}

void Shape::add(Circle point) {
  if (count_ == max_points) return;
  // However many circles melt together, the blend swells by less than its softness.
  const Box reach = Box{point.centre, point.centre}.grown(point.radius + softness_);
  bounds_ = count_ == 0 ? reach : bounds_.joined(reach);
  points_[count_++] = point;
}

double Shape::distance(Vec at) const { return shape_distance(*this, at); }

Vec Shape::normal(Vec at) const {
  constexpr Vec across{normal_step, 0};
  constexpr Vec along{0, normal_step};
  // At the very middle of a circle every way out is as good as any other.
  return unit(
      {distance(at + across) - distance(at - across), distance(at + along) - distance(at - along)},
      {0, -1});
}

}  // namespace tandem
