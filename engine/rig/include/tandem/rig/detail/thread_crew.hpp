#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <tandem/core/crew.hpp>

namespace tandem::detail {

/// A crew of real threads. They start when there is first work for them, and sleep in between.
class ThreadCrew final : public Crew {
 public:
  explicit ThreadCrew(std::size_t hands) : hands_(hands) {}
  ~ThreadCrew() override;

  std::size_t hands() const override { return hands_; }
  void share(std::size_t count, const Job& job) override;
  void exclusively(const std::function<void()>& work) override;

 private:
  void help(std::size_t hand);
  /// Until no index is left.
  void work(std::size_t hand);

  std::size_t hands_;
  std::vector<std::thread> helpers_;
  std::mutex exclusion_;

  std::mutex mutex_;
  std::condition_variable begun_, ended_;
  const Job* job_ = nullptr;  ///< Null once no more helpers may join in.
  std::size_t count_ = 0;
  std::uint64_t round_ = 0;
  std::size_t helping_ = 0;
  bool dismissed_ = false;
  std::exception_ptr failure_;
  std::atomic<std::size_t> next_ = 0;
};

}  // namespace tandem::detail
