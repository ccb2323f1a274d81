#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "cli/commands.hpp"
#include "config.hpp"
#include "failure.hpp"
#include "identity/identify.hpp"
#include "io/process.hpp"
#include "io/tcp_listener.hpp"
#include "log.hpp"
#include "network.hpp"
#include "reports.hpp"
#include "routes.hpp"
#include "store/worlds.hpp"

namespace tandem::host {
namespace {

/// How long clients get to acknowledge that the server is stopping.
constexpr Duration goodbye_time = 2s;

std::size_t sockets_wanted(const ServerConfig& server) {
  return server.max_connections.value() + server.max_http_connections.value() +
         server.max_watchers.value();
}

WebLimits web_limits(const ServerConfig& server) {
  const std::size_t wanted = sockets_wanted(server);
  const std::size_t allowed = raise_socket_limit();
  if (allowed < wanted) {
    log(LogLevel::warning, "the system allows only {} connections; raise `ulimit -n` for {}",
        allowed, wanted);
  }
  return {.sockets = std::min(wanted, allowed),
          .request_bytes = static_cast<std::size_t>(server.max_request_bytes.value()),
          .request_time = from_seconds(server.handshake_seconds.value())};
}

void log_fingerprint(const Certificates& certificates) {
  log(certificates.for_tls() != nullptr ? LogLevel::info : LogLevel::debug,
      "the certificate's SHA-256 is {}", Certificates::fingerprint(certificates.for_udp()).text());
}

void reload(Certificates& certificates) {
  if (certificates.for_tls() == nullptr) return log(LogLevel::info, "no certificate to read again");
  try {
    certificates.reload();
    log_fingerprint(certificates);
  } catch (const std::runtime_error& error) {
    log(LogLevel::error, "keeping the old certificate: {}", error.what());
  }
}

/// Ends the process if the worlds cannot be saved in time.
void save_worlds(EventLoop& loop, Lobby& lobby, Duration patience, const StopSignals& signals) {
  constexpr Duration poll_interval = 20ms;
  const auto insisted = [&] { return signals.count() > 1; };
  const Time deadline = clock_now() + patience;
  Time explain_at = clock_now() + 1s;
  while (!lobby.flush()) {
    if (clock_now() >= deadline || insisted()) {
      lobby.log_unsaved();
      // A thread that is stuck in a write could never be joined. To the store, this is a crash.
      std::_Exit(exit_failed);
    }
    if (clock_now() >= explain_at) {
      log(LogLevel::warning, "still saving, for up to {:g} s; another signal gives up",
          to_seconds(patience));
      explain_at = Time::max();
    }
    loop.run_for(poll_interval, insisted);
  }
}

}  // namespace

int run(const detail::Program& program, const ServeCommand& command) {
  Config config = load_config(program, command.config);
  for (GameConfig& game : config.games) {
    if (game.hosted->server->persistent()) game.room.identify = identifier_for(game);
  }
  const ServerConfig& server = config.server;
  const Address address = resolve(command.host.value_or(std::string(server.host.view())),
                                  command.port.value_or(server.port.value()))
                              .front();

  Certificates certificates(
      {command.tls_certificate.value_or(std::string(server.tls_certificate.view())),
       command.tls_key.value_or(std::string(server.tls_key.view()))});
  const bool tls = certificates.for_tls() != nullptr;

  EventLoop loop(from_seconds(server.read_interval_ms.value() / 1000.0));
  // In a terminal, SIGHUP more likely means that its window has closed.
  const bool stops_on_hangup = !tls && ::isatty(STDOUT_FILENO) == 1;
  const StopSignals stop_signals(loop, [&] {
    stops_on_hangup ? static_cast<void>(std::raise(SIGTERM)) : reload(certificates);
  });
  // Its threads inherit the blocking of those signals.
  const std::string data = command.data.value_or(std::string(server.data.view()));
  const Worlds worlds(program, config, data);
  Recordings recordings(
      std::filesystem::path(data.empty() ? default_data_folder : data) / "recordings",
      static_cast<std::uint64_t>(server.recordings_mib.value()) << 20);
  Hindsight hindsight(recordings);
  Lobby lobby(loop, config, command.weather, hindsight);
  Admin admin(program, server, lobby, hindsight);
  const WebLimits limits = web_limits(server);
  // Where the system allows fewer sockets, watchers get only their share of those.
  const std::size_t places = server.max_watchers.value() * limits.sockets / sockets_wanted(server);
  Watchers watchers(loop, {.places = places}, [&] { return head_counts_json(lobby.games()); });
  Routes routes(program, config, lobby, watchers, admin);
  ListeningSockets sockets = listen_on(address, server.datagrams);
  const Gate gate = gate_for(server);
  WebServer web(loop, std::move(sockets.tcp), {limits, gate, &certificates}, routes);
  std::optional<DatagramPort> port;
  if (sockets.udp) {
    const std::size_t opening = server.max_handshakes.value();
    port.emplace(loop, std::move(sockets.udp), certificates,
                 PortLimits{server.max_connections.value() + opening, opening, limits.request_time},
                 std::bind_front(&Routes::open_datagrams, &routes));
    routes.offer_datagrams({&*port, public_addresses(server, port->number())});
  }
  log_fingerprint(certificates);

  for (const GameConfig& game : config.games) {
    if (!game.seed) continue;
    log(LogLevel::warning, "{}.seed is set, so players can work out its secret draws",
        game.hosted->name);
  }
  fmt::print("{}", links_to(web.address(), tls, gate, admin.token()));
  std::fflush(stdout);
  loop.run_until([&] { return stop_signals.count() > 0; });

  log(LogLevel::info, "stopping");
  web.stop();
  constexpr std::string_view reason = "The server is shutting down.";
  lobby.close_all(reason);
  watchers.close_all(reason);
  if (port) port->stop();
  save_worlds(loop, lobby, from_seconds(server.last_save_seconds.value()), stop_signals);
  loop.run_for(goodbye_time, [&] { return web.websockets() == 0 || stop_signals.count() > 1; });
  return 0;
}

}  // namespace tandem::host
