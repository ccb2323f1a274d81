#pragma once

#include <array>
#include <string>

#include "connection.hpp"
#include "datagrams/udp_format.hpp"
#include "io/roster.hpp"
#include "io/udp_socket.hpp"

namespace tandem::detail::host {

/// A native client's end of a connection over DTLS.
class UdpConnection final : public Connection, Dtls::Owner {
 public:
  /// `target` is "GAME?query". Throws if the system has no socket to give.
  UdpConnection(EventLoop& loop, Roster<UdpConnection>& roster, const Address& server, Ssl ssl,
                std::string target, Duration patience, Caller& caller);

  void deliver_to(Receiver& receiver) override { receiver_ = &receiver; }
  void send(Bytes datagram) override { send_message(dtls_, UdpMessage::datagram, datagram); }
  bool is_stream() const override { return false; }
  void close(std::string_view reason) override;

 private:
  void send_packet(Bytes packet) override { socket_.send(server_, header_, packet); }
  void on_established() override { check(); }
  void on_record(Bytes content, bool newest) override;
  void on_ended(std::string_view reason) override;
  void check();

  Roster<UdpConnection>& roster_;
  Route server_;
  std::string target_;
  Caller* caller_;  ///< Until it is open.
  Receiver* receiver_;
  std::array<std::uint8_t, udp_header_bytes> header_{udp_mark};
  UdpSocket socket_;
  Drops drops_;
  Dtls dtls_;
  Time give_up_at_;
  bool started_ = false;
  bool heard_ = false;
  int silent_checks_ = 0;
  Alarm check_;
};

}  // namespace tandem::detail::host
