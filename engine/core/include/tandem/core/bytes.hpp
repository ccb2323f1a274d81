#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tandem::detail {

using Bytes = std::span<const std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;

}  // namespace tandem::detail
