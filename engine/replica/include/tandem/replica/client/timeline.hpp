#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <tandem/replica/client/snapshot_reader.hpp>

namespace tandem::detail {

/// One life of one row, as far as the server has told of it.
class Track {
 public:
  static constexpr Tick never = std::numeric_limits<Tick>::max();
  static constexpr std::size_t max_samples = 128;

  struct Sample {
    Tick tick;
    PlayerId owner;
    std::uint8_t warps;
    bool exact;
  };

  Track(Id row_id, Slot row_slot) : id(row_id), slot(row_slot) {}

  /// Adds the state at a tick, in any order.
  void add(const Section& section, Tick tick, const std::int32_t* state);
  /// Keeps what is needed to show ticks from `horizon` on.
  void forget_before(Tick horizon);
  /// For a row that comes back into view after its leaving was displayed.
  void restart();

  const Sample& newest() const { return samples_.back(); }
  const void* newest_row() const { return row(samples_.size() - 1); }

  /// The last sample at or before `tick`; the first if there is none.
  std::size_t index_at(double tick) const;
  const Sample& sample(std::size_t index) const { return samples_[index]; }
  const void* row(std::size_t index) const { return &rows_[index * row_size_]; }

  struct Reach {
    double ticks_per_snapshot;
    double furthest;  ///< In ticks.
  };
  /// Interpolates, or extrapolates within `reach`. Gives the sample that it started from.
  const Sample& read(const Layout& layout, double tick, const Reach& reach, void* out) const;

  Id id;
  Slot slot;
  RowPlace place = 0;
  Tick listed = -1;  ///< The newest snapshot that had it in view.
  Tick begins = never;
  Tick ends = never;
  bool destroyed = false;  ///< Why it ends, if it does; otherwise it left the view.
  bool spawned = false;
  bool displayed = false;

 private:
  std::size_t row_size_ = 0;
  std::vector<Sample> samples_;
  std::vector<std::byte> rows_;
  std::vector<std::byte> ahead_;  ///< The newest row, moved on by its rates for one snapshot.
};

/// The recent past of every row in view, put together from datagrams that come in any order.
class Timeline {
 public:
  explicit Timeline(const Sections& sections);

  /// The display and prediction have no use for ticks before `horizon`.
  void add(const DecodedPart& part, Tick horizon);

  /// By id, and the lives of one id by age.
  std::span<Track> tracks(std::size_t table) { return tracks_[table]; }
  /// The life in that slot, or else the latest. Null if there is none.
  Track* find(std::size_t table, Id id, Slot slot = max_slots);

  /// Replaces the world's tables, but for bulk ones, with the newest rows as of `tick`. Those that
  /// `client` predicts and has exactly at that tick are marked as simulated.
  void fill(World& world, Tick tick, PlayerId client) const;

 private:
  Track& track_of(const DecodedPart::Row& row);
  void note_row(const DecodedPart& part, const DecodedPart::Row& row, Tick horizon);
  void note_destroyed(const DecodedPart& part, const DecodedPart::Destroyed& gone);

  const Sections* sections_;
  std::vector<std::vector<Track>> tracks_;
};

}  // namespace tandem::detail
