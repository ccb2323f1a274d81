#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tandem::host {

inline constexpr std::size_t max_room_code_bytes = 32;
inline constexpr std::string_view room_code_rule =
    "A room code has up to 32 letters, digits, hyphens and underscores.";

/// In upper case, or nothing if it breaks the rule. A code is thus safe in URLs and logs.
std::optional<std::string> normal_room_code(std::string_view typed);

std::string random_room_code();

}  // namespace tandem::host
