#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>

#include <tandem/rig/detail/open_rig.hpp>

// What the games' benchmarks share.
namespace bench {

/// Prints figures beside their limits, and remembers a miss.
class Ledger {
 public:
  void note(const char* what, double value) { std::printf("       %-46s %9.2f\n", what, value); }
  void at_most(const char* what, double value, double limit) {
    check(what, value, value <= limit, "at most", limit);
  }
  void at_least(const char* what, double value, double limit) {
    check(what, value, value >= limit, "at least", limit);
  }
  bool all_hold() const { return all_hold_; }

 private:
  void check(const char* what, double value, bool holds, const char* relation, double limit) {
    std::printf("%s  %-46s %9.2f   %s %g\n", holds ? "holds" : "FAILS", what, value, relation,
                limit);
    all_hold_ &= holds;
  }

  bool all_hold_ = true;
};

inline tandem::detail::Time cpu_time() {
  return tandem::from_seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

/// Of five replays of what the rig's room received.
template <class Server>
tandem::Duration median_time_alone(const tandem::detail::OpenRig<Server>& rig) {
  std::array<tandem::Duration, 5> replays{};
  for (tandem::Duration& took : replays) took = rig.server_time_alone().value();
  std::ranges::sort(replays);
  return replays[2];
}

}  // namespace bench
