#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include <tandem/core/bytes.hpp>

namespace tandem::detail::host {

/// A WebRTC data channel (RFC 8831): stream 0, agreed beforehand, unordered and without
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

  DataChannel() = default;
  DataChannel(const DataChannel&) = delete;
  DataChannel& operator=(const DataChannel&) = delete;
  virtual ~DataChannel() = default;

  /// Unique among the channels that are open.
  virtual std::uint16_t local_port() const = 0;

  /// False if the library refuses.
  [[nodiscard]] virtual bool start(std::uint16_t remote_port) = 0;
  virtual void receive(Bytes packet) = 0;
  /// Dropped while `backed_up`.
  virtual void send(Bytes message) = 0;
  /// SCTP is holding a message back. No second one joins it: it would be stale when it left.
  virtual bool backed_up() const = 0;
  virtual void close() = 0;
};

/// Where channels come from. `engine/host/webrtc` has the one there is, so that a program can go
/// without its library.
class Sctp {
 public:
  virtual ~Sctp() = default;
  virtual std::unique_ptr<DataChannel> make_channel(DataChannel::Owner& owner) = 0;
};

}  // namespace tandem::detail::host
