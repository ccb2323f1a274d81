#pragma once

// The part of STUN (RFC 8489) that ICE's checks use (RFC 8445).

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <tandem/core/bytes.hpp>

#include "io/address.hpp"

namespace tandem::detail::host {

using StunTransaction = std::array<std::uint8_t, 12>;

/// A binding request, or its successful response. It refers to the packet that it was read from.
struct StunMessage {
  bool is_request = false;
  StunTransaction transaction{};
  std::string_view username;
  Bytes signed_part;  ///< All before MESSAGE-INTEGRITY.
  Bytes signature;

  /// Nothing if it is malformed, of another kind, or unsigned.
  static std::optional<StunMessage> read(Bytes packet);
  bool is_signed_with(std::string_view password) const;
};

Buffer stun_response(const StunTransaction& transaction, const Address& seen_at,
                     std::string_view password);
Buffer stun_request(const StunTransaction& transaction, std::string_view username,
                    std::string_view password);

}  // namespace tandem::detail::host
