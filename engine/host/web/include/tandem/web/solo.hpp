#pragma once

#include <tandem/server.hpp>

namespace tandem::detail::web {

/// Defined by the file that `tandem_game` writes for each game.
const detail::ServerInfo& solo_server();

}  // namespace tandem::detail::web
