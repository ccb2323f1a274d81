#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <tandem/core/time.hpp>

namespace tandem::detail {

/// How a persistent world stands with its disk.
struct StoreStats {
  std::size_t loaded_chunks = 0;
  std::size_t unsaved_records = 0;  ///< Taken from the world, and not yet known to be on the disk.
  std::uint64_t chunk_loads = 0;    ///< New ones included.
  std::uint64_t chunk_unloads = 0;
  std::uint64_t saves = 0;
  std::uint64_t failed_saves = 0;
  Tick saved_tick = 0;  ///< A crash would bring the world back as of this tick, or a later one.
  /// Why the latest save failed, or why a record that is wanted cannot be read. Empty if all is
  /// well.
  std::string problem;
};

}  // namespace tandem::detail
