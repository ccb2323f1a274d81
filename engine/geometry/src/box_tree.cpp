#include <tandem/geometry/box_tree.hpp>

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

constexpr unsigned axes = 4;

double coordinate(const Box& box, unsigned axis) {
  switch (axis) {
    case 0: return box.low.x;
    case 1: return box.high.x;
    case 2: return box.low.y;
    default: return box.high.y;
  }
}

}  // namespace

BoxTree::BoxTree(std::span<const Box> boxes) {
  nodes_.reserve(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    // A box with a NaN edge overlaps nothing, and could not be sorted.
    if (boxes[i].overlaps(boxes[i])) nodes_.push_back({boxes[i], static_cast<std::uint32_t>(i)});
  }
  build(0, nodes_.size(), 0);
}

void BoxTree::build(std::size_t first, std::size_t end, unsigned axis) {
  if (end - first < 2) return;
  const std::size_t middle = (first + end) / 2;
  Node* nodes = nodes_.data();
  std::nth_element(nodes + first, nodes + middle, nodes + end,
                   [axis](const Node& a, const Node& b) {
                     return coordinate(a.box, axis) < coordinate(b.box, axis);
                   });
  build(first, middle, (axis + 1) % axes);
  build(middle + 1, end, (axis + 1) % axes);
}

void BoxTree::search(const Box& box, std::size_t first, std::size_t end, unsigned axis,
                     Found& found) const {
  if (first == end) return;
  const std::size_t middle = (first + end) / 2;
  const Node& node = nodes_[middle];
  if (node.box.overlaps(box)) found.add(node.index);

  // Overlap bounds a min from above by the query's max, and a max from below by the query's min.
  const bool is_min = axis % 2 == 0;
  const double split = coordinate(node.box, axis);
  const double bound = coordinate(box, axis ^ 1U);
  if (is_min || split >= bound) search(box, first, middle, (axis + 1) % axes, found);
  if (!is_min || split <= bound) search(box, middle + 1, end, (axis + 1) % axes, found);
}

void BoxTree::Found::add(std::uint32_t index) {
  if (count_ == few_.size()) many_.assign(few_.begin(), few_.end());
  if (count_ < few_.size()) {
    few_[count_] = index;
  } else {
    many_.push_back(index);
  }
  ++count_;
}

std::span<const std::uint32_t> BoxTree::Found::in_order() {
  const std::span list{many_.empty() ? few_.data() : many_.data(), count_};
  if (count_ > 1) std::sort(list.begin(), list.end());
  return list;
}

}  // namespace tandem::detail
