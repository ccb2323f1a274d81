#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include <tandem/room/room.hpp>

#include "failure.hpp"

namespace tandem::detail {

/// Memory is bounded: a room's size follows from the most rows and players that it has had, and not
/// from how long it has run.
class MemoryCheck {
 public:
  void note(const Room& room) {
    std::size_t bytes = 0;
    for (const TableData& table : room.world().tables)
      bytes += table.size() * (table.layout().size + sizeof(RowHead));
    world_bytes_ = std::max(world_bytes_, bytes);
    players_ = std::max(players_, room.occupancy());
  }

  /// Gives the share that it took of what it may.
  double check(std::size_t room_bytes) const {
    // Its tape, ledger and history each keep copies of the world.
    constexpr std::size_t copies = 200;
    const std::size_t allowed =
        (std::size_t{2} << 20) + (copies * world_bytes_) + (players_ * (std::size_t{256} << 10));
    if (room_bytes > allowed) {
      throw StormFailure{"memory", "the room took " + std::to_string(room_bytes >> 10) +
                                       " KiB, where its rows and players allow " +
                                       std::to_string(allowed >> 10)};
    }
    return static_cast<double>(room_bytes) / static_cast<double>(allowed);
  }

 private:
  std::size_t world_bytes_ = 0;
  std::size_t players_ = 0;
};

}  // namespace tandem::detail
