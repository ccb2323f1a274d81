#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// The rows that a game's outside has set for one tick.
class Writes {
 public:
  void clear();
  /// Leaves out a row that the world lacks, or already has so. Of two for one row, the later holds.
  void add(const World& world, std::size_t table, Id id, const void* row);
  /// Valid until the next call.
  std::span<const Arrivals::Write> list();

 private:
  std::vector<Arrivals::Write> writes_;
  std::vector<std::size_t> places_;  ///< Of each in `values_`, which moves as it grows.
  Arena values_;
  /// Rows mostly come in order, and one that is past all the others needs no search.
  std::pair<std::size_t, std::size_t> furthest_;
};

/// One room's own instance of what is beyond its door.
class Outside {
 public:
  Outside() = default;
  Outside(const Outside&) = delete;
  Outside& operator=(const Outside&) = delete;
  virtual ~Outside() = default;

  /// The simulation is inspecting the world.
  virtual void tick(Simulation& simulation, Writes& writes) = 0;
};

}  // namespace tandem::detail
