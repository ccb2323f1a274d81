#include <tandem/link/detail/pacer.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr Duration review_window = 250ms;
/// After a longer stall the lost time is given up, not caught up.
constexpr Duration longest_backlog = 250ms;
constexpr int slowest_pace = 2;

}  // namespace

Pacer::Pacer(int tick_rate, Time now) : tick_rate_(tick_rate), origin_(now), window_start_(now) {}

Time Pacer::due_in(Tick ticks) const {
  return origin_ +
         Duration{(ticks_ + ticks + 1) * 1'000'000 * full_pace / (Tick{tick_rate_} * pace_)};
}

void Pacer::restart(Time due) {
  ticks_ = -1;
  origin_ = due;
}

void Pacer::tick(Time now) {
  const Duration lateness = now - next_due();
  if (lateness > longest_backlog) restart(now - tick_length());
  least_lateness_ = std::min(least_lateness_, lateness);
  if (now - window_start_ >= review_window) review(now);
  ++window_ticks_;
  ++ticks_;
}

void Pacer::review(Time now) {
  // One stall leaves some ticks on time, or spoils one window only. Overload spoils them all.
  const bool late = least_lateness_ > std::max<Duration>(tick_length() / 2, 10ms);
  late_windows_ = late ? late_windows_ + 1 : 0;
  if (late_windows_ >= 2) {
    const double achieved = window_ticks_ / to_seconds(now - window_start_) / tick_rate_;
    const int sustainable = static_cast<int>(achieved * 0.9 * full_pace);
    pace_ = std::max(std::min(sustainable, pace_), slowest_pace);
    late_windows_ = 0;
    restart(now);
  } else if (!late && pace_ < full_pace) {
    const Time due = next_due();
    pace_ = std::min(pace_ + 1 + (pace_ / 32), full_pace);
    restart(due);
  }
  window_start_ = now;
  window_ticks_ = 0;
  least_lateness_ = Duration::max();
}

}  // namespace tandem::detail
