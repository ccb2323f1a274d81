#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

#include <tandem/core/bytes.hpp>

namespace tandem::detail::host {

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Whether it has only ASCII letters, digits and those signs.
inline bool is_made_of(std::string_view text, std::string_view signs) {
  return std::ranges::all_of(text, [signs](char c) {
    return (c > 0 && std::isalnum(c) != 0) || signs.find(c) != std::string_view::npos;
  });
}

/// In network order.
inline std::uint64_t read_number(Bytes bytes) {
  std::uint64_t number = 0;
  for (const std::uint8_t byte : bytes) number = (number << 8) | byte;
  return number;
}

inline void write_number(std::uint64_t number, std::span<std::uint8_t> into) {
  for (std::size_t i = into.size(); i-- > 0; number >>= 8) into[i] = number & 0xff;
}

}  // namespace tandem::detail::host
