#pragma once

#include <tandem/core/bytes.hpp>
#include <tandem/host/program.hpp>

namespace tandem::detail::host {

/// Serves a recording and its game's replay page on a free loopback port, until a signal comes.
void serve_replay(const HostedGame& game, Bytes file);

}  // namespace tandem::detail::host
