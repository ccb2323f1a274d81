#pragma once

#include <tandem/rig/storm.hpp>

// The two kinds of storm. They count into `result`, and throw StormFailure.
namespace tandem::detail {

/// One room and its clients, and its disk if it has one.
void storm_a_room(const StormOptions& options, Random random, StormResult& result);

/// Servers and their database, with players who go through portals. The first game is persistent.
void storm_a_network(const StormOptions& options, Random random, StormResult& result);

}  // namespace tandem::detail
