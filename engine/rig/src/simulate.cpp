#include <tandem/rig/simulate.hpp>

#include <algorithm>

#include <tandem/rig/detail/testbed.hpp>

namespace tandem::detail {

SimulationResult simulate(const ServerInfo& server, const SimulationOptions& options) {
  RoomOptions room = options.room;
  std::vector<Nondeterminism> found;
  if (options.check_determinism) {
    room.on_nondeterminism = [&found](const Nondeterminism& next) {
      if (std::ranges::count(found, next.rule, &Nondeterminism::rule) == 0) found.push_back(next);
    };
  }
  Testbed testbed{server, options.seed, room, options.weather};
  testbed.explaining_per_tick = 4;
  testbed.sure_streams = options.websockets;
  for (int i = 0; i < options.clients; ++i) testbed.join({});
  testbed.use_bots();
  testbed.run(options.length);

  SimulationResult result{.report = testbed.report()};
  result.problem = testbed.heal_and_converge();
  result.converged = result.problem.empty();
  const Report healed = testbed.report();
  result.report.checked = healed.checked;
  result.report.mismatches = healed.mismatches;
  result.nondeterminism = found;
  result.seated = testbed.room().stats().humans;
  result.ticks = testbed.room().stats().ticks;
  result.state_hash = testbed.room().world().hash();
  return result;
}

}  // namespace tandem::detail
