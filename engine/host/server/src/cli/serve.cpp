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
#include "store/mailbox.hpp"
#include "store/storage.hpp"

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
          .request_time = from_seconds(server.handshake_seconds.value()),
          // What a client sent while its link stalled comes all at once.
          .packets = {1.0 * server.packets_per_second, 5.0 * server.packets_per_second},
          .send_queue_bytes = static_cast<std::size_t>(server.send_queue_kib.value()) << 10};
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

/// The flags win over the config.
Config config_for(const detail::Program& program, const ServeCommand& command) {
  Config config = load_config(program, command.config);
  const auto set = [](auto& key, const std::optional<std::string>& flag, std::string_view name) {
    if (!flag) return;
    if (flag->size() > key.capacity()) throw UsageError(fmt::format("{}: it is too long", name));
    key = *flag;
  };
  set(config.server.data, command.data, "--data");
  set(config.server.store, command.store, "--store");
  if (command.threads) config.server.threads = *command.threads;
  for (GameConfig& game : config.games) {
    if (game.identifies()) game.room.identify = identifier_for(game);
  }
  return config;
}

/// With no other server to send players to, it would only keep them out for longer.
void drain(EventLoop& loop, Lobby& lobby, Duration patience, const StopSignals& signals) {
  if (!signals.terminated() || signals.count() > 1 || lobby.station().other_servers().empty())
    return;
  log(LogLevel::info, {{"event", "draining"}},
      "draining: matches get up to {:g} s to finish; another signal stops at once",
      to_seconds(patience));
  lobby.drain();
  loop.run_for(patience, [&] { return lobby.drained() || signals.count() > 1; });
}

/// Ends the process if the worlds cannot be saved in time.
void save_worlds(EventLoop& loop, Lobby& lobby, Duration patience,
                 const std::function<bool()>& insisted) {
  constexpr Duration poll_interval = 20ms;
  const Time deadline = clock_now() + patience;
  Time explain_at = clock_now() + 1s;
  while (!lobby.station().stopped()) {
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
  Config config = config_for(program, command);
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
  Storage storage(loop, config);
  const std::string_view data = server.data.view();
  Recordings recordings(
      std::filesystem::path(data.empty() ? default_data_folder : data) / "recordings",
      static_cast<std::uint64_t>(server.recordings_mib.value()) << 20);
  Hindsight hindsight(recordings);
  ListeningSockets sockets = listen_on(address, server.datagrams);
  Lobby::Network network;
  if (storage.url()) {
    network = {public_url(server, Address::local_of(sockets.tcp), tls),
               fmt::format("{:016x}", system_random())};
    log(LogLevel::info, "other servers send players to {}", network.url);
  }
  Lobby lobby(loop, config, command.weather, hindsight, storage.database(), network);
  std::optional<Mailbox> mailbox;
  if (storage.url()) {
    mailbox.emplace(loop, *storage.url(), network.mailbox,
                    Mailbox::Reader{[&](const std::string& text) { lobby.station().receive(text); },
                                    [&] { lobby.station().resync(); }});
  }
  Usher usher(loop, lobby);
  Admin admin(program, server, lobby, hindsight);
  const WebLimits limits = web_limits(server);
  // Where the system allows fewer sockets, watchers get only their share of those.
  const std::size_t places = server.max_watchers.value() * limits.sockets / sockets_wanted(server);
  Watchers watchers(loop, {.places = places}, [&] { return head_counts_json(lobby); });
  Routes routes(program, config, lobby, usher, watchers, admin);
  const Gate gate = gate_for(server);
  Quotas& quotas = lobby.bouncer().quotas;
  WebServer web(loop, std::move(sockets.tcp), {limits, gate, &certificates, &quotas}, routes);
  std::optional<DatagramPort> port;
  if (sockets.udp) {
    const std::size_t opening = server.max_handshakes.value();
    port.emplace(loop, std::move(sockets.udp), certificates,
                 PortLimits{server.max_connections.value() + opening, opening, limits.request_time,
                            limits.packets, &quotas},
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

  drain(loop, lobby, from_seconds(server.drain_seconds.value()), stop_signals);
  const int signals = lobby.station().draining() ? stop_signals.count() : 1;
  const auto insisted = [&] { return stop_signals.count() > signals; };

  log(LogLevel::info, "stopping");
  web.stop();
  constexpr std::string_view reason = "The server is shutting down.";
  usher.close_all(reason);
  lobby.close_all(reason);
  watchers.close_all(reason);
  if (port) port->stop();
  save_worlds(loop, lobby, from_seconds(server.last_save_seconds.value()), insisted);
  loop.run_for(goodbye_time, [&] { return web.websockets() == 0 || insisted(); });
  return 0;
}

}  // namespace tandem::host
