#pragma once

#include <cstddef>

#include <tandem/core/bytes.hpp>

namespace tandem::detail {

/// No datagram is longer, in either direction.
inline constexpr std::size_t max_datagram_bytes = 1200;

/// The sending end of one connection. It may lose, repeat and reorder datagrams. Its functions must
/// not call back into the room or client that is calling them, nor update any room.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  /// The bytes are valid only during the call.
  virtual void send(Bytes datagram) = 0;

  /// Whether earlier datagrams still wait to leave. Snapshots are then skipped, not queued.
  virtual bool congested() const { return false; }

  /// True of a WebSocket, where one lost packet holds up all that follow. A client prefers a
  /// transport that is no stream, for as long as it works.
  virtual bool is_stream() const { return true; }

  /// All that it has been given arrives, in order, unless it ends. A room then need not wait for a
  /// snapshot to be acknowledged before it builds on it.
  virtual bool loses_nothing() const { return false; }
};

}  // namespace tandem::detail
