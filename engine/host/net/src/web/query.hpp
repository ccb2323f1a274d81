#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tandem/net/remote.hpp>

namespace tandem::detail::host {

/// The first value of `key` in a URL's query, decoded: any bytes. Empty for a key without a value.
std::optional<std::string> query_value(std::string_view query, std::string_view key);

/// The query that asks for a room, with its question mark; and the room that a query asks for.
std::string query_for(const RoomRequest& room);
RoomRequest room_in(std::string_view query);

}  // namespace tandem::detail::host
