#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tandem/replica/server/baselines.hpp>
#include <tandem/replica/server/book_learner.hpp>
#include <tandem/replica/server/ledger.hpp>

namespace tandem::detail {

/// One section's code book in one room, and the book before it.
class BookKeeper {
 public:
  /// Only its lowest bit travels: no datagram outlives two changes of book.
  using Version = std::int64_t;

  /// `first` may be shared.
  BookKeeper(const RowEncoder& first, const Ledger& ledger) : current_(&first), ledger_(&ledger) {}

  /// Until this is called it keeps to the first book, and takes little memory.
  void prepare_for_play();

  const Ledger& ledger() const { return *ledger_; }
  const RowEncoder& encoder() const { return *current_; }
  Version version() const { return version_; }
  SnapshotNumber since() const { return since_; }
  /// The book by which a baseline was sent.
  const CodeBook& book_at(SnapshotNumber snapshot) const {
    return (snapshot < since_ ? encoder_of(version_ - 1) : *current_).book();
  }
  /// About how many of the section's rows a viewer gets in a snapshot.
  float rows_per_viewer() const { return rows_per_viewer_; }

  /// Nothing but the learner changes from here to the last viewer, as threads may be reading.
  void begin_snapshot() { rows_per_viewer_ = sampled_rows_; }
  /// Learns from what one viewer gets of this section: from about `most` of its rows.
  void sample(SnapshotNumber snapshot, SnapshotNumber oldest_baseline,
              std::span<const RowPlace> rows, std::span<const Item> items, std::size_t most);
  /// Takes a better book from that snapshot on, if there is one. It may serve for `lifetime`
  /// snapshots. Reviews must be further apart than the oldest baseline.
  bool review(SnapshotNumber snapshot, SnapshotNumber lifetime, std::vector<LeafCode>& scratch);

 private:
  const RowEncoder& encoder_of(Version version) const {
    return encoders_[static_cast<std::size_t>(version & 1)];
  }
  void observe(Slot slot, SnapshotNumber snapshot, std::int64_t age);

  const RowEncoder* current_;
  const Ledger* ledger_;
  Version version_ = 0;
  SnapshotNumber since_ = no_snapshot;
  float rows_per_viewer_ = 0;
  float sampled_rows_ = 0;
  std::uint32_t turns_ = 0;           ///< Samples taken.
  std::vector<RowEncoder> encoders_;  ///< By the lowest bit of their versions, once it learns.
  BookLearner learner_;
};

}  // namespace tandem::detail
