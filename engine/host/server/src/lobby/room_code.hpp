#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tandem::detail::host {

/// What a room is known by. Its spelling has only capitals, digits, hyphens and underscores, so it
/// is safe in URLs and logs.
class RoomCode {
 public:
  static constexpr std::size_t max_length = 32;
  static constexpr std::string_view rule =
      "A room code has up to 32 letters, digits, hyphens and underscores.";

  /// Takes UTF-8 as people type it: in any case, with spaces, and with the twins that other
  /// keyboards have of Latin letters. Nothing if it breaks the rule, or has no letter or digit.
  static std::optional<RoomCode> read(std::string_view typed);

  /// Six symbols, none of which looks like another, and no word.
  static RoomCode random();

  const std::string& spelling() const { return spelling_; }

  /// The same for all spellings that a reader could mistake for each other.
  std::string key() const;

 private:
  explicit RoomCode(std::string spelling) : spelling_(std::move(spelling)) {}

  std::string spelling_;
};

}  // namespace tandem::detail::host
