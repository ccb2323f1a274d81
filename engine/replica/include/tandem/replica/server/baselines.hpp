#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tandem/link/detail/link.hpp>
#include <tandem/replica/wire/sections.hpp>

namespace tandem::detail {

/// What one snapshot will say about one place, or about several updated rows in a row.
struct Item {
  enum class Kind : std::uint8_t {
    baseline,  ///< Not a row: from this place on, the baseline is `age` old; 0 if there is none.
    update,
    entered,
    left,
    destroyed,
    fleeting,
    held,      ///< An update that has to wait.
    withheld,  ///< An entry that has to wait.
  };

  RowPlace place;
  Kind kind;
  /// In snapshots, of the state that the baseline has for the row.
  std::int32_t age;
  /// For an update: which of the view's rows.
  std::uint32_t first = 0;
  std::uint32_t count = 1;
};

/// One datagram of a snapshot.
struct SentPart {
  Link::Sequence sequence = 0;
  RowPlace begin = 0;
  RowPlace end = 0;
  std::uint64_t books = 0;  ///< Bit s: it carried the code book of section s.
};

/// What one viewer has been sent, and has acknowledged. Each datagram is acknowledged by itself, so
/// different ranges of places may have different baselines.
class Baselines {
 public:
  explicit Baselines(const Sections& sections);

  /// Starts over, as with a new viewer.
  void forget();

  /// The rows of the newest snapshot sent.
  std::span<const RowPlace> latest() const;

  /// The viewer has acknowledged every place as of this snapshot, or a later one.
  SnapshotNumber acknowledged() const;

  /// Remembers rows that the viewer saw destroyed, until it has acknowledged that.
  void note_destroyed(SnapshotNumber snapshot, std::span<const RowPlace> places);

  /// Lists the differences between the baselines and `rows`, in order of place.
  void compare(SnapshotNumber snapshot, std::span<const RowPlace> rows,
               std::vector<Item>& items) const;

  /// `items` has one row each, or is null if every row of `rows` was sent.
  void record(SnapshotNumber snapshot, std::span<const RowPlace> rows,
              const std::vector<Item>* items, std::span<const SentPart> parts,
              std::size_t most_rows);

  struct Acknowledged {
    SnapshotNumber snapshot = no_snapshot;
    std::uint64_t books = 0;
  };
  Acknowledged acknowledge(Link::Sequence sequence);

 private:
  struct Stamped {
    RowPlace place;
    SnapshotNumber snapshot;
  };

  /// The rows that the client holds once a snapshot has arrived.
  struct SentView {
    SnapshotNumber snapshot = no_snapshot;
    std::vector<RowPlace> rows;
    std::vector<Stamped> held;  ///< Those whose state is of an earlier snapshot.
    std::vector<SentPart> parts;
  };

  void drop_unusable(SnapshotNumber snapshot);
  void compare_range(SnapshotNumber snapshot, Stamped from, RowPlace end,
                     std::span<const RowPlace> rows, std::vector<Item>& items) const;

  const Sections* sections_;
  std::vector<SentView> views_;  ///< Oldest first; those from `in_use_` on are spare.
  std::size_t in_use_ = 0;
  /// From each place up to the next: the newest snapshot acknowledged there.
  std::vector<Stamped> ranges_, next_ranges_;
  std::vector<Stamped> destroyed_;  ///< By place.
};

}  // namespace tandem::detail
