#pragma once

#include <string>
#include <string_view>

namespace tandem::detail::stored {

bool is_utf8(std::string_view text);

/// As a JSON string. `text` is UTF-8.
std::string json_string(std::string_view text);

/// The fewest digits that read back as the same number.
std::string json_number(double number);

/// Any bytes, cut and escaped to go in a message of one line.
std::string shown(std::string_view text);

}  // namespace tandem::detail::stored
