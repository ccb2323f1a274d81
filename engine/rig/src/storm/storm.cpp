#include <tandem/rig/storm.hpp>

#include <algorithm>
#include <exception>

#include "failure.hpp"
#include "storms.hpp"

namespace tandem::detail {

StormResult storm(const StormOptions& options) {
  Random random{options.seed};
  const ServerInfo& tried = *options.games.at(0).server;
  const auto places = std::ranges::count_if(
      options.games, [](const RigGame& game) { return game.server->has_portals(); });
  const bool travels =
      tried.persistent() && tried.has_portals() && places > 1 && random.chance(0.5);

  StormResult result;
  try {
    (travels ? storm_a_network : storm_a_room)(options, Random{random.bits()}, result);
  } catch (const StormFailure& failure) {
    result.checker = failure.checker;
    result.problem = failure.problem;
  } catch (const std::exception& error) {
    result.checker = "rules";
    result.problem = std::string("an exception: ") + error.what();
  }
  return result;
}

}  // namespace tandem::detail
