#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <tandem/store/detail/store.hpp>

namespace tandem::detail {

/// A store that nobody has to wait for: threads in a server, virtual time on the rig.
class Database {
 public:
  /// Each does its work in order, on a connection of its own, so that a long save holds up neither
  /// loads nor heartbeats.
  enum class Lane : std::uint8_t { writing, reading, directory };

  struct Outcome {
    std::string problem;  ///< Empty if the work was done.
    bool away = false;    ///< See StoreAway.

    explicit operator bool() const { return problem.empty(); }
  };

  using Work = std::function<void(Store&)>;
  using Done = std::function<void(const Outcome&)>;

  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  virtual ~Database() = default;

  /// `work` may run on another thread, and throw. `done` follows on this one, never within this
  /// call. Both are destroyed on this one.
  virtual void run(Lane lane, Work work, Done done) = 0;

 protected:
  static Outcome attempt(const Work& work, Store& store);
};

}  // namespace tandem::detail
