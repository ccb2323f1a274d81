#pragma once

#include <functional>

#include "io/address.hpp"
#include "io/event_loop.hpp"

namespace tandem::host {

class TcpListener final : Watcher {
 public:
  /// Throws if it cannot listen.
  TcpListener(EventLoop& loop, const Address& address, std::function<void(Descriptor)> on_accept);

  /// With the port that the system chose, if it was 0.
  const Address& address() const { return address_; }

  void stop();

 private:
  void on_ready(Readiness ready) override;

  EventLoop& loop_;
  std::function<void(Descriptor)> on_accept_;
  Descriptor socket_;
  Address address_;
  Alarm resume_;
};

}  // namespace tandem::host
