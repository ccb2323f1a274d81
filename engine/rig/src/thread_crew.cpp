#include <tandem/rig/detail/thread_crew.hpp>

#include <algorithm>
#include <system_error>
#include <utility>

namespace tandem::detail {

ThreadCrew::~ThreadCrew() {
  {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
  }
  begun_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadCrew::share(std::size_t count, const Job& job) {
  if (count == 0) return;
  const std::size_t wanted = std::min(count, hands_) - 1;
  try {
    while (helpers_.size() < wanted)
      helpers_.emplace_back(&ThreadCrew::help, this, helpers_.size() + 1);
  } catch (const std::system_error&) {
    hands_ = helpers_.size() + 1;  // The system allows no more, and these can do it all.
  }

  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  next_ = 0;
  ++round_;
  lock.unlock();
  for (std::size_t i = 0; i < wanted; ++i) begun_.notify_one();
  work(0);

  // It does not wait for a helper that has yet to wake: there is nothing left for that one.
  lock.lock();
  ended_.wait(lock, [this] { return helping_ == 0; });
  job_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadCrew::work(std::size_t hand) {
  for (std::size_t index = next_++; index < count_; index = next_++) {
    try {
      (*job_)(index, hand);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
    }
  }
}

void ThreadCrew::help(std::size_t hand) {
  std::unique_lock lock(mutex_);
  for (std::uint64_t done = 0;; done = round_) {
    begun_.wait(lock, [&] { return dismissed_ || (job_ != nullptr && round_ != done); });
    if (dismissed_) return;
    ++helping_;
    lock.unlock();
    work(hand);
    lock.lock();
    if (--helping_ == 0) ended_.notify_one();
  }
}

void ThreadCrew::exclusively(const std::function<void()>& work) {
  const std::lock_guard lock(exclusion_);
  work();
}

}  // namespace tandem::detail
