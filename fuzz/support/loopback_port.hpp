#pragma once

#include <functional>
#include <list>

#include <tandem/net/optional_parts.hpp>

#include "datagrams/port.hpp"
#include "io/tcp_listener.hpp"

namespace tandem::detail::fuzz {

inline host::Descriptor loopback_socket() {
  return host::listen_on(*host::Address::parse("127.0.0.1"), true).udp;
}

/// They take long to make, and hold no state.
inline const host::Certificates& certificates() {
  static const host::Certificates only;
  return only;
}

/// A server's UDP port, whose connections echo.
class LoopbackPort {
 public:
  LoopbackPort()
      : port(loop, loopback_socket(), host::make_sctp(loop), certificates(), {8, 4, 600s},
             [this](std::string_view, host::Connection& connection, const host::Address&) {
               connection.deliver_to(echoes_.emplace_back(connection));
             }) {}
  ~LoopbackPort() {
    port.stop();
    settle();
  }

  host::Address address() const { return *host::Address::parse("127.0.0.1", port.number()); }
  /// Loopback delivers at once, so a few turns finish whatever is under way.
  void settle() {
    for (int turn = 0; turn < 4; ++turn) loop.poll();
  }

  host::EventLoop loop{0ms};
  host::DatagramPort port;

 private:
  struct Echo final : host::Receiver {
    explicit Echo(host::Connection& to) : connection(&to) {}
    void on_datagram(Bytes datagram, Time /*now*/) override { connection->send(datagram); }
    void on_closed(std::string_view /*reason*/) override {}

    host::Connection* connection;
  };

  std::list<Echo> echoes_;
};

}  // namespace tandem::detail::fuzz
