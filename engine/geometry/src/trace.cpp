#include <tandem/geometry/trace.hpp>

#include "steps.hpp"

namespace tandem {

std::optional<Impact> trace(const Shape& shape, Circle circle, Vec way) {
  const double total = length(way);
  if (!std::isfinite(dot(way, way))) return {};
  const double least_step = detail::least_step(circle.radius);

  double travelled = 0;
  for (int step = 1;; ++step) {
    const double share = travelled > 0 ? travelled / total : 0;
    const Vec at = circle.centre + way * share;
    const double gap = shape.distance(at) - circle.radius;
    if (gap >= total - travelled) return {};
    if (gap < 0 || step == detail::max_steps) {
      const Vec normal = shape.normal(at);
      return Impact{share, at + normal * maths::max(Impact::skin - gap, 0), normal};
    }
    travelled = maths::min(travelled + maths::max(gap, least_step), total);
  }
}

}  // namespace tandem
