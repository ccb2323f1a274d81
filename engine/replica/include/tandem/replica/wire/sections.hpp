#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/sim/detail/table.hpp>

// A snapshot lists rows by place: first the exact section of each table, which holds what a client
// owns or predicts, then the drawn section of each. Within a section a row has a short slot number.
namespace tandem::detail {

/// A tick divided by the ticks per snapshot.
using SnapshotNumber = std::int64_t;
inline constexpr SnapshotNumber no_snapshot = -1;
inline constexpr unsigned snapshot_number_width = 16;

/// Both ends stop counting a row's age here, so that arithmetic on it stays small. A held row that
/// is older is sent whole or has no rates, so its true age does not matter.
inline constexpr SnapshotNumber greatest_age = 1 << 20;

/// A snapshot has at most this many datagrams.
inline constexpr std::size_t max_parts = 32;

using Slot = std::uint32_t;
using RowPlace = std::uint32_t;
inline constexpr unsigned slot_width = 24;
inline constexpr Slot max_slots = Slot{1} << slot_width;

constexpr RowPlace place_of(std::size_t section, Slot slot = 0) {
  return static_cast<RowPlace>(section << slot_width) + slot;
}
constexpr std::size_t section_of(RowPlace place) { return place >> slot_width; }
constexpr Slot slot_of(RowPlace place) { return place & (max_slots - 1); }

inline constexpr std::size_t max_tunable_leaves = 48;

struct Section {
  Section(const TableInfo& table_info, std::size_t table_index, bool is_exact, std::size_t number);

  const TableInfo* info;
  std::size_t index;  ///< Among all sections.
  std::size_t table;
  bool exact;
  bool coarse = false;  ///< Some leaf is on a coarser grid than the table's.
  /// The row's leaves on this section's grid, then its owner and its count of teleports.
  std::vector<Leaf> leaves;
  /// The leaves that a code book describes. Their number is capped so that a row fits a datagram.
  std::vector<std::uint32_t> tunable;

  std::size_t owner_leaf() const { return leaves.size() - 2; }
  std::size_t warps_leaf() const { return leaves.size() - 1; }

  /// Makes a row of the table from this section's values.
  void to_row(const std::int32_t* values, void* row) const;
};

struct Sections {
  static constexpr std::size_t none = SIZE_MAX;

  explicit Sections(const GameInfo& game_info);

  const GameInfo* game;
  std::vector<Section> all;
  std::vector<std::size_t> exact_of_table;
  std::vector<std::size_t> drawn_of_table;
  RowPlace first_drawn = 0;
  RowPlace end = 0;
  bool has_bulk = false;
  /// A baseline is at most this many snapshots old: about a second and a half.
  SnapshotNumber oldest_baseline = 0;

  Tick tick_of(SnapshotNumber snapshot) const {
    return snapshot * game->settings.ticks_per_snapshot();
  }
  /// The first snapshot at or after `tick`.
  SnapshotNumber snapshot_after(Tick tick) const {
    const int interval = game->settings.ticks_per_snapshot();
    return (tick + interval - 1) / interval;
  }
};

/// Whether a client runs the rules on a row that it has exactly.
constexpr bool predicted_by(const TableInfo& table, PlayerId owner, PlayerId client) {
  return table.predict == Predict::visible || (table.predict == Predict::owned && owner == client);
}

}  // namespace tandem::detail
