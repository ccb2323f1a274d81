#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tandem/replica/wire/row_code.hpp>
#include <tandem/replica/wire/status.hpp>

namespace tandem::detail {

/// One datagram of a snapshot, decoded: every row in view within a range of places.
struct DecodedPart {
  struct Row {
    RowPlace place;
    std::uint32_t state;  ///< Where it starts in `states`.
    Id id;
    SnapshotNumber as_of;
    bool spawned = false;
  };
  struct Destroyed {
    Row row;
    Tick tick;
  };

  SnapshotNumber snapshot = 0;
  std::size_t index = 0;
  RowPlace begin = 0;
  RowPlace end = 0;
  bool checked = false;
  bool rebuilding = false;
  SnapshotStatus status;  ///< Of the first part only.
  std::vector<Row> rows;
  std::vector<Destroyed> destroyed;
  std::vector<std::int32_t> states;  ///< Longer than what is in use.
};

/// Decodes snapshots, and keeps those that the server may still use as baselines.
class SnapshotReader {
 public:
  enum class Result : std::uint8_t {
    decoded,
    unusable,  ///< Too old, a repeat, or its baseline is gone. It must not be acknowledged.
    mismatch,  ///< Its checksum shows that the two ends disagree.
    malformed,
  };

  /// How much of a snapshot has arrived.
  struct Progress {
    SnapshotNumber snapshot = no_snapshot;
    std::uint32_t parts = 0;  ///< Bit i: part i.
    std::size_t last_exact_part = max_parts;
    std::size_t last_part = max_parts;
    std::size_t rows = 0;
    SnapshotStatus status;

    bool has_exact_rows() const { return has_parts_through(last_exact_part); }
    bool complete() const { return has_parts_through(last_part); }
    bool has_parts_through(std::size_t last) const {
      return last<max_parts&& static_cast<std::size_t>(std::countr_one(parts))> last;
    }
  };

  SnapshotReader(const Sections& sections, SnapshotNumber near);

  Result read(BitReader& in);
  /// Of which any part has been decoded.
  /// Those that may still be baselines, oldest first.
  std::span<const std::unique_ptr<DecodedPart>> kept() const { return parts_; }

  /// After `decoded`, until the next `read`.
  const DecodedPart& part() const { return *latest_; }
  const Progress& progress() const { return progress_[ring_index(latest_->snapshot)]; }

 private:
  /// Walks the baseline's rows, across its parts.
  struct Base {
    const DecodedPart::Row* row = nullptr;
    const std::int32_t* state = nullptr;
  };

  std::size_t ring_index(SnapshotNumber snapshot) const {
    return static_cast<std::size_t>(snapshot) % progress_.size();
  }
  bool read_heading(BitReader& in);
  bool read_runs(BitReader& in);
  bool read_run(BitReader& in, const RowCode& code);
  bool carry_over_section(SnapshotNumber baseline);
  bool read_known_row(BitReader& in, const RowCode& code, bool coded);
  bool read_sparse_rows(BitReader& in, const RowCode& code);
  void read_new_row(BitReader& in, const RowCode& code, std::optional<Tick> destroyed);
  bool hold_row();
  bool read_destroyed_row(BitReader& in, const RowCode& code);
  Tick read_death_tick(BitReader& in) const;

  void seek_base(SnapshotNumber snapshot);
  bool open_base_part();
  Base next_base();
  DecodedPart::Row& carry_over(const DecodedPart::Row& base);
  std::int32_t* new_state();
  std::uint32_t checksum() const;
  void keep();

  const Sections* sections_;
  SnapshotNumber newest_;
  SnapshotNumber oldest_needed_ = 0;
  std::vector<Progress> progress_;
  std::vector<std::array<std::optional<CodeBook>, 2>> books_;
  std::vector<std::unique_ptr<DecodedPart>> parts_;  ///< By snapshot, then place.
  std::vector<std::unique_ptr<DecodedPart>> spare_;
  const DecodedPart* latest_ = nullptr;

  // The datagram being read.
  std::unique_ptr<DecodedPart> reading_;
  RowPlace cursor_ = 0;
  std::size_t state_size_ = 0;
  std::uint32_t states_used_ = 0;
  SnapshotNumber base_snapshot_ = no_snapshot;
  RowPlace base_end_ = 0;  ///< How far the baseline's parts reach without a gap, as yet.
  std::size_t next_base_part_ = 0;
  std::span<const DecodedPart::Row> base_rows_;  ///< What is left of the part that is open.
  const std::int32_t* base_states_ = nullptr;
};

}  // namespace tandem::detail
