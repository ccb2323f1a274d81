#pragma once

// What the inspector shows of rooms.

#include <span>

#include <tandem/schema/json.hpp>

#include "lobby/hosted_room.hpp"

namespace tandem::detail::host {

/// Its code, and its players.
Json json_of(const HostedRoom& hosted);
Json json_of(const RoomStats& stats);

/// The mean and the longest of their last second.
Json tick_times_of(std::span<HostedRoom* const> rooms);
/// Their bytes by table and field, summed. See `Room::measure_traffic`.
Json measure_traffic_of(std::span<HostedRoom* const> rooms);

}  // namespace tandem::detail::host
