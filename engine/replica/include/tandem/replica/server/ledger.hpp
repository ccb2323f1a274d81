#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tandem/replica/server/frame_ring.hpp>
#include <tandem/replica/server/row_grid.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// One table as of its recent snapshots, for all viewers. Each row has a slot, which is not used
/// again until no baseline can hold the row. A destroyed row is in one more snapshot.
class Ledger {
 public:
  struct Row {
    RowHead head;
    const void* value = nullptr;  ///< Valid until the next tick.
    SnapshotNumber born = 0;
    SnapshotNumber still_since =
        0;  ///< From this snapshot on, it has the same values and no rates.
    Tick destroyed = -1;
  };

  struct Owned {
    PlayerId owner;
    Slot slot;
    auto operator<=>(const Owned&) const = default;
  };

  Ledger(const TableInfo& info, SnapshotNumber oldest_baseline);

  void note_destroyed(const TableData& rows, Tick tick);
  /// In place of `capture`. A later snapshot could not say when those rows ended.
  void forget_destroyed();
  void capture(const TableData& table, SnapshotNumber snapshot);
  /// Until this is called it takes little memory, but may allocate whenever the table changes.
  void prepare_for_play();

  const TableInfo& info() const { return *info_; }
  /// Every slot is below this. It grows in large steps.
  std::size_t capacity() const { return rows_.size(); }
  const Row& row(Slot slot) const { return rows_[slot]; }

  /// The row's leaves, owner and teleports at a snapshot that it was in.
  const std::int32_t* values(Slot slot, SnapshotNumber snapshot) const {
    return frames_.at(snapshot) + (slot * stride_);
  }
  /// Those of the snapshot before; null if the row has jumped, or was hidden or absent then.
  const std::int32_t* values_before(Slot slot, SnapshotNumber snapshot) const {
    return values(slot, snapshot)[stride_ - 1] != 0 ? values(slot, snapshot - 1) : nullptr;
  }

  // The rows of the latest snapshot, by who may know of them.
  const SlotSet& public_rows() const { return public_; }
  const SlotSet& ranged_rows() const { return ranged_; }
  RowGrid& grid() { return grid_; }
  std::span<const Slot> team_rows() const { return team_; }
  std::span<const Owned> rows_of(PlayerId owner) const {
    if (owner.number + 1U >= first_owned_.size()) return {};
    return {owned_.data() + first_owned_[owner.number],
            owned_.data() + first_owned_[owner.number + 1]};
  }
  std::span<const Slot> destroyed_rows() const { return destroyed_slots_; }

 private:
  struct Live {
    Id id;
    Slot slot;
    bool same = false;  ///< Its bytes are as they were at the capture before.
  };
  struct Retired {
    Slot slot;
    SnapshotNumber snapshot;
  };

  bool still_at_rest(const TableData& table) const;
  /// Gives the number of rows that have none.
  std::size_t pair_with_slots(const TableData& table);
  void make_room(std::size_t new_rows);
  void reserve_lists();
  Slot take_slot();
  void record(Slot slot, const RowHead& head, const void* value, bool is_new, bool same);
  void classify(Slot slot);
  void index_owners();

  const TableInfo* info_;
  std::size_t stride_;
  SnapshotNumber snapshot_ = no_snapshot;
  bool follows_last_ = false;
  bool in_play_ = false;
  FrameRing frames_;
  FrameRing::Block frame_{};     ///< The one being written.
  bool changed_ = false;         ///< By the latest snapshot: any row,
  bool owners_changed_ = false;  ///< and who owns which.
  /// The table as it was last captured, unless it is bulk. What equals it costs next to nothing.
  TableData last_;
  std::vector<Row> rows_;
  std::vector<Live> live_, next_live_;  ///< By id.
  std::vector<Slot> free_;
  std::vector<Retired> retired_;  ///< Oldest first.

  TableData pending_, buried_;  ///< Destroyed since the latest snapshot, and before it.
  std::vector<Tick> pending_ticks_;

  SlotSet public_, ranged_;
  RowGrid grid_;
  std::vector<Slot> team_, destroyed_slots_;
  std::vector<Owned> owned_;
  std::vector<std::uint32_t> first_owned_;  ///< In `owned_`, by player number; then its end.
};

}  // namespace tandem::detail
