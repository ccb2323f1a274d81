#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "connection.hpp"
#include "io/udp_socket.hpp"
#include "quotas.hpp"
#include "tls/dtls.hpp"

namespace tandem::detail::host {

class PortPeer;

/// What the peers of one port share.
struct PortContext {
  EventLoop& loop;
  UdpSocket& socket;
  Duration opening_time;
  Rate packets;
  Quotas* quotas;  ///< May be null.
  Drops drops;
  std::size_t opening = 0;  ///< Peers that have not yet reached a room.
  /// Must close the connection or give it a receiver. `target` is "GAME?query".
  std::function<void(std::string_view target, Connection& connection, const Address& from)> on_open;
  std::function<void(PortPeer&)> on_finished;
};

/// The server's end of a connection over DTLS, from a native client or a browser. It sends only to
/// an address that has shown that it receives there.
class PortPeer : public Connection, protected Dtls::Owner {
 public:
  void deliver_to(Receiver& receiver) override { receiver_ = &receiver; }
  bool is_stream() const override { return false; }
  void close(std::string_view reason) override;

  std::string_view origin() const override { return origin_; }
  void count_against(std::string origin, Quotas::Pass pass);

  /// Ends it as if by itself.
  void abandon(std::string_view reason) { on_ended(reason); }

  const Address& address() const { return route_.remote; }
  bool has_dtls() const { return dtls_.has_value(); }
  /// `ssl` has checked the cookie that came from there.
  void begin_dtls(Ssl ssl, const Route& from);
  void receive_dtls(const Route& from, Bytes packet);

 protected:
  using Nonce = std::array<std::uint8_t, 12>;

  explicit PortPeer(PortContext& port);

  PortContext& port() const { return port_; }
  Dtls& dtls() { return *dtls_; }
  bool finished() const { return finished_; }
  bool is_open() const { return open_; }

  virtual void on_content(Bytes content) = 0;
  /// Asks the client to repeat the nonce, through `send_unverified`.
  virtual void challenge(const Nonce& nonce) = 0;
  virtual bool may_shake_hands(const Route& from) const { return from == route_; }
  /// Before DTLS says its last.
  virtual void on_closing() {}

  void open(std::string_view target);
  void deliver(Bytes datagram);
  void note_alive() { heard_ = true; }
  /// To the address that is being challenged, unless that would be more than has come from it.
  void send_unverified(Bytes packet);
  void accept_response(Bytes nonce);

  void send_packet(Bytes packet) override { port_.socket.send(route_, packet); }
  void on_established() override {}
  void on_ended(std::string_view reason) override;

 private:
  /// Where the client seems to have moved.
  struct Move {
    Route to;
    Nonce nonce{};
    std::size_t allowance = 0;
    Time next_challenge{};
  };

  void on_record(Bytes content, bool newest) override;
  void follow(const Route& to, std::size_t bytes);
  void check_alive();

  PortContext& port_;
  std::string origin_;
  Quotas::Pass pass_;
  Allowance packets_;
  std::optional<Dtls> dtls_;
  Route route_;
  const Route* arriving_from_ = nullptr;
  std::optional<Move> move_;
  Receiver* receiver_ = nullptr;
  bool open_ = false;
  bool finished_ = false;
  bool heard_ = false;
  int silent_checks_ = 0;
  Alarm check_;
};

}  // namespace tandem::detail::host
