#pragma once

#include <string_view>

#include <tandem/core/allowance.hpp>
#include <tandem/core/time.hpp>
#include <tandem/room/room.hpp>

namespace tandem::detail::host {

/// A connection looks this often whether the other end is still there, and ends if it has found
/// nothing more than `most_silent_checks` times in a row.
inline constexpr Duration liveness_interval = 3s;
inline constexpr int most_silent_checks = 3;

/// For a client, which takes whatever its server sends.
inline constexpr Rate any_rate{1e12, 1e12};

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

  /// While it is polled, what arrives wakes nobody and waits for `poll`. It keeps its true time of
  /// arrival. A connection may refuse, and may go back to delivering by itself.
  virtual bool set_polled(bool /*polled*/) { return false; }
  /// Not from within a deferred task. Some of what it finds may be delivered by those.
  virtual void poll() {}
};

/// A receiver that asked for its connection. It gets `on_closed` alone if that fails.
class Caller : public Receiver {
 public:
  virtual void on_open() = 0;
};

}  // namespace tandem::detail::host
