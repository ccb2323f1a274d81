#include <tandem/link/detail/clocks.hpp>

#include <algorithm>
#include <cmath>

namespace tandem::detail {
namespace {

/// How much faster or slower than the server a clock may run, and how far off it jumps instead.
constexpr double greatest_slew = 0.05;
constexpr double jump_seconds = 0.12;

constexpr double least_margin = 0.008;
constexpr double greatest_margin = 0.25;
/// The share of inputs that may miss their tick.
constexpr double miss_allowance = 0.0012;

constexpr double greatest_display_delay = 0.5;

}  // namespace

void ClockTracker::reset(double value) {
  value_ = value;
  readings_ = 1;
  outliers_ = 0;
}

void ClockTracker::observe(double error) {
  const double usual = 0.06 + (3 * deviation_);
  if (std::abs(error) > usual) {
    const bool agrees = outliers_ > 0 && std::abs(error - outlier_error_) < usual;
    outliers_ = agrees ? outliers_ + 1 : 1;
    if (!agrees) outlier_error_ = error;
    if (outliers_ >= 3) reset(value_ + error);
    deviation_ *= 1.03;  // In case such readings are the link's new normal.
    deviation_ = std::min(deviation_, greatest_margin);
    return;
  }
  outliers_ = 0;
  readings_ = std::min(readings_ + 1, 48);
  deviation_ += (std::abs(error) - deviation_) / std::max(readings_, 4);
  value_ += error / std::min(readings_, 32);
}

double input_margin_for(double deviation, double loss, double interval) {
  // Delays are taken to be spread evenly, which makes their reach twice their mean deviation.
  const double reach = std::max(2 * deviation, least_margin);
  const auto miss_chance = [&](double margin) {
    double chance = 1;
    for (int copy = 0; margin - (copy * interval) > -reach; ++copy) {
      const double late =
          std::clamp((reach - (margin - (copy * interval))) / (2 * reach), 0.0, 1.0);
      chance *= loss + ((1 - loss) * late);
    }
    return chance;
  };
  double low = least_margin;
  double high = greatest_margin;
  for (int i = 0; i < 8; ++i) {
    const double middle = (low + high) / 2;
    (miss_chance(middle) > miss_allowance ? low : high) = middle;
  }
  return high;
}

Clocks::Clocks(const Rates& rates, double server_tick, Duration rtt, Time now)
    : rates_(rates), now_(now), margin_(0.03), margin_chosen_(now), last_upset_(now) {
  arriving_.reset(server_tick / rates.tick_rate);
  deadline_.reset(arriving_.value() + to_seconds(rtt));
  input_ = input_target();
  display_ = display_target();
}

double Clocks::input_target() const {
  return deadline_.value() + ((margin_ + caution_) * pace_) - seconds_of(1);
}

double Clocks::display_target() const {
  // Jitter adds what the delay does not already leave room for.
  const double intervals = rates_.snapshots_behind * seconds_of(rates_.ticks_per_snapshot);
  const double least = std::max(to_seconds(rates_.display_delay), intervals);
  const double for_jitter = intervals + (2 * arriving_.deviation() * pace_);
  return arriving_.value() - std::max(least, std::min(for_jitter, greatest_display_delay));
}

void Clocks::advance(Time now, double loss) {
  if (now <= now_) return;
  const double real = to_seconds(now - now_);
  if (now - now_ > 250ms + from_seconds(seconds_of(rates_.ticks_per_input))) last_upset_ = now;
  now_ = now;

  if (now - margin_chosen_ >= 200ms) {
    margin_chosen_ = now;
    margin_ =
        input_margin_for(deadline_.deviation(), loss, seconds_of(rates_.ticks_per_input) / pace_);
  }
  caution_ = std::max(caution_ - (real * (0.001 + (0.1 * caution_))), 0.0);

  const double elapsed = real * pace_;
  arriving_.advance(elapsed);
  deadline_.advance(elapsed);
  steer(input_, input_target(), elapsed);
  steer(display_, display_target(), elapsed);
}

void Clocks::steer(double& clock, double target, double elapsed) {
  clock += elapsed;
  const double error = target - clock;
  if (std::abs(error) > jump_seconds) {
    clock = target;
    last_upset_ = now_;
    ++resyncs_;
    return;
  }
  const double step = std::min(std::abs(error), greatest_slew * elapsed);
  clock += error < 0 ? -step : step;
}

void Clocks::observe(ClockTracker& tracker, double value, Time when) {
  tracker.observe(value + (to_seconds(now_ - when) * pace_) - tracker.value());
}

void Clocks::observe_snapshot(Tick tick, Time arrival) {
  observe(arriving_, seconds_of(tick), arrival);
}

void Clocks::observe_input(Tick tick, Time sent, Duration margin) {
  observe(deadline_, seconds_of(tick), sent + margin);
}

void Clocks::observe_missing_input() {
  // What goes missing around a stall or a jump says nothing about the link.
  if (now_ - last_upset_ > 1500ms) caution_ = std::min(caution_ + 0.003, 0.1);
}

Time Clocks::time_of_input_tick(double tick) const {
  return now_ + from_seconds(((tick / rates_.tick_rate) - input_) / pace_);
}

}  // namespace tandem::detail
