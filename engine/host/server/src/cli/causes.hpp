#pragma once

#include <string_view>

#include <tandem/explain/detail/explanation.hpp>

#include "io/address.hpp"

namespace tandem::detail::host {

/// What a server on this machine has explained of a game's misses, from its /metrics. All 0 for any
/// other server: it tells its clients nothing of causes.
MissStats explained_by(const Address& server, std::string_view path, std::string_view game);

}  // namespace tandem::detail::host
