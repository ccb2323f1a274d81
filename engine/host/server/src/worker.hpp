#pragma once

#include <sched.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace tandem::detail::host {

/// A thread that does jobs in the order given. When it is destroyed, it ends after the current one.
/// It starts with its first job: a process that has only one thread makes cheaper system calls.
class Worker {
 public:
  /// Unless it is `urgent`, it gives way to the ticks.
  explicit Worker(bool urgent = false) : urgent_(urgent) {}

  /// The job must not throw.
  void add(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (!thread_.joinable())
      thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    jobs_.push_back(std::move(job));
    changed_.notify_all();
  }

  void wait_until_idle() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return jobs_.empty() && !busy_; });
  }

 private:
  /// Where it shares a core with the ticks, a new job must not cut into one. Both calls affect only
  /// this thread, and it can do without them.
  static void give_way() {
    const sched_param none{};
    ::sched_setscheduler(0, SCHED_BATCH, &none);
    [[maybe_unused]] const int niceness = ::nice(10);
  }

  void work(const std::stop_token& stop) {
    if (!urgent_) give_way();
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); }) && !stop.stop_requested()) {
      const std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      busy_ = true;
      lock.unlock();
      job();
      lock.lock();
      busy_ = false;
      if (jobs_.empty()) changed_.notify_all();
    }
  }

  bool urgent_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> jobs_;
  bool busy_ = false;
  std::jthread thread_;
};

}  // namespace tandem::detail::host
