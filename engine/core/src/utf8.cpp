#include <tandem/core/utf8.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace tandem::detail {
namespace {

struct CodePoint {
  std::uint32_t code = 0;
  std::size_t bytes = 0;  ///< 0 if it is malformed or missing.
};

CodePoint first_of(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return {.code = lead, .bytes = 1};
  if (length == 1 || length > 4 || length > text.size()) return {};
  std::uint32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<std::uint8_t>(text[i]);
    if ((next & 0xc0) != 0x80) return {};
    code = (code << 6) | (next & 0x3fU);
  }
  constexpr std::array<std::uint32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < lowest[length] || code > 0x10ffff || surrogate) return {};
  return {.code = code, .bytes = length};
}

struct Range {
  std::uint32_t first;
  std::uint32_t last;

  bool has(std::uint32_t code) const { return code >= first && code <= last; }
};

bool among(std::span<const Range> ranges, std::uint32_t code) {
  return std::ranges::any_of(ranges, [code](Range range) { return range.has(code); });
}

constexpr Range flag_letters{0x1f1e6, 0x1f1ff};
constexpr Range tags_and_selectors{0xe0000, 0xe0fff};

/// Controls, line breaks, and the codes whose effect lasts into the text that follows.
constexpr Range controls[] = {{0, 0x1f},        {0x7f, 0x9f},     {0x2028, 0x202e},
                              {0x2066, 0x206f}, {0xfeff, 0xfeff}, {0xfff0, 0xfffb}};

/// Spaces, fillers and marks of direction. What only ever joins is not listed again.
constexpr Range blanks[] = {
    {0x20, 0x20},     {0xa0, 0xa0},     {0xad, 0xad},       {0x61c, 0x61c},
    {0x115f, 0x115f}, {0x1680, 0x1680}, {0x180e, 0x180e},   {0x2000, 0x200f},
    {0x202f, 0x202f}, {0x205f, 0x2065}, {0x2800, 0x2800},   {0x3000, 0x3000},
    {0x3164, 0x3164}, {0xffa0, 0xffa0}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}};

/// Marks, joiners, skin tones and the like, which belong to the character before them.
bool joins_previous(std::uint32_t code) {
  if (tags_and_selectors.has(code)) return true;
  // The lengths of runs of code points that do not and that do, in turn, from 0.
  static constexpr std::uint16_t runs[] = {
#include "joining.inc"
  };
  bool joins = false;
  for (const std::uint16_t run : runs) {
    if (code < run) return joins;
    code -= run;
    joins = !joins;
  }
  return false;
}

/// The zero-width joiner, and the signs that bind two consonants in India and South-East Asia.
bool joins_next(std::uint32_t code) {
  const bool virama = code >= 0x900 && code < 0xd80 && code % 0x80 == 0x4d;
  return virama || code == 0x200d || code == 0xdca || code == 0x1039 || code == 0x17d2;
}

}  // namespace

std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes) {
  // Text that fits is the common case, and needs no look at the tables.
  const bool too_long = text.size() > max_bytes;
  std::size_t boundary = 0;
  bool bound = false;
  bool half_flag = false;
  for (std::size_t size = 0;;) {
    const auto [code, bytes] = first_of(text.substr(size));
    if (bytes == 0) return text.substr(0, size);
    if (too_long) {
      const bool ends_flag = half_flag && flag_letters.has(code);
      if (!bound && !ends_flag && !joins_previous(code)) boundary = size;
      half_flag = !half_flag && flag_letters.has(code);
      bound = joins_next(code);
    }
    size += bytes;
    if (size > max_bytes) return text.substr(0, boundary);
  }
}

std::string plain_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [code, bytes] = first_of(text);
    if (bytes > 0 && !among(controls, code)) plain += text.substr(0, bytes);
    text.remove_prefix(bytes > 0 ? bytes : 1);
  }
  return plain;
}

std::string clean_name(std::string_view text, std::size_t max_bytes) {
  std::string name;
  while (!text.empty() && name.size() <= max_bytes) {
    const auto [code, bytes] = first_of(text);
    // A mark with nothing before it would settle on whatever text the name follows.
    const bool starts_badly = name.empty() && (among(blanks, code) || joins_previous(code));
    if (bytes > 0 && !among(controls, code) && !starts_badly) name += text.substr(0, bytes);
    text.remove_prefix(bytes > 0 ? bytes : 1);
  }

  // It ends with the last character that is seen, and all that joins that.
  text = utf8_prefix(name, max_bytes);
  std::size_t end = 0;
  for (std::size_t size = 0; size < text.size();) {
    const auto [code, bytes] = first_of(text.substr(size));
    if (joins_previous(code) ? end == size : !among(blanks, code)) end = size + bytes;
    size += bytes;
  }
  name.erase(end);
  return name;
}

}  // namespace tandem::detail
