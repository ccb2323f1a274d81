#pragma once

// The part of SDP that sets up one data channel (RFC 8839 and 8841).

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tls/openssl.hpp"

namespace tandem::detail::host {

/// What either end says of itself.
struct Description {
  std::string ufrag;
  std::string password;
  Fingerprint fingerprint;
  std::string mid;
  std::uint16_t sctp_port = 5000;
};

/// Where a browser should send its packets.
struct Candidate {
  std::string host;  ///< An IP address, or a name for browsers that look those up.
  std::uint16_t port = 0;
};

/// Nothing unless it offers a data channel and nothing else.
std::optional<Description> read_offer(std::string_view sdp);
std::string write_answer(const Description& ours, std::span<const Candidate> candidates);

}  // namespace tandem::detail::host
