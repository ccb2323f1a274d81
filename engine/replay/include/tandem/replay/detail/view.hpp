#pragma once

#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// Says, row by row and the slow way, what one viewer may know of a world.
class Knowledge {
 public:
  /// `world` must stay as it is, and `simulation` unused, for as long as this is asked.
  Knowledge(const ServerInfo& server, Simulation& simulation, World& world, PlayerId viewer);

  /// The row need not be in the world any more.
  bool covers(std::size_t table, const RowHead& head, const void* row) const;

 private:
  const ServerInfo* server_;
  Simulation* simulation_;
  World* world_;
  PlayerId viewer_;
  Interest interest_ = Interest::everything();
};

/// The shared tables of `world`, with only the rows that the viewer may know of, all exact.
World view_of(const ServerInfo& server, Simulation& simulation, World& world, PlayerId viewer);

}  // namespace tandem::detail
