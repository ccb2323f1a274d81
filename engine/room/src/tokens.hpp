#pragma once

#include <cstdint>

#include <tandem/link/resume.hpp>
#include <tandem/room/room.hpp>

namespace tandem::detail {

/// Draws the secrets that a room hands out: resume tokens, guest tokens and session keys.
class Tokens {
 public:
  explicit Tokens(const RoomOptions& options)
      : key_{options.secret[0] ^ options.token_secret[0],
             options.secret[1] ^ options.token_secret[1]} {}

  ResumeToken draw() { return {word(), word()}; }

 private:
  /// From the far half of the stream that the game's own secret draws begin.
  std::uint64_t word() { return sip_hash(key_, (std::uint64_t{1} << 63) | drawn_++); }

  SecretKey key_;
  std::uint64_t drawn_ = 0;
};

/// In one test, so that its time says nothing about which half was right.
inline bool same_secret(const ResumeToken& a, const ResumeToken& b) {
  return ((a[0] ^ b[0]) | (a[1] ^ b[1])) == 0;
}

}  // namespace tandem::detail
