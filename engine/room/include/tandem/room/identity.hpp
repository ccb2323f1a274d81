#pragma once

#include <optional>
#include <string>

#include <tandem/link/resume.hpp>

namespace tandem::detail {

/// What a client shows a persistent world. A first visit shows nothing.
struct Credentials {
  std::optional<ResumeToken> guest;
  std::string login;  ///< Signed by the game's own login service.
};

/// Who that makes them.
struct Identity {
  std::string key;      ///< What their rows are saved under: ASCII or UTF-8, and never a secret.
  ResumeToken guest{};  ///< For a guest to keep, and show next time.
  std::string name;     ///< If not empty, it replaces the name that the client gave.
  std::string refusal;  ///< If not empty, they are turned away with this sentence.
};

}  // namespace tandem::detail
