#pragma once

#include <cstddef>
#include <functional>

namespace tandem::detail {

/// Threads that share out work. Logic has none of its own: a host lends it these.
class Crew {
 public:
  /// `hand` is below `hands()`, and no two calls that run at once have the same.
  using Job = std::function<void(std::size_t index, std::size_t hand)>;

  Crew() = default;
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  virtual ~Crew() = default;

  /// The caller's thread is hand 0.
  virtual std::size_t hands() const = 0;

  /// Runs the job for each index below `count`, and returns once all have ended. If any throws, one
  /// such exception is thrown from here. A job must not call this.
  virtual void share(std::size_t count, const Job& job) = 0;

  /// For a job: runs `work` while no other hand is in such a call.
  virtual void exclusively(const std::function<void()>& work) = 0;
};

}  // namespace tandem::detail
