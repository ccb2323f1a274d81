#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <tandem/sim/detail/saved_row.hpp>

namespace tandem::detail {

/// What is loaded and saved as one: a chunk, a player, or the rest of the world.
struct RecordKey {
  Saved kind = Saved::with_world;
  Id chunk;            ///< `Id::of(cell)`.
  std::string player;  ///< An `Identity::key`.

  static RecordKey of(Cell cell) { return {.kind = Saved::with_chunk, .chunk = Id::of(cell)}; }
  static RecordKey of_player(std::string key) {
    return {.kind = Saved::with_player, .player = std::move(key)};
  }

  auto operator<=>(const RecordKey&) const = default;
};

/// It never changes once it is made, so any thread may read it.
struct Record {
  RecordKey key;
  Tick tick = 0;               ///< As of which it is.
  std::uint64_t next_id = 0;   ///< Only in the world's record.
  std::vector<SavedRow> rows;  ///< By table, then id.
};

using RecordPtr = std::shared_ptr<const Record>;

/// One transaction: every record that has changed since the last that succeeded, the world's among
/// them.
using Save = std::vector<RecordPtr>;

}  // namespace tandem::detail
