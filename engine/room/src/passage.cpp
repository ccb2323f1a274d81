#include <tandem/room/passage.hpp>

namespace tandem::detail {
namespace {

constexpr std::string_view same_server = "..";
constexpr std::string_view before_room = "/?back=";
constexpr std::string_view before_ticket = "#ticket=";
constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::size_t ticket_digits = 2 * sizeof(Ticket);

/// Of a digit within its word: the lowest byte comes first, as in a page's memory.
unsigned shift_of(std::size_t digit) { return static_cast<unsigned>((digit % 16) ^ 1) * 4; }

}  // namespace

std::string Passage::text() const {
  std::string text = server.empty() ? std::string{same_server} : server;
  text.append("/").append(game).append(before_room).append(room).append(before_ticket);
  for (std::size_t i = 0; i < ticket_digits; ++i) {
    text += hex_digits[(ticket[i / 16] >> shift_of(i)) & 15];
  }
  return text;
}

std::optional<Passage> Passage::read(std::string_view text) {
  const std::size_t query = text.find(before_room);
  const std::size_t fragment = text.find(before_ticket, query);
  if (fragment == text.npos) return std::nullopt;
  const std::string_view page = text.substr(0, query);
  const std::string_view server = page.substr(0, page.rfind('/'));
  const std::string_view digits = text.substr(fragment + before_ticket.size());
  const bool known =
      server == same_server || server.starts_with("http://") || server.starts_with("https://");
  if (!known || server == page || digits.size() != ticket_digits) return std::nullopt;

  const std::size_t room = query + before_room.size();
  Passage passage{std::string{server == same_server ? "" : server},
                  std::string{page.substr(server.size() + 1)},
                  std::string{text.substr(room, fragment - room)}};
  for (std::size_t i = 0; i < ticket_digits; ++i) {
    const std::size_t digit = hex_digits.find(digits[i]);
    if (digit == hex_digits.npos) return std::nullopt;
    passage.ticket[i / 16] |= std::uint64_t{digit} << shift_of(i);
  }
  return passage;
}

}  // namespace tandem::detail
