#include "web/query.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

/// A percent sign without two hexadecimal digits stays as it is, as in a browser.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

std::string way_in_query(const RoomRequest& room) {
  using enum RoomRequest::Way;
  if (room.way == any_public) return "";
  if (room.way == create) return "create";
  std::string query = "room=";
  if (room.way != join_or_open) query = room.way == join ? "join=" : "back=";
  for (const char c : room.code) {
    query += is_made_of({&c, 1}, "-_") ? std::string(1, c)
                                       : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return query;
}

}  // namespace

std::optional<std::string> query_value(std::string_view query, std::string_view key) {
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    if (pair.substr(0, pair.find('=')) == key) {
      return percent_decoded(pair.substr(std::min(key.size() + 1, pair.size())));
    }
    query.remove_prefix(std::min(pair.size() + 1, query.size()));
  }
  return std::nullopt;
}

std::string query_for(const RoomRequest& room) {
  std::string query = way_in_query(room);
  if (room.placed) query += query.empty() ? "placed" : "&placed";
  return query.empty() ? "" : "?" + query;
}

RoomRequest room_in(std::string_view query) {
  using enum RoomRequest::Way;
  const bool placed = query_value(query, "placed").has_value();
  if (query_value(query, "create")) return {create, "", placed};
  if (const auto code = query_value(query, "join")) return {join, *code, placed};
  if (const auto code = query_value(query, "back")) return {back, *code, placed};
  const std::string code = query_value(query, "room").value_or("");
  return {code.empty() ? any_public : join_or_open, code, placed};
}

}  // namespace tandem::detail::host
