#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// Notices SIGINT and SIGTERM, which no longer end the process by themselves.
class StopSignals final : Watcher {
 public:
  /// With `on_hangup`, SIGHUP calls that instead of ending the process.
  explicit StopSignals(EventLoop& loop, std::function<void()> on_hangup = {});

  int count() const { return count_; }
  /// The latest was SIGTERM, and not the keyboard's SIGINT.
  bool terminated() const { return terminated_; }

 private:
  void on_ready(Readiness ready) override;

  std::function<void()> on_hangup_;
  Descriptor signals_;
  int count_ = 0;
  bool terminated_ = false;
};

/// Raises the soft limit on descriptors to the hard one, and says how many sockets that allows.
std::size_t raise_socket_limit();

/// That this process may run on.
std::size_t usable_cores();

/// From the system's secure generator.
std::uint64_t system_random();
void fill_with_random(std::span<std::uint8_t> bytes);

}  // namespace tandem::detail::host
