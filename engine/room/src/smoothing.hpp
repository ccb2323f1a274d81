#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/core/time.hpp>
#include <tandem/sim/detail/table.hpp>

namespace tandem::detail {

/// Hides the corrections of one table's rows. What was shown, minus what should have been, stays as
/// an offset that shrinks to nothing over the game's blend time.
class Smoothing {
 public:
  Smoothing(const TableInfo& table, const Settings& settings);

  /// The row turns out to have been at `truth` when it was shown at `guess`, before any offset.
  void correct(Id id, const void* guess, const void* truth, Time now);
  void cancel(Id id);

  void apply(Id id, void* row, Time now) const;
  void forget_finished(Time now);

 private:
  struct Offset {
    Id id;
    Time since;
    std::vector<double> steps;  ///< Per smoothed leaf.
  };

  double remaining(const Offset& offset, Time now) const;
  std::vector<Offset>::const_iterator position_of(Id id) const;

  const TableInfo* table_;
  Duration blend_;
  double jump_distance_;
  std::vector<const Leaf*> leaves_;
  std::vector<Offset> offsets_;  ///< By id.
};

}  // namespace tandem::detail
