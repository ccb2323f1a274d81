#pragma once

#include <string_view>

#include <tandem/core/allowance.hpp>
#include <tandem/core/time.hpp>
#include <tandem/room/room.hpp>

namespace tandem::host {

/// A connection looks this often whether the other end is still there, and ends if it has found
/// nothing more than `most_silent_checks` times in a row.
inline constexpr Duration liveness_interval = 3s;
inline constexpr int most_silent_checks = 3;

/// For a client, which takes whatever its server sends.
inline constexpr detail::Rate any_rate{1e12, 1e12};

/// Takes what arrives on a connection. It is never called from within `send` or `close`.
class Receiver {
 public:
  virtual ~Receiver() = default;

  virtual void on_datagram(Bytes datagram, Time now) = 0;

  /// The connection ended by itself. `reason` may be the other side's text.
  virtual void on_closed(std::string_view reason) = 0;
};

/// A datagram connection, whatever carries it. Its carrier owns it: after `close` or
/// `Receiver::on_closed`, neither side may touch the other again.
class Connection : public Peer {
 public:
  virtual void deliver_to(Receiver& receiver) = 0;
  /// Only a stream carries text.
  virtual void send_text(std::string_view /*text*/) {}
};

/// A receiver that asked for its connection. It gets `on_closed` alone if that fails.
class Caller : public Receiver {
 public:
  virtual void on_open() = 0;
};

}  // namespace tandem::host
