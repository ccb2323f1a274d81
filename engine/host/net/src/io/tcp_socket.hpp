#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <tandem/core/bytes.hpp>

#include "io/address.hpp"
#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// What stands between a socket's user and the wire, such as TLS.
class Cipher {
 public:
  /// The socket, as its cipher sees it.
  class Wire {
   public:
    virtual ~Wire() = default;
    /// 0 if nothing is there, or the socket has ended.
    virtual std::size_t read_raw(std::span<std::uint8_t> into) = 0;
    virtual void write_raw(Bytes bytes) = 0;
    /// Sends what is queued, and ends the socket. `reason` must last.
    virtual void fail(std::string_view reason) = 0;
  };

  virtual ~Cipher() = default;
  virtual void start(Wire& wire) = 0;
  virtual std::size_t read(std::span<std::uint8_t> into) = 0;
  /// It holds input that the system no longer knows of.
  virtual bool has_input() const = 0;
  /// How much it took: nothing until its handshake is over.
  virtual std::size_t write(Bytes bytes) = 0;
  virtual void finish() = 0;
};

/// A TCP connection that never blocks. What is written while one alarm or one round of reads is
/// handled leaves in one system call.
class TcpSocket final : Watcher, Cipher::Wire {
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

  /// Before anything is read or written.
  void encrypt_with(std::unique_ptr<Cipher> cipher);
  const Descriptor& descriptor() const { return socket_; }

  void set_handler(Handler& handler) { handler_ = &handler; }

  /// 0 if nothing is there, or the socket has ended.
  std::size_t read(std::span<std::uint8_t> into);

  /// Whether any bytes have come since the last call.
  bool take_heard() { return std::exchange(heard_, false); }
  /// When what it last read had arrived.
  Time arrival() const { return polled_ ? arrival_ : clock_now(); }

  /// See `Connection`. False if it is not polled now.
  bool set_polled(bool polled);
  /// Has its handler read. True if there may be more.
  bool poll();

  /// The caller keeps `queued()` within its own limit.
  void write(Bytes bytes);
  /// Without a copy: the bytes must last, and nothing may be written until they have left.
  void write_lasting(Bytes bytes);
  /// Sends what it can now, without waiting for the end of the turn.
  void flush();

  std::size_t queued() const { return queue_.size() + plain_.size() + lasting_.size(); }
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
  std::size_t read_raw(std::span<std::uint8_t> into) override;
  ssize_t receive_stamped(std::span<std::uint8_t> into);
  void write_raw(Bytes bytes) override;
  void fail(std::string_view reason) override;
  /// Moves the next of what waits into the queue. False if there was nothing that could be.
  bool encrypt_more();
  void on_ready(Readiness ready) override;
  void flush_later();
  std::size_t send_some(Bytes bytes);
  void hang_up();
  void set_interest(Readiness interest);
  void tell_loop_of_interest();

  EventLoop& loop_;
  Descriptor socket_;
  Handler* handler_ = nullptr;
  std::unique_ptr<Cipher> cipher_;
  Buffer queue_;
  Buffer plain_;  ///< Waits for the cipher.
  Bytes lasting_;
  Readiness interest_{.read = true};
  Time arrival_{};
  bool heard_ = false;
  bool polled_ = false;
  bool filled_reader_ = false;  ///< In this poll.
  bool flush_deferred_ = false;
  bool finishing_ = false;
  bool closed_ = false;
  Alarm deadline_{loop_, [this] { close("timed out"); }};
  std::string_view failure_;
  Alarm read_on_{loop_, [this] { on_ready({.read = true}); }};
};

/// The first of `addresses` that takes a connection within `timeout`. Throws if none does.
Address first_reachable(std::span<const Address> addresses, Duration timeout);

}  // namespace tandem::detail::host
