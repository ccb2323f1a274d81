#pragma once

#include <cstdint>
#include <vector>

#include <tandem/replica/server/slot_set.hpp>

namespace tandem::detail {

/// Edges included, in the steps of a table's position or in its cells.
struct GridBox {
  std::int64_t low_x, low_y, high_x, high_y;
};

/// Finds the rows in a box. Its buckets repeat across the plane, so the world may be of any size.
class RowGrid {
 public:
  struct Point {
    std::int32_t x, y;
    Slot slot;
  };

  void reserve(std::size_t points);
  void clear();
  bool empty() const { return added_.empty(); }
  void add(const Point& point) { added_.push_back(point); }

  /// Adds the slots in the box to `found`. The first box after `add` chooses the buckets' size.
  void find(const GridBox& wanted, SlotSet& found);

 private:
  void build(std::int64_t box_side);

  std::vector<Point> added_;
  std::vector<std::uint32_t> xs_, ys_, slots_;  ///< By bucket.
  std::vector<std::uint32_t> starts_;
  bool built_ = false;
  unsigned shift_ = 0;
  std::int64_t side_ = 1;  ///< In buckets; a power of two.
};

}  // namespace tandem::detail
