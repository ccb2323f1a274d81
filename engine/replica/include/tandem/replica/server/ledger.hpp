#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tandem/replica/server/frame_ring.hpp>
#include <tandem/replica/server/slot_set.hpp>
#include <tandem/replica/server/stored_row.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// One table as of its recent snapshots, for all viewers. Each row has a slot, which is not used
/// again until no baseline can hold the row. A destroyed row is in one more snapshot.
class Ledger {
 public:
  struct Row {
    RowHead head;
    SnapshotNumber born = 0;
    Tick destroyed = -1;
  };

  struct Owned {
    PlayerId owner;
    Slot slot;
    auto operator<=>(const Owned&) const = default;
  };

  /// The rows that were in one snapshot.
  struct Moment {
    bool continues(Slot slot) const {
      return (word_at(rows + (slot * stride) + trailer) & StoredFormat::continues) != 0;
    }
    Sighting sighting(Slot slot) const {
      return {rows + (slot * stride), (continues(slot) ? before : rows) + (slot * stride)};
    }

    const std::byte* rows;
    const std::byte* before;
    std::size_t stride;
    std::size_t trailer;
  };

  Ledger(const StoredFormat& format, SnapshotNumber oldest_baseline);

  void note_destroyed(const TableData& rows, Tick tick);
  /// In place of `capture`. A later snapshot could not say when those rows ended.
  void forget_destroyed();
  void capture(const TableData& table, SnapshotNumber snapshot);
  /// Until this is called it takes little memory, but may allocate whenever the table changes.
  void prepare_for_play();

  const TableInfo& info() const { return *format_->info; }
  /// Every slot is below this. It grows in large steps.
  std::size_t capacity() const { return rows_.size(); }
  /// Of the latest snapshot, with the destroyed.
  std::size_t size() const { return live_.size() + destroyed_slots_.size(); }
  const Row& row(Slot slot) const { return rows_[slot]; }
  /// As of the latest snapshot. That of a bulk row is valid until the next tick.
  const void* value(Slot slot) const {
    return format_->stride > 0 ? latest_ + (slot * format_->stride) : bulk_values_[slot];
  }
  /// In units. The table is `placed`.
  Vec place(Slot slot) const { return info().place(row(slot).head.id, value(slot)); }

  Moment moment(SnapshotNumber snapshot) const {
    return {frames_.at(snapshot), frames_.at(snapshot - 1), format_->stride, format_->trailer};
  }
  /// Whether a viewer with the row from `age` snapshots ago has it as it is, and at rest.
  bool unchanged(Slot slot, std::int64_t age) const {
    return still_since_[slot] <= snapshot_ - age;
  }

  // The rows of the latest snapshot, by who may know of them.
  const SlotSet& public_rows() const { return public_; }
  const SlotSet& ranged_rows() const { return ranged_; }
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
    std::uint32_t standing;  ///< Its owner, teleports and audience.
  };
  struct Retired {
    Slot slot;
    SnapshotNumber snapshot;
  };

  bool has_ids_of(const TableData& table) const;
  bool still_at_rest(const TableData& table) const;
  /// Gives the number of rows that have none.
  std::size_t pair_with_slots(const TableData& table);
  void make_room(std::size_t new_rows);
  void reserve_lists();
  void retire(Slot slot);
  /// For a row that is new, or whose standing has changed. False if there is no slot for it.
  bool enlist(Live& live, const RowHead& head);
  void unlist(Slot slot);
  void record(Live& live, const RowHead& head, const void* value, const std::byte* previous);
  void index_audiences();

  const StoredFormat* format_;
  SnapshotNumber snapshot_ = no_snapshot;
  bool in_play_ = false;
  bool changed_ = false;            ///< By the latest snapshot: any row,
  bool audiences_changed_ = false;  ///< and which are owned, or for a team.
  FrameRing frames_;
  std::byte* latest_ = nullptr;
  SnapshotNumber stale_as_of_ = no_snapshot;  ///< Of what that held before.
  std::vector<Live> live_, next_live_;        ///< By id.
  /// By slot: from which snapshot on the row has the same values, and no rates.
  std::vector<SnapshotNumber> still_since_;
  std::vector<Row> rows_;
  std::vector<const void*> bulk_values_;

  SlotSet public_, ranged_;
  std::vector<Slot> team_, destroyed_slots_;
  std::vector<Owned> owned_;
  std::vector<std::uint32_t> first_owned_;  ///< In `owned_`, by player number; then its end.

  std::vector<Slot> free_;
  std::vector<Retired> retired_;  ///< Oldest first.
  TableData pending_, buried_;    ///< Destroyed since the latest snapshot, and before it.
  std::vector<Tick> pending_ticks_;
};

}  // namespace tandem::detail
