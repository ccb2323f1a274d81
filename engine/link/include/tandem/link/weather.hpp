#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/core/bytes.hpp>
#include <tandem/core/random.hpp>
#include <tandem/core/time.hpp>

namespace tandem {

/// What a network does to datagrams. Each direction takes half of `rtt` and all of the rest.
struct Weather {
  Duration rtt{};
  Duration jitter{};  ///< Each delay varies evenly by up to this much either way, which reorders.
  double loss_percent = 0;
  double duplicate_percent = 0;
  double reorder_percent = 0;  ///< Held up for as much as 100 ms more.
  /// A bottleneck, if not 0. Datagrams queue for it, and those that would wait longer are lost.
  int bytes_per_second = 0;
  Duration longest_queue = 500ms;
};

namespace detail {

/// Everything arrives, once and in order.
inline bool only_delays(const Weather& weather) {
  return weather.jitter == 0us && weather.bytes_per_second == 0 &&
         weather.loss_percent + weather.duplicate_percent + weather.reorder_percent == 0;
}
inline bool is_calm(const Weather& weather) { return weather.rtt == 0us && only_delays(weather); }

/// One direction of a simulated network.
class DelayLine {
 public:
  /// Datagrams beyond this many in flight are lost.
  static constexpr std::size_t capacity = 4096;

  explicit DelayLine(std::uint64_t seed) : random_(seed) {}

  void push(Bytes datagram, const Weather& weather, Time now);

  /// `Time::max()` if nothing is in flight.
  Time next_arrival() const;

  /// Moves the next datagram that has arrived into `datagram`, if there is one.
  bool pop(Time now, Buffer& datagram);

 private:
  struct InFlight {
    Time arrival;
    std::uint64_t order;
    Buffer datagram;
  };

  Random random_;
  std::uint64_t pushed_ = 0;
  Time bottleneck_free_{};
  std::vector<InFlight> heap_;
};

}  // namespace detail
}  // namespace tandem
