#pragma once

#include <cstdint>
#include <string_view>

#include "io/event_loop.hpp"
#include "tls/openssl.hpp"

namespace tandem::detail::host {

/// Packets that were dropped, by cause.
struct Drops {
  std::uint64_t malformed = 0;  ///< Garbage, or cut short.
  std::uint64_t unknown = 0;    ///< Of no open connection.
  std::uint64_t tampered = 0;   ///< Well formed, but not from whoever has the keys.
  std::uint64_t replayed = 0;   ///< Seen before, or too old to tell.
  std::uint64_t refused = 0;    ///< A handshake beyond a limit.
};

/// One end of a DTLS 1.2 connection. A packet that it cannot use is dropped, and never ends an
/// established connection: anyone can send one.
class Dtls final : SslPipe {
 public:
  /// What a record adds to its content.
  static constexpr std::size_t overhead = 37;

  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void send_packet(Bytes packet) = 0;
    virtual void on_established() = 0;
    /// `newest`: none that was sent later has arrived.
    virtual void on_record(Bytes content, bool newest) = 0;
    /// `reason` lasts. Not called after `close`.
    virtual void on_ended(std::string_view reason) = 0;
  };

  /// Whether that packet starts with a first ClientHello, or part of one.
  static bool is_hello(Bytes packet);

  Dtls(EventLoop& loop, Ssl ssl, Owner& owner, Drops& drops);

  void start() { handshake(); }
  bool established() const { return established_; }
  void receive(Bytes packet);
  /// Dropped unless it is established.
  void send(Bytes content);
  /// Tells the other end, once.
  void close();

 private:
  std::size_t pull(std::span<std::uint8_t> into) override;
  void push(Bytes bytes) override { owner_.send_packet(bytes); }

  void receive_in_handshake(Bytes record);
  void receive_protected(Bytes record);
  void handshake();
  void retransmit();
  void free_buffers();
  void end(std::string_view reason);

  Ssl ssl_;
  Owner& owner_;
  Drops& drops_;
  Bytes unread_;
  bool established_ = false;
  bool ended_ = false;
  int handshake_records_ = 0;
  int early_records_ = 0;
  std::uint64_t newest_ = 0;
  std::uint64_t seen_ = 1;  ///< Bit i: the record i before the newest. The first is Finished.
  Alarm retransmission_;
};

}  // namespace tandem::detail::host
