#pragma once

#include <functional>

#include "io/address.hpp"
#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// A TCP and a UDP socket with one port number.
struct ListeningSockets {
  Descriptor tcp;
  Descriptor udp;  ///< If it was asked for.
};

/// Throws if it cannot. Port 0 picks one that is free for both.
ListeningSockets listen_on(const Address& address, bool with_udp);

class TcpListener final : Watcher {
 public:
  TcpListener(EventLoop& loop, Descriptor socket, std::function<void(Descriptor)> on_accept);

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

}  // namespace tandem::detail::host
