#pragma once

#include <span>
#include <string_view>

#include <tandem/core/bytes.hpp>

#include "io/address.hpp"
#include "io/event_loop.hpp"

namespace tandem::host {

/// A TCP connection that never blocks. What is written while one alarm or one round of reads is
/// handled leaves in one system call.
class TcpSocket final : Watcher {
 public:
  class Handler {
   public:
    virtual ~Handler() = default;
    /// Called once a turn until `read` has taken everything.
    virtual void on_readable() = 0;
    /// Called once, however the socket ends, and never from within its functions.
    virtual void on_socket_closed(std::string_view reason) = 0;
  };

  /// Takes an accepted connection.
  TcpSocket(EventLoop& loop, Descriptor socket);
  /// Starts to connect. What is written meanwhile waits.
  TcpSocket(EventLoop& loop, const Address& address);

  void set_handler(Handler& handler) { handler_ = &handler; }

  /// 0 if nothing is there, or the socket has ended.
  std::size_t read(std::span<std::uint8_t> into);

  /// The caller keeps `queued()` within its own limit.
  void write(Bytes bytes);
  /// Without a copy: the bytes must last, and nothing may be written until they have left.
  void write_lasting(Bytes bytes);
  /// Sends what it can now, without waiting for the end of the turn.
  void flush();

  std::size_t queued() const { return queue_.size() + lasting_.size(); }
  /// Whether the system has refused bytes and not yet asked for more.
  bool blocked() const { return interest_.write; }
  /// Makes the system refuse bytes early, so that stale ones do not pile up in it.
  void keep_system_queue_short();

  /// The socket is closed at that time, unless this is called again.
  void set_deadline(Time deadline) { deadline_.set(deadline); }

  /// Sends what is queued and hangs up. Input is discarded until the other side does too, because
  /// closing with unread input could destroy our last words.
  void finish();
  /// `reason` must last.
  void close(std::string_view reason);

 private:
  void start();
  void on_ready(Readiness ready) override;
  void flush_later();
  std::size_t send_some(Bytes bytes);
  void hang_up();
  void set_interest(Readiness interest);

  EventLoop& loop_;
  Descriptor socket_;
  Handler* handler_ = nullptr;
  Buffer queue_;
  Bytes lasting_;
  Readiness interest_{.read = true};
  bool flush_deferred_ = false;
  bool finishing_ = false;
  bool closed_ = false;
  Alarm deadline_{loop_, [this] { close("timed out"); }};
};

/// The first of `addresses` that takes a connection within `timeout`. Throws if none does.
Address first_reachable(std::span<const Address> addresses, Duration timeout);

}  // namespace tandem::host
