#pragma once

#include <sys/epoll.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory_resource>
#include <vector>

#include <tandem/core/time.hpp>
#include <tandem/net/clock.hpp>

#include "io/descriptor.hpp"
#include "io/task.hpp"

namespace tandem::detail::host {

struct Readiness {
  bool read = false;
  bool write = false;

  bool operator==(const Readiness&) const = default;
};

class Watcher {
 public:
  virtual ~Watcher() = default;
  /// An error or a hang-up counts as ready for both.
  virtual void on_ready(Readiness ready) = 0;
};

class Alarm;

/// Waits for descriptors and alarms on one thread.
///
/// It stands in for Asio's reactor, which follows every read with another that finds nothing, and
/// wakes the process for every message. Waking costs more than the message.
class EventLoop {
 public:
  /// While many descriptors are watched, input gathers for up to `read_interval` and is then read
  /// in one go. Up to `max_reads` descriptors are read before the alarms that are due ring.
  explicit EventLoop(Duration read_interval, std::size_t max_reads = SIZE_MAX);
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  /// Starts with reading. False if the system refuses.
  [[nodiscard]] bool watch(const Descriptor& descriptor, Watcher& watcher);
  void set_interest(const Descriptor& descriptor, Watcher& watcher, Readiness interest);
  /// The watcher may still get one call in this turn.
  void forget(const Descriptor& descriptor);

  /// Runs `function` after the current round of reads or the current alarm, before any other.
  template <class Function>
  void defer(Function&& function) {
    deferred_.emplace_back(pool_, std::forward<Function>(function));
  }

  /// For an alarm that cannot go on before what it has deferred so far is done.
  void run_deferred();
  /// That many more of the watched descriptors, or fewer, are not being waited on for input.
  void count_polled(int change) { polled_ += change; }

  /// Runs `function` once all the alarms that are due in this turn have rung.
  void after_alarms(std::function<void()> function) {
    after_alarms_.push_back(std::move(function));
  }

  /// Some descriptor has more to read, so the next turn should not wait for input to gather.
  void hurry() { hurried_ = true; }

  /// When it last woke. It costs no look at the clock.
  Time turn_began() const { return turn_began_; }

  std::pmr::memory_resource& pool() { return pool_; }

  /// For a program that has a loop of its own: one turn, without waiting.
  void poll();
  Time next_alarm() const;
  /// Blocks until a descriptor is ready. It changes nothing, so any thread may call it.
  void wait_for_input(Duration at_most) const;

  void run_until(const std::function<bool()>& done);
  void run_for(Duration at_most, const std::function<bool()>& done);

 private:
  friend Alarm;
  using Alarms = std::multimap<Time, Alarm*>;

  void let_input_gather() const;
  void dispatch_ready(Duration longest_wait);
  void ring_alarms();

  Duration read_interval_;
  std::size_t max_reads_;
  Descriptor epoll_;
  std::size_t watched_ = 0;
  std::size_t polled_ = 0;
  std::vector<epoll_event> events_;
  std::pmr::unsynchronized_pool_resource pool_;
  std::vector<Task> deferred_;
  std::vector<Task> running_;
  std::vector<std::function<void()>> after_alarms_;
  Alarms alarms_;
  Time turn_began_{};
  bool hurried_ = false;
};

/// Calls a function once, up to a millisecond after a set time. Setting it does not allocate.
class Alarm {
 public:
  Alarm(EventLoop& loop, std::function<void()> ring);
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { cancel(); }

  /// A time that has passed means the next turn, so an alarm that is behind cannot starve input.
  void set(Time due);
  void cancel() { set(Time::max()); }
  Time due() const { return due_; }

 private:
  friend EventLoop;

  EventLoop& loop_;
  std::function<void()> ring_;
  Time due_ = Time::max();
  EventLoop::Alarms::iterator entry_;   ///< While it is set.
  EventLoop::Alarms::node_type spare_;  ///< While it is not.
};

}  // namespace tandem::detail::host
