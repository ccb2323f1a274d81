#include <tandem/rig/simulate.hpp>

#include <tandem/rig/detail/stage.hpp>

namespace tandem {

SimulationResult simulate(const detail::ServerInfo& server, const SimulationOptions& options) {
  RoomOptions room = options.room;
  room.checksum_interval = {};
  detail::Stage stage{server, options.seed, room, options.weather};
  for (int i = 0; i < options.clients; ++i) stage.join({});
  stage.use_bots();
  stage.run(options.length);

  SimulationResult result{.report = stage.report()};
  result.problem = stage.heal_and_converge();
  result.converged = result.problem.empty();
  const Report healed = stage.report();
  result.report.checked = healed.checked;
  result.report.mismatches = healed.mismatches;
  result.seated = stage.room().stats().humans;
  result.ticks = stage.room().stats().ticks;
  result.state_hash = stage.room().world().hash();
  return result;
}

}  // namespace tandem
