#pragma once

#include <chrono>
#include <cstdint>

namespace tandem {

using namespace std::chrono_literals;

using Duration = std::chrono::microseconds;

/// The number of a simulation tick. Only its low bits travel, so it never wraps.
using Tick = std::int64_t;

constexpr double to_seconds(Duration duration) {
  return static_cast<double>(duration.count()) / 1e6;
}

constexpr double to_ms(Duration duration) { return static_cast<double>(duration.count()) / 1e3; }

constexpr Duration from_seconds(double seconds) {
  return Duration{static_cast<std::int64_t>((seconds * 1e6) + (seconds < 0 ? -0.5 : 0.5))};
}

namespace detail {

/// A reading of the host's monotonic clock, from any origin. The engine never reads a clock itself.
using Time = std::chrono::microseconds;

}  // namespace detail
}  // namespace tandem
