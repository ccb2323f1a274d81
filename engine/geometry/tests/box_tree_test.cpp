#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/geometry/geometry.hpp>

namespace tandem::detail {
namespace {

std::vector<std::size_t> found(const BoxTree& tree, const Box& box) {
  std::vector<std::size_t> indexes;
  tree.for_each_overlapping(box, [&](std::size_t index) { indexes.push_back(index); });
  return indexes;
}

/// On a coarse grid, so that edges often coincide and boxes are often flat.
Box any_box(Random& random, int largest) {
  const Vec corner{random.integer(-30, 30), 0};
  const Vec low = corner + Vec{0, random.integer(-30, 30)};
  const Vec wide = low + Vec{random.integer(0, largest), 0};
  return {low, wide + Vec{0, random.integer(0, largest)}};
}

TEST(BoxTree, FindsWhatAScanFinds) {
  std::size_t longest = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random{seed};
    std::vector<Box> boxes(seed);
    for (Box& box : boxes) box = any_box(random, seed % 3 == 0 ? 40 : 5);
    const BoxTree tree{boxes};
    for (int query = 0; query < 40; ++query) {
      const Box box = any_box(random, query);
      std::vector<std::size_t> scanned;
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        const Box& other = boxes[i];
        const bool apart = other.high.x < box.low.x || other.low.x > box.high.x ||
                           other.high.y < box.low.y || other.low.y > box.high.y;
        if (!apart) scanned.push_back(i);
      }
      ASSERT_EQ(found(tree, box), scanned) << "seed " << seed;
      longest = std::max(longest, scanned.size());
    }
  }
  EXPECT_GT(longest, 100U);
}

TEST(BoxTree, NanOverlapsNothing) {
  const Box broken{{NAN, 0}, {1, 1}};
  const BoxTree tree{std::vector<Box>{broken, {{0, 0}, {1, 1}}, broken}};
  EXPECT_EQ(found(tree, {{-5, -5}, {5, 5}}), std::vector<std::size_t>{1});
  EXPECT_TRUE(found(tree, broken).empty());
}

}  // namespace
}  // namespace tandem::detail
