#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include <tandem/core/bytes.hpp>

#include "io/address.hpp"
#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// Both ends of a flow of datagrams.
struct Route {
  Address remote;
  /// Which of this machine's addresses it came to, as answers must come from there. In the form of
  /// `Address::Ip`; all zeros leaves the choice to the system.
  Address::Ip local{};

  bool operator==(const Route&) const = default;
};

/// A UDP socket that never blocks. What is sent while one alarm or one round of reads is handled
/// leaves in one system call.
class UdpSocket final : Watcher {
 public:
  /// A longer packet is cut to this, and so fails whatever check it meets.
  static constexpr std::size_t max_packet_bytes = 1600;

  using Handler = std::function<void(const Route& from, Bytes packet)>;

  /// Throws if the system refuses. It must outlive the turn in which it last sends.
  UdpSocket(EventLoop& loop, Descriptor socket, Handler handler);
  ~UdpSocket() override { close(); }

  /// Sends the two parts as one packet. One that the system refuses is lost, as on a network.
  void send(const Route& to, Bytes head, Bytes body = {});
  /// Sends what waits, and takes no more.
  void close();

  /// For a socket that serves many.
  void enlarge_buffers();

 private:
  struct Waiting {
    Route to;
    std::size_t offset;
    std::size_t size;
  };

  void on_ready(Readiness ready) override;
  void flush();

  EventLoop& loop_;
  Descriptor socket_;
  bool is_ipv6_;
  Handler handler_;
  std::vector<Waiting> waiting_;
  Buffer bytes_;
  bool flush_deferred_ = false;
};

}  // namespace tandem::detail::host
