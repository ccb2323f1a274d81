#pragma once

#include <gtest/gtest.h>
#include <malloc.h>

#include <deque>
#include <filesystem>
#include <functional>
#include <list>
#include <optional>

#include <tandem/net/optional_parts.hpp>

#include "datagrams/port.hpp"
#include "io/tcp_listener.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {

inline Address loopback(std::uint16_t port = 0) { return *Address::parse("127.0.0.1", port); }
inline Descriptor bound_socket(std::uint16_t port = 0) {
  return listen_on(loopback(port), true).udp;
}

inline std::size_t heap_in_use() {
  // glibc counts the small blocks in its cache as in use, so every reading fills that first.
  {
    std::vector<Buffer> blocks;
    for (std::size_t size = 8; size <= 1040; size += 16)
      blocks.insert(blocks.end(), 16, Buffer(size));
  }
  return mallinfo2().uordblks;
}

/// What the process holds, to compare before and after.
struct Holdings {
  std::size_t heap = heap_in_use();
  std::ptrdiff_t descriptors =
      std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
};

/// `churn(count)` has that many come and go. On a busy machine, buffers may grow in one round; a
/// leak, even of the smallest block for each, shows in all.
inline void expect_a_thousand_to_leave_nothing(const std::function<void(int)>& churn) {
  churn(50);
  for (int round = 0; round < 3; ++round) {
    const Holdings before;
    churn(1000);
    const Holdings after;
    ASSERT_EQ(after.descriptors, before.descriptors);
    if (after.heap < before.heap + 32'000) return;
  }
  ADD_FAILURE() << "the heap grew in every round";
}

/// A UDP socket that keeps what it is sent.
struct Mailbox {
  explicit Mailbox(EventLoop& loop, Descriptor bound = bound_socket())
      : address(Address::local_of(bound)),
        socket(loop, std::move(bound), [this](const Route& from, Bytes packet) {
          bytes += packet.size();
          on_packet ? on_packet(from, packet)
                    : static_cast<void>(packets.emplace_back(packet.begin(), packet.end()));
        }) {}

  Address address;
  UdpSocket socket;
  UdpSocket::Handler on_packet;
  std::vector<Buffer> packets;
  std::size_t bytes = 0;
};

/// A port on the test's own thread, whose connections echo.
class EchoPort : public testing::Test {
 protected:
  struct Echo final : Receiver {
    void on_datagram(Bytes datagram, Time /*now*/) override { connection->send(datagram); }
    void on_closed(std::string_view /*reason*/) override { connection = nullptr; }

    Connection* connection = nullptr;
    std::string target;
  };

  void start(const PortLimits& limits = {100, 100, 600s}, std::uint16_t number = 0) {
    if (port) port->stop();
    settle();
    port.emplace(loop, bound_socket(number), make_sctp(loop), certificates, limits,
                 [this](std::string_view target, Connection& connection, const Address& /*from*/) {
                   Echo& echo = echoes.emplace_back();
                   echo.connection = &connection;
                   echo.target = target;
                   connection.deliver_to(echo);
                 });
    server = {loopback(port->number())};
  }

  bool eventually(const std::function<bool()>& condition) {
    for (const Time end = clock_now() + 60s; clock_now() < end;) {
      loop.run_for(20ms, condition);
      if (condition()) return true;
    }
    return false;
  }

  /// Loopback delivers at once, so a few turns finish whatever is under way.
  void settle() {
    for (int turn = 0; turn < 20; ++turn) loop.poll();
  }

  Drops dropped() const { return port->stats().dropped; }
  std::size_t peers() const { return port->stats().udp + port->stats().rtc; }

  EventLoop loop{0ms};
  Certificates certificates;
  std::list<Echo> echoes;
  std::optional<DatagramPort> port;
  Route server;
};

/// Stands between one client and the server, as a NAT does, and as an eavesdropper would.
struct Relay {
  Relay(EventLoop& in, const Route& to) : loop(in), server(to), front(in) {
    front.on_packet = [this](const Route& from, Bytes packet) {
      client = from;
      up.emplace_back(packet.begin(), packet.end());
      if (passes(packet)) backs.back().socket.send(server, packet);
    };
    move();
  }

  /// From now on the server sees another address, and the old one is dead.
  void move() {
    if (!backs.empty()) backs.back().on_packet = nullptr;
    backs.emplace_back(loop).on_packet = [this](const Route& /*from*/, Bytes packet) {
      down.emplace_back(packet.begin(), packet.end());
      if (passes(packet)) front.socket.send(client, packet);
    };
  }

  EventLoop& loop;
  Route server;
  Route client;
  Mailbox front;
  std::deque<Mailbox> backs;
  std::vector<Buffer> up, down;
  std::function<bool(Bytes)> passes = [](Bytes /*packet*/) { return true; };
};

}  // namespace tandem::detail::host
