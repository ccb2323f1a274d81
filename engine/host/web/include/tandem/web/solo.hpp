#pragma once

#include <tandem/server.hpp>

namespace tandem::web {

/// Defined by the file that `tandem_web_client` writes for each game.
const detail::ServerInfo& solo_server();

}  // namespace tandem::web
