#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tandem/core/ids.hpp>
#include <tandem/geometry/box_tree.hpp>
#include <tandem/geometry/trace.hpp>

namespace tandem {

struct Obstacle {
  Id id;
  Shape shape;
};

/// A touch, and what was touched.
struct Bump : Impact {
  const Obstacle* obstacle = nullptr;
};

/// The fixed shapes of a world, indexed. Where two are equally near, the earlier is the answer.
class Obstacles {
 public:
  struct Nearest {
    const Obstacle* obstacle = nullptr;  ///< Null if none is within reach,
    double distance = 0;                 ///< and this is then the reach.
  };

  /// What became of a body's move.
  struct Slide {
    static constexpr std::size_t max_circles = Shape::max_points;
    static constexpr int max_bumps = 8;  ///< After this many it counts as wedged, and stops.

    Vec moved;
    std::optional<Bump> first_bump;
  };

  Obstacles() = default;
  explicit Obstacles(std::vector<Obstacle> obstacles);

  std::span<const Obstacle> all() const { return obstacles_; }

  /// Calls `each`, in order, with every obstacle whose bounds overlap `box`.
  template <class Each>
  void for_each_in(const Box& box, Each&& each) const {
    tree_.for_each_overlapping(box, [&](std::size_t index) { each(obstacles_[index]); });
  }

  Nearest nearest(Vec at, double reach) const;

  /// The first obstacle on a circle's way. See `tandem::trace`.
  std::optional<Bump> trace(Circle circle, Vec way) const;

  /// Moves circles as one rigid body. What a bump leaves of the way goes along the surface.
  Slide slide(std::span<const Circle> body, Vec way) const;

 private:
  std::vector<Obstacle> obstacles_;
  detail::BoxTree tree_;
};

}  // namespace tandem
