#pragma once

#include <span>
#include <string>

#include "datagrams/port.hpp"
#include "lobby/lobby.hpp"

namespace tandem::host {

/// Prometheus text. Its labels are games, kinds, causes and transports, so their number is fixed.
/// `port` may be null.
std::string metrics_text(std::span<const GameRooms> games, const Hindsight& hindsight,
                         const DatagramPort* port);

}  // namespace tandem::host
