#pragma once

#include <tandem/core/time.hpp>

namespace tandem::detail {

/// The server's tick rate as a share of the game's, in 64ths.
inline constexpr int full_pace = 64;

/// Says when a room's ticks are due. It slows them if they keep starting late, then tries faster.
class Pacer {
 public:
  Pacer(int tick_rate, Time now);

  Time next_due() const { return due_in(0); }
  /// Of the tick that many after the next; before it, if negative.
  Time due_in(Tick ticks) const;
  Duration tick_length() const { return due_in(1) - due_in(0); }
  int pace() const { return pace_; }

  /// The next tick is starting now.
  void tick(Time now);

 private:
  void restart(Time due);
  void review(Time now);

  int tick_rate_;
  int pace_ = full_pace;
  Time origin_;
  Tick ticks_ = 0;  ///< Since the origin.

  Time window_start_;
  int window_ticks_ = 0;
  int late_windows_ = 0;
  Duration least_lateness_ = Duration::max();
};

}  // namespace tandem::detail
