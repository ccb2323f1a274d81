#pragma once

#include <cstddef>
#include <cstdint>

#include "io/event_loop.hpp"

namespace tandem::host {

/// Notices SIGINT and SIGTERM, which no longer end the process by themselves.
class StopSignals final : Watcher {
 public:
  explicit StopSignals(EventLoop& loop);

  int count() const { return count_; }

 private:
  void on_ready(Readiness ready) override;

  Descriptor signals_;
  int count_ = 0;
};

/// Raises the soft limit on descriptors to the hard one, and says how many sockets that allows.
std::size_t raise_socket_limit();

/// From the system's secure generator.
std::uint64_t system_random();

}  // namespace tandem::host
