#pragma once

#include <algorithm>

#include <tandem/core/time.hpp>

namespace tandem::detail {

/// How often something may be done: a bucket that fills at a steady rate.
struct Rate {
  double per_second = 0;
  double at_once = 0;
};

/// What is left of a Rate. It starts full.
class Allowance {
 public:
  bool has_any(const Rate& rate, Time now) const { return owed(rate, now) + 1 <= rate.at_once; }
  bool is_full(const Rate& rate, Time now) const { return owed(rate, now) == 0; }

  /// False, with nothing taken, if there is none.
  bool take(const Rate& rate, Time now) {
    if (!has_any(rate, now)) return false;
    owed_ = owed(rate, now) + 1;
    as_of_ = now;
    return true;
  }
  void give_back() { owed_ = std::max(owed_ - 1, 0.0); }

 private:
  double owed(const Rate& rate, Time now) const {
    return std::max(owed_ - (to_seconds(now - as_of_) * rate.per_second), 0.0);
  }

  double owed_ = 0;
  Time as_of_{};
};

}  // namespace tandem::detail
