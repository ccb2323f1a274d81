#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tandem::detail {

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t utf8_character_length(std::string_view text);

/// The longest start of `text` that is well-formed and has at most `max_bytes`.
std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes);

/// Without malformed bytes, control characters and outer spaces, and cut between characters.
std::string clean_name(std::string_view text, std::size_t max_bytes);

}  // namespace tandem::detail
