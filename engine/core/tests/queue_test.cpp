#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <memory>

#include <tandem/core/queue.hpp>
#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

TEST(Queue, AgreesWithADeque) {
  Queue<int> queue;
  std::deque<int> expected;
  Random random{1};
  for (int i = 1; i < 5000; ++i) {
    if (i % 1000 == 0) {
      queue.clear();
      expected.clear();
    } else if (expected.empty() || random.bits() % 2 == 0) {
      queue.push_back(i);
      expected.push_back(i);
      ASSERT_EQ(queue.back(), i);
    } else {
      ASSERT_EQ(queue.front(), expected.front());
      queue.pop_front();
      expected.pop_front();
    }
    ASSERT_EQ(queue.empty(), expected.empty());
    ASSERT_TRUE(std::ranges::equal(queue, expected));
  }
}

TEST(Queue, ReleasesAnItemWhenItIsPopped) {
  const auto item = std::make_shared<int>();
  Queue<std::shared_ptr<int>> queue;
  for (int i = 0; i < 10; ++i) queue.push_back(item);
  queue.pop_front();
  EXPECT_EQ(item.use_count(), 10);
}

}  // namespace
}  // namespace tandem::detail
