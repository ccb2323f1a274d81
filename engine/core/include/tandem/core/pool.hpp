#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <new>
#include <span>
#include <utility>

namespace tandem::detail {

/// The heap of the WebAssembly modules, in place of the C library's, which is 3 KB of download.
/// Sizes are rounded up, by a quarter at most, and a released block waits for a request of its
/// size. Blocks are never merged: a game asks for the same few sizes again and again.
class Pool {
 public:
  /// Gives at least `size` more bytes, aligned for any type, or none.
  using Grow = std::span<std::byte> (*)(std::size_t size);

  explicit constexpr Pool(Grow grow) : grow_(grow) {}

  /// Null if there is no room.
  void* allocate(std::size_t size) {
    if (size > std::numeric_limits<std::size_t>::max() / 2) return nullptr;
    // The three leading bits of the length, and their place, pick the list.
    const std::size_t last = (size + sizeof(Header) - 1) / sizeof(Header);
    const auto shift = static_cast<std::size_t>(std::bit_width(last >> 3));
    const std::size_t leading = last >> shift;
    Header*& list = released_[(4 * shift) + leading];
    if (list != nullptr) return std::exchange(list, list->next) + 1;

    const std::size_t length = ((leading + 1) << shift) * sizeof(Header);
    if (length > unused_.size()) {
      const std::span<std::byte> more = grow_(length);
      if (more.empty()) return nullptr;
      const bool adjoins = more.data() == unused_.data() + unused_.size();
      unused_ = adjoins ? std::span{unused_.data(), unused_.size() + more.size()} : more;
    }
    auto* block = new (unused_.data()) Header{.list = &list};
    unused_ = unused_.subspan(length);
    return block + 1;
  }

  static void release(void* memory) {
    if (memory == nullptr) return;
    Header* block = static_cast<Header*>(memory) - 1;
    block->next = std::exchange(*block->list, block);
  }

 private:
  struct alignas(std::max_align_t) Header {
    Header** list = nullptr;
    Header* next = nullptr;
  };

  Grow grow_;
  std::span<std::byte> unused_;
  std::array<Header*, std::size_t{4} * std::numeric_limits<std::size_t>::digits> released_{};
};

}  // namespace tandem::detail
