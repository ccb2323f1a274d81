#pragma once

#include <vector>

#include "shapes.hpp"

namespace planets {

/// The pull of a planet at `height` above its mean radius.
inline double pull_at(double height) {
  const double nearness = gravity::reach / maths::max(height, 0.1);
  const double pull = gravity::strength * ((nearness * maths::sqrt(nearness)) - 1);
  return maths::clamp(pull, 0, gravity::most);
}

/// A world's planets, indexed once.
class Cluster {
 public:
  using Source = Planet;

  explicit Cluster(Rows<const Planet> rows) {
    std::vector<Obstacle> obstacles;
    for (const auto [id, owner, planet] : rows) {
      obstacles.push_back({id, shape_of(planet)});
      wells_.push_back({planet.pos, planet.radius});
    }
    ground_ = Obstacles{std::move(obstacles)};
  }

  const Obstacles& ground() const { return ground_; }

  Vec gravity_at(Vec at) const {
    Vec force;
    for (const Circle& well : wells_) {
      if (!within(at, well.centre, well.radius + gravity::reach)) continue;
      force += unit(well.centre - at) * pull_at(distance(at, well.centre) - well.radius);
    }
    return force;
  }

 private:
  Obstacles ground_;
  std::vector<Circle> wells_;
};

}  // namespace planets
