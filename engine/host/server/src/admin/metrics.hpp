#pragma once

#include <string>

#include "datagrams/port.hpp"
#include "lobby/lobby.hpp"

namespace tandem::detail::host {

/// Prometheus text. Its labels are games, kinds, causes and transports, so their number is fixed.
/// `port` may be null.
std::string metrics_text(const Lobby& lobby, const Hindsight& hindsight, const DatagramPort* port);

}  // namespace tandem::detail::host
