#pragma once

#include <cstdint>
#include <limits>
#include <memory>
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

  /// Makes it a new life's, of the same table.
  void begin(Id row_id, Slot row_slot);

  /// Adds the state at a tick, in any order. It keeps what is needed to show ticks from `horizon`
  /// on.
  void add(const Section& section, Tick tick, const std::int32_t* state, Tick horizon);
  /// For a row that comes back into view after its leaving was displayed.
  void restart();

  const Sample& newest() const { return sample(count_ - 1); }
  const void* newest_row() const { return row(count_ - 1); }

  /// The last sample at or before `tick`; the first if there is none.
  std::size_t index_at(double tick) const;
  const Sample& sample(std::size_t index) const { return *record(index); }
  const void* row(std::size_t index) const { return record(index) + 1; }

  struct Reach {
    double ticks_per_snapshot;
    double furthest;  ///< In ticks.
  };
  /// Interpolates, or extrapolates within `reach`. Gives the sample that it started from.
  const Sample& read(const Layout& layout, double tick, const Reach& reach, void* out) const;

  Id id;
  Slot slot = 0;
  RowPlace place = 0;
  Tick listed = -1;  ///< The newest snapshot that had it in view.
  Tick begins = never;
  Tick ends = never;
  bool destroyed = false;  ///< Why it ends, if it does; otherwise it left the view.
  bool spawned = false;
  bool displayed = false;

 private:
  /// A sample, and then its row.
  [[gnu::always_inline]] Sample* record(std::size_t index) const {
    return &store_[((first_ + index) & (capacity_ - 1)) * record_length_];
  }
  /// Of the newest row's tunable leaves, in their own steps.
  std::int32_t* rates() const {
    return reinterpret_cast<std::int32_t*>(&store_[std::size_t{capacity_} * record_length_]);
  }
  void copy_record(const Sample* from, void* to) const;
  void grow(const Layout& layout);

  /// A ring of records, and then the rates. A snapshot adds to every track, so that moves nothing.
  mutable std::vector<Sample> store_;
  const Section* section_ = nullptr;  ///< Of the newest.
  Tick newest_tick_ = 0;
  std::uint16_t record_length_ = 0;  ///< In samples.
  std::uint16_t capacity_ = 0;       ///< A power of two.
  std::uint16_t first_ = 0;
  std::uint16_t count_ = 0;
};

/// The recent past of every row in view, put together from datagrams that come in any order.
class Timeline {
 public:
  /// Small and plain, as the list is searched for every row and shifts whenever one enters.
  struct Filed {
    Id id;
    Track* track;
  };

  explicit Timeline(const Sections& sections);

  /// The display and prediction have no use for ticks before `horizon`.
  void add(const DecodedPart& part, Tick horizon);
  /// The half of `add` that ends the rows which the part would have listed if they were in view.
  void end_missing(const DecodedPart& part, Tick horizon);

  /// By id, and the lives of one id by age.
  std::span<const Filed> tracks(std::size_t table) const { return tables_[table].filed; }
  /// The life in that slot, or else the latest. Null if there is none.
  Track* find(std::size_t table, Id id, Slot slot = max_slots);

  /// Replaces the world's tables, but for bulk ones, with the newest rows as of `tick`. Those that
  /// `client` predicts and has exactly at that tick are marked as simulated.
  void fill(World& world, Tick tick, PlayerId client) const;

 private:
  struct Table {
    std::vector<Filed> filed;
    std::vector<Track*> spare;
    std::vector<Track*>
        by_slot;  ///< By its low bits: the last that was looked for, which may be gone.
  };

  Track& track_of(const DecodedPart::Row& row);
  Track& look_up(Table& table, const DecodedPart::Row& row);
  void note_row(const DecodedPart& part, const DecodedPart::Row& row, Tick horizon);
  void note_destroyed(const DecodedPart& part, const DecodedPart::Destroyed& gone, Tick horizon);

  const Sections* sections_;
  std::vector<Table> tables_;
  std::vector<std::unique_ptr<Track>> all_;  ///< As many as were ever in use at once.
};

}  // namespace tandem::detail
