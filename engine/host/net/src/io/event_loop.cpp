#include "io/event_loop.hpp"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

namespace tandem::detail::host {
namespace {

/// With fewer, messages are too far apart to share a wake-up.
constexpr std::size_t min_watched_to_gather = 12;

epoll_event event_for(Watcher& watcher, Readiness interest) {
  return {.events = (interest.read ? EPOLLIN : 0U) | (interest.write ? EPOLLOUT : 0U),
          .data = {.ptr = &watcher}};
}

}  // namespace

Time clock_now() {
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

EventLoop::EventLoop(Duration read_interval, std::size_t max_reads)
    : read_interval_(read_interval), max_reads_(max_reads), epoll_(::epoll_create1(EPOLL_CLOEXEC)) {
  if (!epoll_) throw std::system_error(errno, std::generic_category(), "cannot wait for sockets");
}

bool EventLoop::watch(const Descriptor& descriptor, Watcher& watcher) {
  epoll_event event = event_for(watcher, {.read = true});
  if (::epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, descriptor.get(), &event) != 0) return false;
  ++watched_;
  return true;
}

void EventLoop::set_interest(const Descriptor& descriptor, Watcher& watcher, Readiness interest) {
  epoll_event event = event_for(watcher, interest);
  ::epoll_ctl(epoll_.get(), EPOLL_CTL_MOD, descriptor.get(), &event);
}

void EventLoop::forget(const Descriptor& descriptor) {
  if (descriptor && ::epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, descriptor.get(), nullptr) == 0) {
    --watched_;
  }
}

void EventLoop::poll() {
  run_deferred();
  dispatch_ready({});
  ring_alarms();
}

void EventLoop::wait_for_input(Duration at_most) const {
  pollfd ready{.fd = epoll_.get(), .events = POLLIN};
  const auto wait =
      std::chrono::ceil<std::chrono::milliseconds>(std::clamp<Duration>(at_most, {}, 60s));
  ::poll(&ready, 1, static_cast<int>(wait.count()));
}

void EventLoop::run_until(const std::function<bool()>& done) {
  run_deferred();
  while (!done()) {
    if (!std::exchange(hurried_, false)) let_input_gather();
    dispatch_ready(60s);
    ring_alarms();
  }
}

void EventLoop::run_for(Duration at_most, const std::function<bool()>& done) {
  bool out_of_time = false;
  Alarm timer(*this, [&] { out_of_time = true; });
  timer.set(clock_now() + at_most);
  run_until([&] { return out_of_time || done(); });
}

Time EventLoop::next_alarm() const {
  return alarms_.empty() ? Time::max() : alarms_.begin()->first;
}

void EventLoop::let_input_gather() const {
  if (watched_ - polled_ < min_watched_to_gather) return;
  // Alarms that are close together share a wake-up too.
  const Time until = std::min(turn_began_ + read_interval_,  //
                              std::max(next_alarm(), turn_began_ + 1ms));
  std::this_thread::sleep_for(until - clock_now());
}

void EventLoop::dispatch_ready(Duration longest_wait) {
  const Time now = clock_now();
  const Duration wait = std::clamp(next_alarm(), now, now + longest_wait) - now;
  if (events_.size() <= watched_) events_.resize((2 * watched_) + 1);

  const int count = ::epoll_wait(
      epoll_.get(), events_.data(), static_cast<int>(std::min(events_.size(), max_reads_)),
      static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count()));
  if (count < 0 && errno != EINTR) {
    throw std::system_error(errno, std::generic_category(), "cannot wait for sockets");
  }
  turn_began_ = clock_now();
  if (std::cmp_equal(count, max_reads_)) hurry();

  for (int i = 0; i < count; ++i) {
    const std::uint32_t flags = events_[i].events;
    const bool failed = (flags & (EPOLLERR | EPOLLHUP)) != 0;
    static_cast<Watcher*>(events_[i].data.ptr)
        ->on_ready(
            {.read = failed || (flags & EPOLLIN) != 0, .write = failed || (flags & EPOLLOUT) != 0});
  }
  run_deferred();
}

void EventLoop::ring_alarms() {
  while (next_alarm() <= turn_began_) {
    Alarm& alarm = *alarms_.begin()->second;
    alarm.cancel();
    alarm.ring_();
    run_deferred();
  }
  while (!after_alarms_.empty()) {
    const std::function<void()> function = std::move(after_alarms_.back());
    after_alarms_.pop_back();
    function();
    run_deferred();
  }
}

void EventLoop::run_deferred() {
  while (!deferred_.empty()) {
    running_.swap(deferred_);
    for (Task& task : running_) task.run_once();
    running_.clear();
  }
}

Alarm::Alarm(EventLoop& loop, std::function<void()> ring)
    : loop_(loop),
      ring_(std::move(ring)),
      spare_(loop.alarms_.extract(loop.alarms_.emplace(Time::max(), this))) {}

void Alarm::set(Time due) {
  if (due == due_) return;
  if (spare_.empty()) spare_ = loop_.alarms_.extract(entry_);
  due_ = due;
  if (due == Time::max()) return;
  spare_.key() = std::max(due, loop_.turn_began_ + 1us);
  entry_ = loop_.alarms_.insert(std::move(spare_));
}

}  // namespace tandem::detail::host
