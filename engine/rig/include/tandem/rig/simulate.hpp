#pragma once

#include <tandem/link/weather.hpp>
#include <tandem/rig/report.hpp>
#include <tandem/room/room.hpp>

namespace tandem::detail {

struct SimulationOptions {
  std::uint64_t seed = 1;  ///< Of the network, the bots, and the room's shared and secret draws.
  int clients = 4;
  Duration length = 60s;
  Weather weather;
  bool websockets = true;  ///< As in RigOptions.
  RoomOptions room;
  bool check_determinism = false;
};

struct SimulationResult {
  Report report;  ///< Traffic and corrections before healing; checks and mismatches throughout.
  int seated = 0;
  bool converged = false;
  std::string problem;  ///< Why not.
  /// With `check_determinism`: the first that each rule was found out at.
  std::vector<Nondeterminism> nondeterminism;
  Tick ticks = 0;
  std::uint64_t state_hash = 0;
};

/// Lets bots play through a simulated network on virtual time, then heals it and checks that every
/// client's view equals the server's. The same arguments give the same result.
SimulationResult simulate(const ServerInfo& server, const SimulationOptions& options);

}  // namespace tandem::detail
