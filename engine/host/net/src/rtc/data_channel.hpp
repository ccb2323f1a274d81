#pragma once

#include <cstdint>
#include <string_view>

#include <tandem/core/bytes.hpp>

#include "io/event_loop.hpp"

struct socket;

namespace tandem::host {

/// Runs usrsctp's timers while there are channels. The library is one for the whole process, so all
/// channels must be on one thread.
class SctpClock {
 public:
  explicit SctpClock(EventLoop& loop) : alarm_(loop, [this] { tick(); }) {}
  void keep_running();

 private:
  void tick();

  Time last_{};
  int idle_ticks_ = 0;
  Alarm alarm_;
};

/// A WebRTC data channel on SCTP (RFC 8831): stream 0, agreed beforehand, unordered and without
/// retransmission.
class DataChannel {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void send_sctp(Bytes packet) = 0;
    virtual void on_message(Bytes message) = 0;
    virtual void on_channel_ended(std::string_view reason) = 0;
  };

  /// No more can be open at once.
  static constexpr std::size_t most = 60'000;

  explicit DataChannel(Owner& owner);
  DataChannel(const DataChannel&) = delete;
  DataChannel& operator=(const DataChannel&) = delete;
  ~DataChannel() { close(); }

  /// Unique among the channels that are open.
  std::uint16_t local_port() const { return local_port_; }

  /// False if the library refuses.
  [[nodiscard]] bool start(SctpClock& clock, std::uint16_t remote_port);
  void receive(Bytes packet);
  /// Dropped while `backed_up`.
  void send(Bytes message);
  /// SCTP is holding a message back. No second one joins it: it would be stale when it left.
  bool backed_up() const { return backed_up_; }
  void close();

 private:
  static int output(void* address, void* packet, std::size_t size, std::uint8_t, std::uint8_t);
  bool configure();

  Owner& owner_;
  std::uint16_t local_port_;
  struct socket* socket_ = nullptr;
  bool backed_up_ = false;
};

}  // namespace tandem::host
