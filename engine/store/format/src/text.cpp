#include "text.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include <tandem/core/utf8.hpp>

namespace tandem::detail::stored {

bool is_utf8(std::string_view text) { return utf8_prefix(text, text.size()).size() == text.size(); }

std::string json_string(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7f) {
      json += {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]};
      continue;
    }
    if (c == '"' || c == '\\') json += '\\';
    json += c;
  }
  return json + '"';
}

std::string json_number(double number) {
  // Not 2e+05 for 200000.
  const bool plain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
  const auto format = plain ? std::chars_format::fixed : std::chars_format::general;
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, format).ptr};
}

std::string shown(std::string_view text) {
  const std::string_view start = utf8_prefix(text, 120);
  const std::string json = json_string(start);
  return json.substr(1, json.size() - 2) + (start.size() < text.size() ? "..." : "");
}

}  // namespace tandem::detail::stored
