#include <tandem/core/utf8.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace tandem::detail {
namespace {

bool is_control(std::string_view character) {
  const auto lead = static_cast<std::uint8_t>(character[0]);
  if (lead == 0xc2) return static_cast<std::uint8_t>(character[1]) < 0xa0;
  return lead < 0x20 || lead == 0x7f;
}

}  // namespace

std::size_t utf8_character_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<std::uint8_t>(text[i]);
    if ((next & 0xc0) != 0x80) return 0;
    code = (code << 6) | (next & 0x3fU);
  }
  constexpr std::array<std::uint32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= lowest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes) {
  std::size_t size = 0;
  for (;;) {
    const std::size_t next = utf8_character_length(text.substr(size));
    if (next == 0 || size + next > max_bytes) return text.substr(0, size);
    size += next;
  }
}

std::string clean_name(std::string_view text, std::size_t max_bytes) {
  std::string name;
  while (!text.empty()) {
    const std::size_t length = utf8_character_length(text);
    if (name.size() + length > max_bytes) break;
    const std::string_view character = text.substr(0, length);
    if (length > 0 && !is_control(character) && !(name.empty() && character == " ")) {
      name += character;
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  while (name.ends_with(' ')) name.pop_back();
  return name;
}

}  // namespace tandem::detail
