#include "lobby/room_code.hpp"

#include <algorithm>

#include "io/process.hpp"

namespace tandem::detail::host {
namespace {

constexpr char32_t malformed = 0xfffd;

/// The symbol that stands for each class of look-alikes comes first.
constexpr std::string_view look_alikes[] = {"0O", "1IL", "2Z", "5S", "6G", "8B", "VU"};

struct Twins {
  char latin;
  std::u32string_view others;
};

/// Cyrillic, Greek and Turkish letters whose capitals look Latin, in both cases; and the dashes and
/// spaces that keyboards and messengers put in.
constexpr Twins twins[] = {
    {'A', U"\u0410\u0430\u0391\u03b1"},
    {'B', U"\u0412\u0432\u0392\u03b2"},
    {'C', U"\u0421\u0441\u03f9\u03f2"},
    {'E', U"\u0415\u0435\u0395\u03b5"},
    {'H', U"\u041d\u043d\u0397\u03b7"},
    {'I', U"\u0406\u0456\u0399\u03b9\u0130\u0131"},
    {'J', U"\u0408\u0458"},
    {'K', U"\u041a\u043a\u039a\u03ba"},
    {'M', U"\u041c\u043c\u039c\u03bc"},
    {'N', U"\u039d\u03bd"},
    {'O', U"\u041e\u043e\u039f\u03bf"},
    {'P', U"\u0420\u0440\u03a1\u03c1"},
    {'S', U"\u0405\u0455"},
    {'T', U"\u0422\u0442\u03a4\u03c4"},
    {'X', U"\u0425\u0445\u03a7\u03c7\u00d7"},
    {'Y', U"\u0423\u0443\u03a5\u03c5"},
    {'Z', U"\u0396\u03b6"},
    {'3', U"\u0417\u0437"},
    {'6', U"\u0411\u0431"},
    {'-', U"\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u30fc"},
    {' ', U"\t\n\r\u00a0\u00ad\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"}};

bool is_letter(char symbol) { return symbol >= 'A' && symbol <= 'Z'; }
bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
bool is_separator(char symbol) { return symbol == '-' || symbol == '_'; }

/// Takes the first character off `text`. No twin needs four bytes, so those count as malformed.
char32_t take_character(std::string_view& text) {
  const auto take_byte = [&text]() -> char32_t {
    const auto byte = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    return byte;
  };
  const char32_t lead = take_byte();
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xef) return malformed;
  const bool of_three = lead >= 0xe0;
  char32_t character = lead & (of_three ? 0x0f : 0x1f);
  for (int left = of_three ? 2 : 1; left > 0; --left) {
    const char32_t next = text.empty() ? 0 : take_byte();
    if ((next & 0xc0) != 0x80) return malformed;
    character = (character << 6) | (next & 0x3f);
  }
  return of_three && character < 0x800 ? malformed : character;
}

/// In upper case. A question mark if it has no twin in ASCII.
char ascii_twin(char32_t character) {
  constexpr char32_t full_width = 0xff01 - '!';
  if (character >= full_width + '!' && character <= full_width + '~') character -= full_width;
  if (character >= 'a' && character <= 'z') character -= 'a' - 'A';
  for (const auto& [latin, others] : twins) {
    if (others.find(character) != std::u32string_view::npos) return latin;
  }
  return character < 0x80 ? static_cast<char>(character) : '?';
}

bool has_three_letters_in_a_row(std::string_view code) {
  return !std::ranges::search_n(code, 3, true, {}, is_letter).empty();
}

}  // namespace

std::optional<RoomCode> RoomCode::read(std::string_view typed) {
  std::string spelling;
  while (!typed.empty()) {
    const char symbol = ascii_twin(take_character(typed));
    if (symbol == ' ') continue;
    const bool allowed = is_letter(symbol) || is_digit(symbol) || is_separator(symbol);
    if (!allowed || spelling.size() == max_length) return std::nullopt;
    spelling += symbol;
  }
  if (std::ranges::all_of(spelling, is_separator)) return std::nullopt;
  return RoomCode(std::move(spelling));
}

RoomCode RoomCode::random() {
  // No vowels, and none of the digits that are read as vowels: 0, 1, 3 and 4. VV reads as W.
  constexpr std::string_view symbols = "256789CDFHJKMNPQRTWX";
  std::string spelling(6, 'X');
  // Three consonants are enough for a rude abbreviation.
  while (has_three_letters_in_a_row(spelling)) {
    std::uint64_t bits = system_random();
    for (char& symbol : spelling) {
      symbol = symbols[bits % symbols.size()];
      bits /= symbols.size();
    }
  }
  return RoomCode(std::move(spelling));
}

std::string RoomCode::key() const {
  std::string key = spelling_;
  std::erase_if(key, is_separator);
  for (char& symbol : key) {
    for (const std::string_view alike : look_alikes) {
      if (alike.find(symbol) != std::string_view::npos) symbol = alike.front();
    }
  }
  return key;
}

}  // namespace tandem::detail::host
