#include <tandem/link/weather.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace tandem::detail {
namespace {

constexpr double longest_holdup_seconds = 0.1;

constexpr auto later = [](const auto& a, const auto& b) {
  return std::tie(a.arrival, a.order) > std::tie(b.arrival, b.order);
};

}  // namespace

void DelayLine::push(Bytes datagram, const Weather& weather, Time now) {
  if (random_.chance(weather.loss_percent / 100)) return;
  if (weather.bytes_per_second > 0) {
    if (bottleneck_free_ - now > weather.longest_queue) return;
    const double seconds = static_cast<double>(datagram.size()) / weather.bytes_per_second;
    now = bottleneck_free_ = std::max(bottleneck_free_, now) + from_seconds(seconds);
  }
  const int copies = random_.chance(weather.duplicate_percent / 100) ? 2 : 1;
  for (int copy = 0; copy < copies && heap_.size() < capacity; ++copy) {
    double delay =
        (to_seconds(weather.rtt) / 2) + (to_seconds(weather.jitter) * random_.real(-1, 1));
    if (random_.chance(weather.reorder_percent / 100))
      delay += random_.real(0, longest_holdup_seconds);
    heap_.push_back(
        {now + from_seconds(std::max(delay, 0.0)), pushed_++, {datagram.begin(), datagram.end()}});
    std::push_heap(heap_.begin(), heap_.end(), later);
  }
}

Time DelayLine::next_arrival() const { return heap_.empty() ? Time::max() : heap_.front().arrival; }

bool DelayLine::pop(Time now, Buffer& datagram) {
  if (heap_.empty() || heap_.front().arrival > now) return false;
  std::pop_heap(heap_.begin(), heap_.end(), later);
  datagram = std::move(heap_.back().datagram);
  heap_.pop_back();
  return true;
}

}  // namespace tandem::detail
