#include "identity/identify.hpp"

#include <array>
#include <chrono>
#include <optional>

#include <fmt/core.h>
#include <openssl/sha.h>

#include "failure.hpp"
#include "identity/login_service.hpp"
#include "io/process.hpp"

namespace tandem::detail::host {
namespace {

/// Of the token's 16 bytes, each word's lowest first.
std::string hash_of(const ResumeToken& token) {
  std::array<unsigned char, sizeof token> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<unsigned char>(token[i / 8] >> (8 * (i % 8)));
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  if (SHA256(bytes.data(), bytes.size(), digest.data()) == nullptr) {
    throw std::runtime_error("the system has no SHA-256");
  }
  std::string hex;
  for (const unsigned char byte : digest) hex += fmt::format("{:02x}", byte);
  return hex;
}

ResumeToken guest_token(const Credentials& shown) {
  // Zeros are what a client holds before any welcome, so they would be everyone's.
  if (shown.guest && *shown.guest != ResumeToken{}) return *shown.guest;
  return {system_random(), system_random()};
}

std::optional<LoginService> service_of(const GameConfig& game) {
  if (!game.login) return std::nullopt;
  try {
    return LoginService(*game.login);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}.login: {}", game.hosted->name, error.what()));
  }
}

}  // namespace

std::function<Identity(const Credentials&)> identifier_for(const GameConfig& game) {
  const bool guests = !game.login || game.login->guests;
  return [guests, service = service_of(game)](const Credentials& shown) -> Identity {
    const ResumeToken token = guest_token(shown);
    if (shown.login.empty()) {
      if (!guests) return {.refusal = "You need to log in to play here."};
      return {.key = "guest:" + hash_of(token), .guest = token};
    }
    if (!service) return {.refusal = "This server takes no logins. Join as a guest."};
    Identity identity = service->verify(shown.login, std::chrono::system_clock::now());
    // The client keeps what it is given, and may be a guest again later.
    identity.guest = token;
    return identity;
  };
}

}  // namespace tandem::detail::host
