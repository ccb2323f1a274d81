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
  SnapshotNumber snapshot = no_snapshot;
  RowPlace begin = 0;
  RowPlace end = 0;
  std::uint64_t books = 0;  ///< Bit s: it carried the code book of section s.
};

/// How one view differs from its viewer's baselines. One serves many viewers in turn.
struct Comparison {
  std::vector<Item> items;
  /// The places that are in the view or in the one sent before it, but not in both.
  std::vector<RowPlace> turns;
  std::vector<RowPlace> scratch;
};

/// What one viewer has been sent, and has acknowledged. Each datagram is acknowledged by itself, so
/// different ranges of places may have different baselines. Only the latest view is kept whole:
/// earlier ones follow from the rows that have come and gone since.
class Baselines {
 public:
  explicit Baselines(const Sections& sections);

  /// Starts over, as with a new viewer.
  void forget();

  void prefetch_parts() const { prefetch_range(parts_.data(), parts_.data() + parts_.size()); }
  void prefetch() const {
    prefetch_parts();
    __builtin_prefetch(turns_.data());
    prefetch_range(latest_.data(), latest_.data() + latest_.size());
  }

  /// The rows of the newest snapshot sent.
  std::span<const RowPlace> latest() const { return latest_; }

  /// The viewer has acknowledged every place as of this snapshot, or a later one.
  SnapshotNumber acknowledged() const { return acknowledged_; }

  /// Remembers rows that the viewer saw destroyed, until it has acknowledged that.
  void note_destroyed(SnapshotNumber snapshot, std::span<const RowPlace> places);

  /// Lists the differences between the baselines and `rows`, in order of place. If the latest
  /// snapshot is `sure_to_arrive`, it is the baseline.
  void compare(SnapshotNumber snapshot, std::span<const RowPlace> rows, bool sure_to_arrive,
               Comparison& found) const;

  /// What was made of that comparison. Unless `all_sent`, its items have one row each.
  void record(SnapshotNumber snapshot, std::span<const RowPlace> rows, bool all_sent,
              std::span<const SentPart> parts, Comparison& sent);

  /// Gives the part that the datagram was, if it is still of use.
  const SentPart* acknowledge(Link::Sequence sequence);

 private:
  struct Stamped {
    RowPlace place;
    SnapshotNumber snapshot;
  };
  /// A row that one snapshot left as it was in an earlier one.
  struct Held {
    SnapshotNumber snapshot;
    RowPlace place;
    std::int32_t age;
  };

  void drop_unusable(SnapshotNumber snapshot);
  /// The places in the range that are in `from`'s snapshot or in the view, but not in both.
  std::span<const RowPlace> turns_since(Stamped from, RowPlace end, Comparison& found) const;
  std::span<const Held> held_in(Stamped from, RowPlace end) const;
  void compare_range(SnapshotNumber snapshot, Stamped from, RowPlace end,
                     std::span<const RowPlace> rows, Comparison& found) const;

  const Sections* sections_;
  SnapshotNumber latest_snapshot_ = no_snapshot;
  SnapshotNumber acknowledged_ = no_snapshot;
  std::vector<RowPlace> latest_;
  // Of the snapshots that may yet be baselines: oldest first, and then by place.
  std::vector<SentPart> parts_;
  std::vector<Stamped> turns_;
  std::vector<Held> held_;
  /// From each place up to the next: the newest snapshot acknowledged there. Empty if that is
  /// `acknowledged_` everywhere.
  std::vector<Stamped> ranges_, next_ranges_;
  std::vector<Stamped> destroyed_;  ///< By place.
};

}  // namespace tandem::detail
