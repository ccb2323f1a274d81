#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tandem/link/resume.hpp>

namespace tandem::detail {

/// Where a portal leads. It is the text of `Ending::travelled`, as the address of the game's page:
/// `SERVER/GAME/?back=ROOM#ticket=HEX`.
struct Passage {
  std::string server;  ///< http:// or https://. Empty for the same one, which is written "..".
  std::string game;
  std::string room;
  Ticket ticket{};

  std::string text() const;
  /// Nothing if it is malformed.
  static std::optional<Passage> read(std::string_view text);
};

}  // namespace tandem::detail
