#include <tandem/geometry/trace.hpp>

namespace tandem {
namespace {

/// A circle that has grazed a surface for this many steps counts as touching it.
constexpr int max_steps = 512;

}  // namespace

std::optional<Touch> trace(const Shape& shape, Circle circle, Vec way) {
  const double total = length(way);
  if (!std::isfinite(total)) return {};
  // Along a surface the gap is next to nothing, so steps have a least length. It is too short to
  // take the centre past the surface, and what it overshoots is given back along the normal.
  const double least_step = maths::max(circle.radius / 8, Touch::skin);

  double travelled = 0;
  for (int step = 1;; ++step) {
    const double share = travelled > 0 ? travelled / total : 0;
    const Vec at = circle.centre + way * share;
    const double gap = shape.distance(at) - circle.radius;
    if (gap >= total - travelled) return {};
    if (gap < 0 || step == max_steps) {
      const Vec normal = shape.normal(at);
      return Touch{share, at + normal * maths::max(Touch::skin - gap, 0), normal};
    }
    travelled = maths::min(travelled + maths::max(gap, least_step), total);
  }
}

}  // namespace tandem
