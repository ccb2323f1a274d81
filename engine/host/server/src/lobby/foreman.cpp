#include "lobby/foreman.hpp"

#include <algorithm>

#include "lobby/hosted_room.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::int64_t starts_per_tick = 5;

/// Of one core, taken by ticks. The loop needs about as much again for its sockets.
constexpr double load_to_share = 0.35;
constexpr double load_to_stop_sharing = 0.25;
constexpr Duration load_window = 250ms;

}  // namespace

Time Foreman::start_for(int tick_rate, Time now) {
  const std::int64_t starts_a_second = starts_per_tick * tick_rate;
  const Duration within_second = now % 1s;
  return now - within_second +
         (Duration{1s} * (within_second * starts_a_second / 1s) / starts_a_second);
}

void Foreman::tick(HostedRoom& room) {
  if (!shares_) {
    room.run_tick(nullptr);
    return note_work(room.finish_tick(), loop_.turn_began());
  }
  if (due_.empty()) loop_.after_alarms([this] { tick_together(); });
  due_.push_back(&room);
}

void Foreman::tick_together() {
  // Too few crowded rooms to keep every hand busy take turns, and share out their viewers instead.
  const auto crowded =
      std::ranges::partition(due_, [](const HostedRoom* room) { return !room->crowded(); });
  const std::size_t alone = crowded.size() < crew_.hands() ? crowded.size() : 0;
  const std::size_t together = due_.size() - alone;

  for (HostedRoom* room : due_) room->hold_errands();
  crew_.share(together,
              [this](std::size_t index, std::size_t /*hand*/) { due_[index]->run_tick(nullptr); });
  for (std::size_t index = together; index < due_.size(); ++index) due_[index]->run_tick(&crew_);

  // One room's errands may reach another, whose datagrams must have left by then.
  for (HostedRoom* room : due_) room->send_held();
  for (HostedRoom* room : due_) note_work(room->finish_tick(), loop_.turn_began());
  due_.clear();
}

void Foreman::note_work(Duration took, Time now) {
  work_ += took;
  if (now - window_began_ < load_window) return;
  const double load =
      to_seconds(std::exchange(work_, {})) / to_seconds(now - std::exchange(window_began_, now));
  shares_ = crew_.hands() > 1 && load > (shares_ ? load_to_stop_sharing : load_to_share);
}

}  // namespace tandem::detail::host
