#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include <fmt/core.h>

#include <tandem/net/clock.hpp>
#include <tandem/rig/storm.hpp>

#include "cli/commands.hpp"
#include "io/text.hpp"
#include "log.hpp"
#include "reports.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::size_t most_failures = 20;
constexpr Duration progress_interval = 10s;

/// What a crash prints, as it cannot make any text of its own.
std::string last_words;

void print_last_words_on_a_crash() {
  for (const int number : {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL}) {
    struct sigaction action{};
    action.sa_flags = SA_RESETHAND;
    action.sa_handler = [](int signal) {
      [[maybe_unused]] const ssize_t written =
          ::write(STDERR_FILENO, last_words.data(), last_words.size());
      ::raise(signal);
    };
    ::sigaction(number, &action, nullptr);
  }
}

std::size_t heap_bytes() {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::string shell_word(std::string_view word) {
  if (is_made_of(word, "-_./=")) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string command_for(const StormCommand& command, std::string_view game, std::uint64_t seed) {
  std::string line =
      fmt::format("{} sim --storm --game {} --seed {} --seconds {}", shell_word(command.program),
                  game, seed, to_seconds(command.length));
  if (!command.config.file.empty()) line += " --config " + shell_word(command.config.file);
  for (const std::string& setting : command.config.overrides)
    line += " --set " + shell_word(setting);
  return line;
}

std::vector<RigGame> games_beginning_with(const Config& config, std::size_t first) {
  std::vector<RigGame> games;
  games.reserve(config.games.size());
  for (const GameConfig& game : config.games)
    games.push_back({std::string(game.hosted->name), game.hosted->server, game.room});
  std::swap(games[0], games[first]);
  return games;
}

}  // namespace

int run(const detail::Program& program, const StormCommand& command) {
  const Config config = load_config(program, command.config);
  print_last_words_on_a_crash();
  Json failures = Json::array();
  StormResult all;
  int done = 0;
  for (Time next_progress = clock_now() + progress_interval;
       done < command.seeds && failures.size() < most_failures; ++done) {
    const std::uint64_t seed = command.first_seed + done;
    const std::vector<RigGame> games =
        games_beginning_with(config, command.game.value_or(seed % config.games.size()));
    const std::string repeat = command_for(command, games[0].name, seed);
    last_words = fmt::format("{}: it crashed. To repeat it: {}\n", program.name, repeat);

    const StormResult result = storm({seed, command.length, games, heap_bytes});
    for (const auto& [name, count] : result.counts) all.counts[name] += count;
    all.memory_share = std::max(all.memory_share, result.memory_share);
    all.state_hash = detail::mix(all.state_hash, result.state_hash);
    if (!result.problem.empty()) {
      log(LogLevel::error, "{}: {}. To repeat it: {}", result.checker, result.problem, repeat);
      failures.push_back(
          {{"checker", result.checker}, {"problem", result.problem}, {"command", repeat}});
    }
    if (clock_now() < next_progress) continue;
    log(LogLevel::info, "{} of {} seeds so far", done + 1, command.seeds);
    next_progress = clock_now() + progress_interval;
  }

  Json report{{"converged", failures.empty()},
              {"seeds", done},
              {"counts", all.counts},
              {"memory_share", all.memory_share},
              {"state_hash", fmt::format("{:016x}", all.state_hash)}};
  if (command.json) report["failures"] = failures;
  print_object(report, command.json);
  if (failures.empty()) return 0;
  throw std::runtime_error(fmt::format("{} of {} storms failed", failures.size(), done));
}

}  // namespace tandem::detail::host
