#include <tandem/geometry/obstacles.hpp>

#include <utility>

namespace tandem {

Obstacles::Obstacles(std::vector<Obstacle> obstacles) : obstacles_(std::move(obstacles)) {
  std::vector<Box> boxes;
  boxes.reserve(obstacles_.size());
  for (const Obstacle& obstacle : obstacles_) boxes.push_back(obstacle.shape.bounds());
  tree_ = detail::BoxTree{boxes};
}

Obstacles::Nearest Obstacles::nearest(Vec at, double reach) const {
  Nearest found{.distance = reach};
  for_each_in(Box::centred(at, {2 * reach, 2 * reach}), [&](const Obstacle& obstacle) {
    const double away = obstacle.shape.distance(at);
    if (away < found.distance) found = {&obstacle, away};
  });
  return found;
}

std::optional<Bump> Obstacles::trace(Circle circle, Vec way) const {
  std::optional<Bump> first;
  const Box swept = Box::between(circle.centre, circle.centre + way).grown(circle.radius);
  for_each_in(swept, [&](const Obstacle& obstacle) {
    const std::optional<Impact> touch = tandem::trace(obstacle.shape, circle, way);
    if (touch && (!first || touch->share < first->share)) first = Bump{*touch, &obstacle};
  });
  return first;
}

}  // namespace tandem
