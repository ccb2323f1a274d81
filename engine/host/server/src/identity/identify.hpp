#pragma once

#include <functional>

#include <tandem/room/identity.hpp>

#include "config.hpp"

namespace tandem::detail::host {

/// A game's `RoomOptions::identify`. Throws UsageError if its login key will not do.
std::function<Identity(const Credentials&)> identifier_for(const GameConfig& game);

}  // namespace tandem::detail::host
