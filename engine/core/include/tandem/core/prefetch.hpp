#pragma once

#include <cstddef>

namespace tandem::detail {

/// A hint that this memory will soon be used.
inline void prefetch_range(const void* begin, const void* end) {
  constexpr std::ptrdiff_t line = 64;
  const auto* first = static_cast<const char*>(begin);
  for (std::ptrdiff_t left = static_cast<const char*>(end) - first; left > 0; left -= line)
    __builtin_prefetch(first + left - 1);
  __builtin_prefetch(first);
}

}  // namespace tandem::detail
