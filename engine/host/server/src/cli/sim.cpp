#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

#include <tandem/rig/simulate.hpp>

#include "cli/commands.hpp"
#include "config.hpp"
#include "io/text.hpp"
#include "log.hpp"
#include "reports.hpp"

namespace tandem::detail::host {

int run(const detail::Program& program, const SimCommand& command) {
  GameConfig game = load_config(program, command.config).games.at(command.game);
  std::ofstream recording;
  const auto check_recording = [&] {
    if (command.record.empty() || recording.flush()) return;
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", command.record, std::strerror(errno)));
  };
  if (!command.record.empty()) {
    recording.open(command.record, std::ios::binary);
    game.room.game_name = game.hosted->name;
    game.room.record = [&recording](Bytes piece) { recording << text_of(piece); };
  }
  check_recording();
  if (command.explain) {
    game.room.explain_all = true;
    game.room.on_explained = [](const Explanation& miss) {
      log(LogLevel::info,
          {{"event", "miss"},
           {"cause", name_of(miss.cause)},
           {"table", miss.row.table},
           {"field", miss.field},
           {"size", miss.size},
           {"rule", miss.rule},
           {"other", miss.other ? miss.other->table : ""},
           {"kind", kind_names[static_cast<std::size_t>(miss.kind)]}},
          "{}: {}", name_of(miss.cause), miss.sentence());
    };
  }
  const SimulationResult result =
      simulate(*game.hosted->server, {.seed = command.seed.value_or(game.seed.value_or(1)),
                                      .clients = command.clients,
                                      .length = command.length,
                                      .weather = command.weather,
                                      .websockets = !command.datagrams,
                                      .room = game.room,
                                      .check_determinism = command.check_determinism});
  check_recording();
  print_report(result, command.json);

  for (const Nondeterminism& found : result.nondeterminism) {
    if (&found == &result.nondeterminism.back()) throw std::runtime_error(found.sentence());
    log(LogLevel::error, "{}", found.sentence());
  }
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

}  // namespace tandem::detail::host
