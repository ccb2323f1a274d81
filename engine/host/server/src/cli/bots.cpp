#include <algorithm>
#include <deque>
#include <map>

#include "cli/commands.hpp"
#include "cli/socket_bot.hpp"
#include "cli/url.hpp"
#include "failure.hpp"
#include "io/process.hpp"
#include "io/tcp_socket.hpp"
#include "lobby/room_code.hpp"
#include "log.hpp"
#include "reports.hpp"

namespace tandem::host {
namespace {

constexpr Duration connect_time = 10s;
constexpr Duration goodbye_time = 2s;
constexpr Duration read_interval = 2ms;
/// A room's snapshots arrive all at once, and decoding them all would make every bot's input late.
constexpr std::size_t max_reads_per_turn = 32;
/// Keeps a crowd from overflowing the server's queue of callers.
constexpr Duration dialling_interval = 200us;

/// The query that asks for this bot's room. Throws UsageError.
std::string room_query(const BotsCommand& command, int bot) {
  std::string room = command.room;
  if (command.rooms > 0) {
    room = fmt::format("{}-{}", room.empty() ? "bots" : room, (bot % command.rooms) + 1);
  }
  if (room.empty()) return "";
  const auto code = RoomCode::read(room);
  if (!code) throw UsageError(fmt::format("--room {}: {}", command.room, RoomCode::rule));
  return "?room=" + code->spelling();
}

std::string websocket_path(std::string url_path, std::string_view game) {
  // People paste the link of the game's page.
  const std::string page = fmt::format("/{}", game);
  if (!url_path.ends_with(page)) url_path += page;
  return url_path + "/ws";
}

BotsResult sum_up(std::deque<SocketBot>& bots) {
  BotsResult result;
  std::vector<ClientStats> stats;
  for (SocketBot& bot : bots) {
    ++(bot.got_seat() ? result.connected : result.refused);
    if (!bot.got_seat()) continue;
    if (bot.problem()) ++result.dropped;
    stats.push_back(bot.stats());
  }
  result.report = summarise(stats);
  return result;
}

std::string commonest_problem(const std::deque<SocketBot>& bots) {
  std::map<std::string, int> counts;
  for (const SocketBot& bot : bots) {
    if (bot.problem()) ++counts[*bot.problem()];
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

/// Prints a report even on failure, since a script may be waiting for one.
Address find_server(const ServerUrl& url, const BotsCommand& command) {
  try {
    return first_reachable(resolve(url.host, url.port), connect_time);
  } catch (const std::runtime_error&) {
    if (command.json) print_report(BotsResult{.refused = command.count}, true);
    throw;
  }
}

}  // namespace

int run(const detail::Program& program, const BotsCommand& command) {
  const detail::HostedGame& game = program.games[command.game];
  const ServerUrl url = parse_url(command.url);
  room_query(command, command.rooms - 1);  // The longest code fails first, before any dialling.
  if (const std::size_t allowed = raise_socket_limit(); std::cmp_less(allowed, command.count)) {
    throw std::runtime_error(
        fmt::format("the system allows only {} connections; raise `ulimit -n`", allowed));
  }
  const Address address = find_server(url, command);

  EventLoop loop(read_interval, max_reads_per_turn);
  const StopSignals stop_signals(loop);
  WebClient web(loop, address, url.authority, connect_time);
  SocketBot::Group group{loop, web, *game.server, connect_time, command.idle};
  std::deque<SocketBot> bots;
  const std::string path = websocket_path(url.path, game.name);
  const Time start = clock_now();
  for (int i = 0; i < command.count; ++i) {
    bots.emplace_back(group, fmt::format("Bot {}", i + 1), path + room_query(command, i),
                      start + (i * dialling_interval));
  }

  const auto over = [&] { return group.ended == command.count || stop_signals.count() > 0; };
  loop.run_until([&] { return group.settled == command.count || over(); });
  if (!over()) log(LogLevel::info, "{} bots are playing", command.count - group.ended);
  loop.run_for(command.length, over);
  for (SocketBot& bot : bots) bot.leave();
  loop.run_for(goodbye_time, [&] { return web.websockets() == 0; });

  const BotsResult result = sum_up(bots);
  print_report(result, command.json);
  if (result.refused + result.dropped > 0) {
    throw std::runtime_error(fmt::format("of {} bots, {} got no seat and {} lost theirs: {}",
                                         command.count, result.refused, result.dropped,
                                         commonest_problem(bots)));
  }
  if (result.report.mismatches > 0) {
    throw std::runtime_error(
        fmt::format("{} decoded views differed from the server's", result.report.mismatches));
  }
  return 0;
}

}  // namespace tandem::host
