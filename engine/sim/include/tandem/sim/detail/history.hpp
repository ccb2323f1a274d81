#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <tandem/sim/detail/strips.hpp>
#include <tandem/sim/detail/table.hpp>

namespace tandem::detail {

/// How a row's position went from one recording to the next, in its field's steps.
struct Leg {
  Vec from;
  Vec way;
};

/// Where the rows of a large table were at one recording, in their field's steps.
struct Whereabouts {
  Strips strips;
  double longest_leg = 0;  ///< Since the recording before.
  bool indexed = false;
};

/// One table at a moment between two snapshots, as a client's display blends it.
struct Rewound {
  const TableData* before = nullptr;
  const TableData* after = nullptr;
  double t = 0;
  const Leg* legs = nullptr;       ///< One for each row of `before`, if `t` is not 0.
  const Strips* strips = nullptr;  ///< Of `before`, if it is large.
  double longest_leg = 0;

  /// Blends row `index` of `before`.
  void read(std::size_t index, void* row) const;
  /// The first row from `index` on whose position is within `reach`, or the end of `before`.
  std::size_t next_within(std::size_t index, Vec centre, double reach) const;
  /// All such rows, by way of `strips`.
  std::vector<std::uint32_t> all_within(Vec centre, double reach) const;
};

/// The lag-compensated tables at recent snapshot ticks. Copies share the recordings.
class History {
 public:
  /// Keeps the tables as of `tick`, which is later than any kept so far, and drops what is too old.
  void record(Tick tick, const std::vector<TableData>& tables, const Settings& settings);

  /// At a fractional tick, or the nearest that is kept; `present` if nothing is.
  Rewound at(const TableData& present, std::size_t table, Tick tick, double ticks_before) const;

  std::uint64_t hash(std::uint64_t hash) const;

  /// The recordings, oldest first. Tables that are not compensated are empty in them.
  std::size_t size() const { return recordings_.size(); }
  Tick tick(std::size_t index) const { return recordings_[index]->tick; }
  const std::vector<TableData>& tables(std::size_t index) const {
    return recordings_[index]->tables;
  }

  /// A copy that shares nothing, so that `other` can go on using its memory again.
  void copy_apart(const History& other);

 private:
  struct Recording {
    Tick tick = 0;
    std::vector<TableData> tables;
    std::vector<std::vector<Leg>> legs;  ///< Per table, from the recording before.
    std::vector<Whereabouts> whereabouts;
  };

  std::vector<std::shared_ptr<Recording>> recordings_;  ///< Oldest first.
};

}  // namespace tandem::detail
