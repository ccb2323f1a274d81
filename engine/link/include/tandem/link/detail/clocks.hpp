#pragma once

#include <cstdint>

#include <tandem/core/time.hpp>

namespace tandem::detail {

/// Follows a clock of known rate from noisy readings. Values are in seconds of the game's ticks.
class ClockTracker {
 public:
  void reset(double value);
  void advance(double amount) { value_ += amount; }

  /// The clock is `error` ahead of the estimate. A far-off reading counts only once others agree
  /// with it, as the backlog after a stall says nothing about the link.
  void observe(double error);

  double value() const { return value_; }
  /// The readings' mean distance from the estimate.
  double deviation() const { return deviation_; }

 private:
  double value_ = 0;
  double deviation_ = 0.005;
  int readings_ = 0;
  int outliers_ = 0;
  double outlier_error_ = 0;
};

/// The smallest lead, in seconds, at which nearly every input arrives by its tick, given that it is
/// sent again every `interval`.
double input_margin_for(double deviation, double loss, double interval);

/// A client's three clocks, in ticks: the server's, input ahead of it, and the display behind.
class Clocks {
 public:
  struct Rates {
    int tick_rate;
    int ticks_per_input;
    int ticks_per_snapshot;
    Duration display_delay;
    int snapshots_behind = 2;  ///< At least. Two cover one loss.
  };

  /// A word that the server sent at `server_tick` has arrived now.
  Clocks(const Rates& rates, double server_tick, Duration rtt, Time now);

  /// Runs input and display a few percent fast or slow toward their targets, or jumps if far off.
  void advance(Time now, double loss);

  void set_pace(double pace) { pace_ = pace; }
  void observe_snapshot(Tick tick, Time arrival);
  /// The input for `tick`, which was due to leave at `sent`, arrived `margin` early.
  void observe_input(Tick tick, Time sent, Duration margin);
  /// The server ran a tick without this client's input.
  void observe_missing_input();

  /// The tick whose snapshot would be arriving now.
  double arriving_tick() const { return arriving_.value() * rates_.tick_rate; }
  double server_tick(Duration rtt) const { return arriving_tick() + ticks_in(rtt / 2); }
  /// The input of tick n is sampled when this passes n - 1.
  double input_tick() const { return input_ * rates_.tick_rate; }
  double display_tick() const { return display_ * rates_.tick_rate; }

  /// Input for this tick or an earlier one cannot arrive in time any more.
  double stale_tick() const {
    return (deadline_.value() - (2 * deadline_.deviation())) * rates_.tick_rate;
  }

  /// When the input clock reaches `tick`, or did.
  Time time_of_input_tick(double tick) const;

  double pace() const { return pace_; }
  std::uint64_t resyncs() const { return resyncs_; }

 private:
  double ticks_in(Duration time) const { return to_seconds(time) * pace_ * rates_.tick_rate; }
  double seconds_of(Tick ticks) const { return static_cast<double>(ticks) / rates_.tick_rate; }
  double input_target() const;
  double display_target() const;
  void steer(double& clock, double target, double elapsed);
  void observe(ClockTracker& tracker, double value, Time when);

  Rates rates_;
  Time now_;
  double pace_ = 1;
  ClockTracker arriving_;
  ClockTracker deadline_;  ///< The tick for which input sent now would be just in time.
  double margin_ = 0;
  Time margin_chosen_;
  double caution_ = 0;  ///< Extra margin, for delays that are rare but long.
  Time last_upset_;
  double input_ = 0;
  double display_ = 0;
  std::uint64_t resyncs_ = 0;
};

}  // namespace tandem::detail
