#include "lobby/room_code.hpp"

#include <cctype>

#include "io/process.hpp"

namespace tandem::host {

std::optional<std::string> normal_room_code(std::string_view typed) {
  if (typed.size() > max_room_code_bytes) return std::nullopt;
  std::string code;
  for (const unsigned char letter : typed) {
    if (letter > 127 || (std::isalnum(letter) == 0 && letter != '-' && letter != '_')) {
      return std::nullopt;
    }
    code += static_cast<char>(std::toupper(letter));
  }
  return code;
}

std::string random_room_code() {
  // No vowels, so no words; and nothing that looks like 0 or 1.
  constexpr std::string_view letters = "23456789BCDFGHJKMNPQRSTVWXZ";
  std::uint64_t bits = system_random();
  std::string code(6, ' ');
  for (char& letter : code) {
    letter = letters[bits % letters.size()];
    bits /= letters.size();
  }
  return code;
}

}  // namespace tandem::host
