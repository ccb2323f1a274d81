#pragma once

// What a native client and the server's port say to each other.
//
// A client's packet is a mark, the id of its connection, and DTLS. The server's is DTLS alone. Each
// DTLS record holds a UdpMessage and then its content.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <tandem/link/transport.hpp>

#include "tls/dtls.hpp"

namespace tandem::detail::host {

/// Not a first byte of STUN or DTLS (RFC 7983), which share the port.
inline constexpr std::uint8_t udp_mark = 0xd7;
inline constexpr std::size_t udp_header_bytes = 9;

enum class UdpMessage : std::uint8_t {
  datagram,
  open,       ///< "GAME?query", as in a WebSocket's path. Repeated, it keeps the connection alive.
  opened,     ///< The answer to each.
  challenge,  ///< To a new address: some random bytes,
  response,   ///< which the client repeats.
};

inline void send_message(Dtls& dtls, UdpMessage kind, Bytes content = {}) {
  std::array<std::uint8_t, 1 + max_datagram_bytes> message;
  if (content.size() > max_datagram_bytes) return;
  message[0] = static_cast<std::uint8_t>(kind);
  std::ranges::copy(content, message.begin() + 1);
  dtls.send({message.data(), 1 + content.size()});
}

}  // namespace tandem::detail::host
