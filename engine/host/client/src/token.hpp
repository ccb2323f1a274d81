#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tandem/link/resume.hpp>

namespace tandem::detail::host {

/// What a program keeps in order to be the same player again. As text it is its version, 1; then
/// "t" for one who came by a portal, or else "g"; then 16 bytes in hexadecimal.
/// `web/module/token.ts` writes the same.
struct KeptToken {
  ResumeToken token{};
  bool traveller = false;

  std::string text() const;
  static std::optional<KeptToken> read(std::string_view text);
};

}  // namespace tandem::detail::host
