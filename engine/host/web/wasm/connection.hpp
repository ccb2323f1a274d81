#pragma once

#include <tandem/room/client.hpp>

namespace tandem::detail::web {

/// Defined by each module that has the exports of connection.cpp. It has joined by then.
Client& current_client();

/// With the name that the inbox holds, and what the page has shown since the last join.
ClientOptions options_to_join(std::size_t name_size, bool local);

}  // namespace tandem::detail::web
