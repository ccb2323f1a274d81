#include <algorithm>
#include <cerrno>
#include <cstring>
#include <deque>
#include <map>
#include <memory>

#include "cli/causes.hpp"
#include "cli/commands.hpp"
#include "cli/socket_bot.hpp"
#include "failure.hpp"
#include "io/process.hpp"
#include "io/tcp_socket.hpp"
#include "lobby/room_code.hpp"
#include "log.hpp"
#include "reports.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration connect_time = 10s;
constexpr Duration goodbye_time = 2s;
constexpr Duration read_interval = 2ms;
/// A room's snapshots arrive all at once, and decoding them all would make every bot's input late.
constexpr std::size_t max_reads_per_turn = 32;
/// Keeps a crowd from overflowing the server's queue of callers.
constexpr Duration dialling_interval = 200us;

/// Throws UsageError.
RoomRequest room_of(const BotsCommand& command, int bot) {
  std::string room = command.room;
  if (command.rooms > 0) {
    room = fmt::format("{}-{}", room.empty() ? "bots" : room, (bot % command.rooms) + 1);
  }
  if (room.empty()) return {};
  const auto code = RoomCode::read(room);
  if (!code) throw UsageError(fmt::format("--room {}: {}", command.room, RoomCode::rule));
  return {RoomRequest::Way::join_or_open, code->spelling()};
}

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open_arrivals(const std::string& path) {
  File file(path.empty() ? nullptr : std::fopen(path.c_str(), "we"), std::fclose);
  if (!file && !path.empty()) {
    throw UsageError(fmt::format("--arrivals {}: {}", path, std::strerror(errno)));
  }
  return file;
}

void let_play(EventLoop& loop, Duration length, const SocketBot::Group& group,
              const std::function<bool()>& over) {
  const Time end = clock_now() + length;
  for (Time now = clock_now(); now < end && !over(); now = clock_now()) {
    loop.run_for(std::min<Duration>(end - now, 5s), over);
    if (group.travel) log(LogLevel::info, "{} crossings so far", group.crossings.size());
  }
}

BotsResult sum_up(const std::deque<SocketBot>& bots, const SocketBot::Group& group) {
  BotsResult result{.crossings = group.crossings, .detours = group.detours};
  std::vector<ClientCounters> stats;
  for (const SocketBot& bot : bots) {
    ++(bot.got_seat() ? result.connected : result.refused);
    if (!bot.got_seat()) continue;
    if (bot.problem()) ++result.dropped;
    result.rejoined += bot.rejoined() ? 1 : 0;
    ++result.transports[std::string(bot.last_transport())];
    stats.insert(stats.end(), bot.stays().begin(), bot.stays().end());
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
void find_server(std::optional<Dialler>& dialler, EventLoop& loop, const BotsCommand& command,
                 std::string_view game) {
  RemoteOptions options = command.server;
  options.datagrams = command.datagrams.value_or(options.url.starts_with("udp://"));
  try {
    dialler.emplace(loop, options, game);
    if (dialler->uses_streams()) first_reachable(dialler->addresses(), connect_time);
  } catch (const UsageError&) {
    throw;
  } catch (const std::runtime_error&) {
    if (command.json) print_report(BotsResult{.refused = command.count}, true);
    throw;
  }
}

}  // namespace

int run(const detail::Program& program, const BotsCommand& command) {
  const HostedGame& game = program.games[command.game];
  room_of(command, command.rooms - 1);  // The longest code fails first, before any dialling.
  const int sockets_each = command.datagrams.value_or(false) ? 2 : 1;
  if (const std::size_t allowed = raise_socket_limit() / sockets_each;
      std::cmp_less(allowed, command.count)) {
    throw std::runtime_error(
        fmt::format("the system allows only {} connections; raise `ulimit -n`", allowed));
  }
  const File arrivals = open_arrivals(command.arrivals_file);

  EventLoop loop(read_interval, max_reads_per_turn);
  std::optional<Dialler> dialler;
  find_server(dialler, loop, command, game.name);
  const StopSignals stop_signals(loop);
  const ServerUrl url = parse_url(command.server.url);
  const auto explained = [&] {
    if (url.scheme != Scheme::http) return MissStats{};
    return explained_by(dialler->addresses().front(),
                        url.path.substr(0, url.path.rfind(fmt::format("/{}", game.name))),
                        game.name);
  };
  const MissStats explained_before = explained();
  SocketBot::Group group{*dialler, program.games, command.idle, command.travel, arrivals.get()};
  std::deque<SocketBot> bots;
  const Time start = clock_now();
  for (int i = 0; i < command.count; ++i) {
    bots.emplace_back(group, i + 1, room_of(command, i), start + (i * dialling_interval));
  }

  const auto over = [&] { return group.ended == command.count || stop_signals.count() > 0; };
  loop.run_until([&] { return group.settled == command.count || over(); });
  if (!over()) log(LogLevel::info, "{} bots are playing", command.count - group.ended);
  let_play(loop, command.length, group, over);
  for (SocketBot& bot : bots) bot.leave();
  loop.run_for(goodbye_time, [&] { return dialler->open_streams() == 0; });

  BotsResult result = sum_up(bots, group);
  MissStats during = explained();
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    for (std::size_t cause = 0; cause < cause_names.size(); ++cause) {
      std::uint64_t& count = during.explained[kind][cause];
      count -= std::min(count, explained_before.explained[kind][cause]);
    }
  }
  add_causes(during, result.report);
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

}  // namespace tandem::detail::host
