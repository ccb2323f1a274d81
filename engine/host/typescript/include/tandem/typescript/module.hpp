#pragma once

#include <tandem/sim/detail/info.hpp>

namespace tandem::detail::host {

/// The whole of `main`, for `PROGRAM SOURCES FOLDER`. It writes the game's tandem.js and
/// tandem.d.ts to FOLDER, from the module.js and api.ts in SOURCES.
int write_module(const GameInfo& game, int argc, const char* const* argv);

}  // namespace tandem::detail::host
