#include <stdexcept>

#include <fmt/core.h>

#include <tandem/rig/simulate.hpp>

#include "cli/commands.hpp"
#include "config.hpp"
#include "reports.hpp"

namespace tandem::host {

int run(const detail::Program& program, const SimCommand& command) {
  const GameConfig game = load_config(program, command.config).games.at(command.game);
  const SimulationResult result =
      simulate(*game.hosted->server, {.seed = command.seed.value_or(game.seed.value_or(1)),
                                      .clients = command.clients,
                                      .length = command.length,
                                      .weather = command.weather,
                                      .room = game.room});
  print_report(result, command.json);

  if (!result.converged)
    throw std::runtime_error("the clients did not converge: " + result.problem);
  if (result.report.mismatches > 0) {
    throw std::runtime_error(
        fmt::format("{} decoded views differed from the server's", result.report.mismatches));
  }
  if (result.seated < command.clients) {
    throw std::runtime_error(fmt::format("only {} of {} clients got a seat; raise {}.seats",
                                         result.seated, command.clients, game.hosted->name));
  }
  return 0;
}

}  // namespace tandem::host
