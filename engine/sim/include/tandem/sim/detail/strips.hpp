#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tandem/core/vec.hpp>

namespace tandem::detail {

/// Finds the points near another. They are sorted into narrow upright strips, which takes one pass
/// and needs no cell size, whatever the world's scale.
class Strips {
 public:
  /// A shorter list is quicker to scan than to index.
  static constexpr std::size_t fewest_points = 128;

  /// `point(i)` for each i below `count`. If they are the points that it has, it does not sort.
  template <class Point>
  void assign(std::size_t count, Point&& point) {
    bool same = count == unsorted_.size();
    unsorted_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec now = point(i);
      same &= now == unsorted_[i];
      unsorted_[i] = now;
    }
    if (!same) sort();
  }

  /// The numbers of the points within `reach`, ascending.
  std::vector<std::uint32_t> within(Vec centre, double reach) const;

 private:
  void sort();
  std::size_t strip_at(double x) const;

  std::vector<Vec> unsorted_;
  std::vector<std::uint32_t> sorted_;  ///< The points' numbers.
  std::vector<std::uint32_t> starts_;
  double left_ = 0;
  double strips_per_unit_ = 0;
  double last_strip_ = 0;
};

}  // namespace tandem::detail
