#pragma once

#include <vector>

#include <tandem/rig/detail/thread_crew.hpp>

#include "io/event_loop.hpp"

namespace tandem::detail::host {

class HostedRoom;

/// Decides on which threads rooms tick. Waking another costs time, so while the loop's thread has
/// plenty to spare it runs them all itself. Otherwise the rooms that are due together tick at once,
/// and the loop waits for them, so that they have nothing to share with it.
class Foreman {
 public:
  Foreman(EventLoop& loop, std::size_t threads) : loop_(loop), crew_(threads) {}

  /// When a new room's clock should start. Ticks that fall together share a wake-up, and can be
  /// shared out.
  static Time start_for(int tick_rate, Time now);

  /// Now, or before the loop's turn is over.
  void tick(HostedRoom& room);

 private:
  void tick_together();
  void note_work(Duration took, Time now);

  EventLoop& loop_;
  ThreadCrew crew_;
  std::vector<HostedRoom*> due_;
  bool shares_ = false;
  Time window_began_{};
  Duration work_{};  ///< Of all threads, since then.
};

}  // namespace tandem::detail::host
