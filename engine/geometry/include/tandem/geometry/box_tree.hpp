#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tandem/geometry/box.hpp>

namespace tandem::detail {

/// An index of boxes that do not move. It is a k-d tree in which a box is a point in four
/// dimensions: min x, max x, min y, max y.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::span<const Box> boxes);

  /// Calls `each` with the index of every box that overlaps `box`, lowest first.
  template <class Each>
  void for_each_overlapping(const Box& box, Each&& each) const {
    Found found;
    search(box, 0, nodes_.size(), 0, found);
    for (const std::uint32_t index : found.in_order()) each(std::size_t{index});
  }

 private:
  struct Node {
    Box box;
    std::uint32_t index;
  };

  /// A list that allocates only once it is long.
  class Found {
   public:
    void add(std::uint32_t index);
    std::span<const std::uint32_t> in_order();

   private:
    std::array<std::uint32_t, 32> few_{};
    std::vector<std::uint32_t> many_;
    std::size_t count_ = 0;
  };

  void build(std::size_t first, std::size_t end, unsigned axis);
  void search(const Box& box, std::size_t first, std::size_t end, unsigned axis,
              Found& found) const;

  /// Each range has its median in the middle, with a subtree on either side.
  std::vector<Node> nodes_;
};

}  // namespace tandem::detail
