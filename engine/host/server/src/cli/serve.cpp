#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "cli/commands.hpp"
#include "failure.hpp"
#include "io/process.hpp"
#include "log.hpp"
#include "service.hpp"

namespace tandem::detail::host {
namespace {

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
  set(config.server.host, command.host, "--host");
  set(config.server.tls_certificate, command.tls_certificate, "--tls-certificate");
  set(config.server.tls_key, command.tls_key, "--tls-key");
  if (command.port) config.server.port = *command.port;
  if (command.threads) config.server.threads = *command.threads;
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

}  // namespace

int run(const Program& program, const ServeCommand& command) {
  Config config = config_for(program, command);
  EventLoop loop(from_seconds(config.server.read_interval_ms.value() / 1000.0));
  std::optional<Service> service;
  const StopSignals stop_signals(loop, [&] {
    // In a terminal, SIGHUP more likely means that its window has closed.
    const bool stops = !service->has_tls() && ::isatty(STDOUT_FILENO) == 1;
    stops ? static_cast<void>(std::raise(SIGTERM)) : service->reload_certificate();
  });
  // Its threads inherit the blocking of those signals.
  service.emplace(loop, program, std::move(config),
                  Service::Options{command.weather, command.reload_pages});
  fmt::print("{}", service->links());
  std::fflush(stdout);
  loop.run_until([&] { return stop_signals.count() > 0; });

  Lobby& lobby = service->lobby();
  drain(loop, lobby, from_seconds(service->config().drain_seconds.value()), stop_signals);
  const int signals = lobby.station().draining() ? stop_signals.count() : 1;
  // To the store, this is a crash.
  if (!service->stop([&] { return stop_signals.count() > signals; })) std::_Exit(exit_failed);
  return 0;
}

}  // namespace tandem::detail::host
