#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include <tandem/core/time.hpp>

namespace tandem::detail::host {

/// Counts ticks by how long they took, in buckets 5% apart from 1 µs to about a minute.
struct TickTimes {
  static constexpr double ratio = 1.05;

  std::array<std::uint64_t, 368> counts{};
  Duration total{};

  /// The longest that a tick in this bucket took, to the nanosecond.
  static double limit_ms(std::size_t bucket) {
    return std::round(std::pow(ratio, static_cast<double>(bucket)) * 1e3) / 1e6;
  }

  void add(Duration took) {
    total += took;
    const double micros = std::max(to_seconds(took) * 1e6, 1.0);
    const auto bucket = static_cast<std::size_t>(std::ceil(std::log(micros) / std::log(ratio)));
    ++counts[std::min(bucket, counts.size() - 1)];
  }
};

/// One room's ticks, over the last whole second in which it had any.
class RecentTicks {
 public:
  struct Second {
    int count = 0;
    Duration total{};
    Duration longest{};
  };

  void add(Duration took, Time now) {
    if (now - began_ >= 1s) {
      last_ = std::exchange(current_, {});
      began_ = now;
    }
    ++current_.count;
    current_.total += took;
    current_.longest = std::max(current_.longest, took);
  }
  const Second& last() const { return last_; }

 private:
  Time began_{};
  Second current_;
  Second last_;
};

}  // namespace tandem::detail::host
