#pragma once

#include <optional>
#include <string_view>

#include "lobby/lobby.hpp"
#include "web/web.hpp"

namespace tandem::detail::host {

/// Kicks, bans, mutes or lifts, as docs/limits.md says. `route` is what follows /inspect/. Nothing
/// if it is none of these.
std::optional<Response> moderate(Lobby& lobby, std::string_view route, std::string_view query);

}  // namespace tandem::detail::host
