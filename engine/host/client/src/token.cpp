#include "token.hpp"

#include <bit>
#include <charconv>

#include <fmt/core.h>

namespace tandem::detail::host {
namespace {

using TokenBytes = std::array<std::uint8_t, sizeof(ResumeToken)>;

}  // namespace

std::string KeptToken::text() const {
  std::string text = traveller ? "1t" : "1g";
  for (const std::uint8_t byte : std::bit_cast<TokenBytes>(token))
    text += fmt::format("{:02x}", byte);
  return text;
}

std::optional<KeptToken> KeptToken::read(std::string_view text) {
  TokenBytes bytes{};
  const bool traveller = text.starts_with("1t");
  if (text.size() != 2 + (2 * bytes.size()) || !(traveller || text.starts_with("1g"))) return {};
  const char* next = text.data() + 2;
  for (std::uint8_t& byte : bytes) {
    if (std::from_chars(next, next + 2, byte, 16).ptr != next + 2) return {};
    next += 2;
  }
  return KeptToken{std::bit_cast<ResumeToken>(bytes), traveller};
}

}  // namespace tandem::detail::host
