#pragma once

#include <ctime>
#include <utility>

#include <tandem/net/clock.hpp>

namespace tandem::detail::host {

/// How much of a core the thread that asks has been using.
class BusyShare {
 public:
  /// From 0 to 1, over the latest second or more.
  double read() {
    const Time now = clock_now();
    if (now - since_ < 900ms) return share_;
    const Duration used = cpu_time();
    share_ = to_seconds(used - std::exchange(used_, used)) /
             to_seconds(now - std::exchange(since_, now));
    return share_;
  }

 private:
  static Duration cpu_time() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
  }

  Time since_ = clock_now();
  Duration used_ = cpu_time();
  double share_ = 0;
};

}  // namespace tandem::detail::host
