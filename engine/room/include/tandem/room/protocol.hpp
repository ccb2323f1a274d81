#pragma once

#include <cstddef>
#include <cstdint>

// What rooms and clients both keep to.
namespace tandem {

namespace detail {

/// The longest command or event, as its fields are coded.
inline constexpr std::size_t max_message_bytes = std::size_t{16} * 1024;

}  // namespace detail

/// Why a connection ended. The values travel, so new ones go at the end.
enum class Ending : std::uint8_t {
  none,
  left,
  lost,
  timed_out,
  full,
  wrong_version,
  bad_packet,
  too_slow,
  dismissed,
  no_such_room,
  refused,    ///< By a persistent world: a bad login, or saves that cannot be read.
  adjourned,  ///< Only on the wire: this session is over, but the client should come back.
  travelled,  ///< Through a portal. Its text is an address, and not for the player.
};

}  // namespace tandem
