#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include <tandem/room/identity.hpp>

#include "config.hpp"

namespace tandem::detail::host {

/// Verifies the JSON Web Tokens that a game's own login service signs.
class LoginService {
 public:
  static constexpr std::size_t max_subject_bytes = 128;
  /// How far the service's clock may be from ours.
  static constexpr double leeway_seconds = 60;

  /// Reads the key. Throws UsageError, which never quotes it.
  explicit LoginService(const LoginConfig& config);

  /// Takes any bytes. A refusal quotes none of them.
  Identity verify(std::string_view token, std::chrono::system_clock::time_point now) const;

 private:
  bool is_signed(std::string_view content, std::string_view signature) const;

  std::string key_;
  std::string_view algorithm_;  ///< The key decides it, and never a token.
  std::string issuer_;
  std::string audience_;
};

}  // namespace tandem::detail::host
