#pragma once

// Each command returns its exit status, or throws with one line that says what went wrong.

#include <cstdint>
#include <optional>
#include <string>

#include <tandem/host/program.hpp>
#include <tandem/link/weather.hpp>
#include <tandem/net/remote.hpp>

#include "config.hpp"

namespace tandem::detail::host {

struct ServeCommand {
  ConfigSources config;
  std::optional<std::string> host;
  std::optional<std::uint16_t> port;
  std::optional<int> threads;
  std::optional<std::string> data;
  std::optional<std::string> store;
  std::optional<std::string> tls_certificate;
  std::optional<std::string> tls_key;
  Weather weather;
  bool reload_pages = false;
};

struct BotsCommand {
  RemoteOptions server{.url = "http://127.0.0.1:8080"};
  std::optional<bool> datagrams;  ///< By default, only where the address allows nothing else.
  std::string arrivals_file;
  std::size_t game = 0;  ///< Its place in `Program::games`.
  std::string room;
  int rooms = 0;  ///< If positive, how many coded rooms to spread over.
  int count = 1;
  Duration length = 10s;
  bool idle = false;
  bool travel = false;
  bool json = false;
};

struct SimCommand {
  ConfigSources config;
  std::size_t game = 0;
  std::optional<std::uint64_t> seed;
  int clients = 4;
  Duration length = 60s;
  Weather weather;
  bool datagrams = false;
  std::string record;  ///< A file; or empty.
  bool check_determinism = false;
  bool explain = false;
  bool json = false;
};

/// `sim --storm`.
struct StormCommand {
  std::string program;  ///< As it was called.
  ConfigSources config;
  std::optional<std::size_t> game;  ///< Otherwise each seed picks one.
  std::uint64_t first_seed = 1;
  int seeds = 1;
  Duration length = 20s;
  bool json = false;
};

struct ReplayCommand {
  std::string file;
  std::optional<Tick> show;
  bool watch = false;
  bool json = false;
};

struct StoreCommand {
  enum class Action : std::uint8_t { check, export_lines, import_lines };

  Action action = Action::check;
  ConfigSources config;
  std::optional<std::string> data;
  std::optional<std::string> store;
  std::string file;  ///< Empty: standard output or input.
  bool json = false;
};

int run(const detail::Program& program, const ServeCommand& command);
int run(const detail::Program& program, const BotsCommand& command);
int run(const detail::Program& program, const SimCommand& command);
int run(const detail::Program& program, const StormCommand& command);
int run(const detail::Program& program, const ReplayCommand& command);
int run(const detail::Program& program, const StoreCommand& command);

}  // namespace tandem::detail::host
