#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include <tandem/core/pool.hpp>
#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

constexpr std::size_t page = 4096;
alignas(std::max_align_t) std::array<std::byte, 2048 * page> memory;
std::size_t taken = 0;

/// Leaves `Gap` bytes out after each part, as another user of the memory would.
template <std::size_t Gap>
std::span<std::byte> grow(std::size_t size) {
  size = (size + page - 1) / page * page;
  if (size + Gap > memory.size() - taken) return {};
  return std::span{memory}.subspan(std::exchange(taken, taken + size + Gap), size);
}

TEST(Pool, KeepsBlocksApartAndAligned) {
  for (const Pool::Grow source : {grow<0>, grow<page>}) {
    taken = 0;
    Pool pool{source};
    Random random{1};
    std::array<std::span<std::uint8_t>, 64> blocks;
    // Far more than the memory holds, unless blocks are used again.
    for (int i = 0; i < 50'000; ++i) {
      const auto mark = static_cast<std::uint8_t>(random.bits() % blocks.size());
      std::span<std::uint8_t>& block = blocks[mark];
      ASSERT_EQ(std::ranges::count(block, mark), std::ssize(block));
      Pool::release(block.data());

      const std::size_t size = (random.bits() % 20'000) >> (i % 12);
      void* start = pool.allocate(size);
      ASSERT_NE(start, nullptr);
      ASSERT_EQ(reinterpret_cast<std::uintptr_t>(start) % alignof(std::max_align_t), 0U);
      block = {static_cast<std::uint8_t*>(start), size};
      std::ranges::fill(block, mark);
    }
  }
}

TEST(Pool, RefusesWhatDoesNotFitAndCarriesOn) {
  taken = 0;
  Pool pool{grow<0>};
  for (const std::size_t size : {memory.size(), SIZE_MAX / 2, SIZE_MAX}) {
    EXPECT_EQ(pool.allocate(size), nullptr);
  }
  EXPECT_NE(pool.allocate(memory.size() / 2), nullptr);
}

}  // namespace
}  // namespace tandem::detail
