#include "cli/command_line.hpp"

#include <charconv>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <tandem/schema/detail/nearest.hpp>

#include "failure.hpp"
#include "log.hpp"
#include "store/shared_database.hpp"

namespace tandem::detail::host {
namespace {

constexpr int max_clients = 100'000;
constexpr double max_seconds = 1e7;

/// CLI11's own conversions take "010" as octal and let NaN through a range.
template <class Number, class Store>
CLI::Option* add_number(CLI::App& command, const std::string& name, const std::string& help,
                        Number min, Number max, Store store) {
  const auto parse = [=](const std::string& text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() ||
        !(value >= min && value <= max)) {
      throw UsageError(fmt::format("{}: expected a {}number from {} to {}, not \"{}\"", name,
                                   std::is_integral_v<Number> ? "whole " : "", min, max, text));
    }
    store(value);
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

void add_count(CLI::App& command, const std::string& name, const std::string& help, int& count) {
  add_number(command, name, help, 1, max_clients, [&count](int n) { count = n; });
}

void add_seconds(CLI::App& command, const std::string& help, Duration& length) {
  add_number(command, "--seconds", fmt::format("{} (default {})", help, to_seconds(length)), 0.0,
             max_seconds, [&length](double seconds) { length = from_seconds(seconds); })
      ->type_name("S");
}

void add_transport(CLI::App& command, const std::string& help,
                   const std::function<void(bool datagrams)>& set) {
  const auto check = [set](const std::string& name) {
    if (name != "ws" && name != "udp")
      throw UsageError(fmt::format("--transport: expected ws or udp, not \"{}\"", name));
    set(name == "udp");
  };
  command.add_option_function<std::string>("--transport", check, help)->type_name("ws|udp");
}

void add_weather(CLI::App& command, Weather& weather) {
  const auto add_ms = [&](const std::string& name, const std::string& help, Duration& duration) {
    add_number(command, name, help, 0.0, 10'000.0, [&duration](double ms) {
      duration = from_seconds(ms / 1000);
    })->type_name("MS");
  };
  add_ms("--rtt", "Simulated round trip", weather.rtt);
  add_ms("--jitter", "How much each simulated delay varies, either way", weather.jitter);
  add_number(command, "--loss", "Simulated loss in each direction", 0.0, 100.0,
             [&weather](double percent) { weather.loss_percent = percent; })
      ->type_name("PERCENT");
}

void add_config(CLI::App& command, ConfigSources& sources) {
  command.add_option("--config", sources.file, "Settings, in TOML")->type_name("FILE");
  command
      .add_option("--set", sources.overrides, "One setting, such as GAME.bots=0; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->take_all();
}

void add_data(CLI::App& command, const Program& program, std::optional<std::string>& folder,
              std::optional<std::string>& url) {
  const auto set_folder = [&folder](const std::string& path) {
    if (path.empty()) throw UsageError("--data: expected a folder");
    if (path.find("://") != path.npos)
      throw UsageError("--data: expected a folder; a URL goes with --store");
    folder = path;
  };
  command
      .add_option_function<std::string>("--data", set_folder,
                                        "The folder of persistent worlds (default tandem-data)")
      ->type_name("DIR");
  const auto set_url = [&](const std::string& text) {
    shared_database_at(program, text);
    url = text;
  };
  command
      .add_option_function<std::string>("--store", set_url,
                                        "A postgresql:// database instead, which servers can share")
      ->type_name("URL");
}

void add_json(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the report as one JSON object");
}

void add_log_format(CLI::App& command) {
  const auto choose = [](const std::string& format) {
    if (format == "json") return log_as_json();
    if (format != "text")
      throw UsageError(fmt::format("--log: expected text or json, not \"{}\"", format));
  };
  command.add_option_function<std::string>("--log", choose, "The form of the log (default text)")
      ->type_name("text|json");
}

class Parser {
 public:
  explicit Parser(const detail::Program& program)
      : program_(program),
        app_("A Tandem game server, with bots and a network simulator.",
             std::string(program.name)) {
    for (const HostedGame& game : program.games) games_.push_back(game.name);
    app_.allow_extras();  // They get a better message than CLI11's.
    app_.require_subcommand(0, 1);
    app_.option_defaults()->take_last();
    const std::string version = fmt::format("{} (Tandem {})", program.name, program.version);
    for (CLI::App* command :
         {&app_, &add_serve(), &add_bots(), &add_sim(), &add_replay(), &add_store()}) {
      command->set_version_flag("--version", version, "Print the version and exit");
      if (command != &app_) add_log_format(*command);
    }
  }

  std::optional<Command> parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
    reject_extras(app_);
    if (app_.get_subcommands().empty()) {
      throw UsageError("expected a command: serve, bots, sim, replay or store (--help says more)");
    }
    const CLI::App& command = *app_.get_subcommands().front();
    reject_extras(command);
    if (command.get_name() == "serve") return serve_;
    if (command.get_name() == "replay") {
      if (replay_.file.empty()) throw UsageError("replay: expected the FILE of a recording");
      return replay_;
    }
    if (command.get_name() == "store") return chosen_store_command();
    if (storms_) return chosen_storm(command, argv[0]);
    bots_.game = sim_.game = chosen_game();
    return command.get_name() == "bots" ? Command(bots_) : Command(sim_);
  }

 private:
  CLI::App& add_serve() {
    CLI::App& command = *app_.add_subcommand("serve", "Serve the games and their browser clients");
    command
        .add_option_function<std::string>(
            "--host", [this](const std::string& host) { serve_.host = host; },
            "The address to listen on (default 127.0.0.1)")
        ->type_name("HOST");
    add_number(command, "--port", "The port; 0 picks a free one (default 8080)", 0, 65535,
               [this](int port) { serve_.port = port; });
    command
        .add_option("--tls-certificate", serve_.tls_certificate, "Serve HTTPS with this PEM chain")
        ->type_name("FILE");
    command.add_option("--tls-key", serve_.tls_key, "Its key. SIGHUP reads both again")
        ->type_name("FILE");
    add_data(command, program_, serve_.data, serve_.store);
    add_config(command, serve_.config);
    add_number(command, "--threads", "The most threads that run rooms (default: one a core)", 1,
               most_threads, [this](int count) { serve_.threads = count; });
    add_weather(command, serve_.weather);
    command.add_flag("--reload-pages", serve_.reload_pages,
                     "Open pages reload whenever the server restarts");
    return command;
  }

  CLI::App& add_bots() {
    CLI::App& command = *app_.add_subcommand("bots", "Play on a server with real clients");
    RemoteOptions& server = bots_.server;
    command.add_option("--url", server.url, fmt::format("The server (default {})", server.url))
        ->type_name("URL");
    command.add_option("--pin", server.pin, "Accept only the certificate with this fingerprint")
        ->type_name("SHA256");
    command.add_option("--ca", server.ca_file, "Trust these authorities, not the system's")
        ->type_name("FILE");
    add_game(command);
    command.add_option("--room", bots_.room, "Join this room instead of a public one")
        ->type_name("CODE");
    add_count(command, "--rooms", "Spread over the rooms CODE-1 to CODE-N", bots_.rooms);
    add_count(command, "--count", fmt::format("How many (default {})", bots_.count), bots_.count);
    add_seconds(command, "How long to play once all have joined", bots_.length);
    command.add_flag("--idle", bots_.idle, "Join, and then only wait: no input and no commands");
    command.add_flag("--travel", bots_.travel, "Go through portals, if the game's bot knows how");
    add_transport(command, "udp falls back to ws while it must (default ws)",
                  [this](bool datagrams) { bots_.datagrams = datagrams; });
    command.add_option("--arrivals", bots_.arrivals_file, "Write when each snapshot arrived")
        ->type_name("FILE");
    add_json(command, bots_.json);
    return command;
  }

  CLI::App& add_sim() {
    CLI::App& command = *app_.add_subcommand(
        "sim", "Run a room and its clients on virtual time, and check that they converge");
    add_game(command);
    add_number(command, "--seed", "Decides the whole run (default GAME.seed, or 1)",
               std::uint64_t{0}, UINT64_MAX, [this](std::uint64_t seed) { sim_.seed = seed; });
    add_count(command, "--clients", fmt::format("How many (default {})", sim_.clients),
              sim_.clients);
    add_seconds(command, "Virtual time to play", sim_.length);
    add_config(command, sim_.config);
    add_weather(command, sim_.weather);
    add_transport(command,
                  "With udp, the room reckons with loss even if there is none (default ws)",
                  [this](bool datagrams) { sim_.datagrams = datagrams; });
    command.add_option("--record", sim_.record, "Write a recording of the whole run")
        ->type_name("FILE");
    command.add_flag("--explain", sim_.explain, "Explain and log every miss, not only a sample");
    command.add_flag("--check-determinism", sim_.check_determinism,
                     "Run each tick twice, and name any rule that keeps hidden state");
    CLI::Option* storm = command.add_flag(
        "--storm", storms_, "Draw options, players and faults from the seed (default 20 s)");
    for (const char* drawn : {"--clients", "--rtt", "--jitter", "--loss", "--transport", "--record",
                              "--explain", "--check-determinism"}) {
      storm->excludes(drawn);
    }
    add_number(command, "--seeds", "Storms to run, from --seed on; without --game, over all games",
               1, 100'000'000, [this](int count) { storm_.seeds = count; })
        ->needs(storm);
    add_json(command, sim_.json);
    return command;
  }

  StormCommand chosen_storm(const CLI::App& command, const char* program) {
    storm_.program = program;
    storm_.config = sim_.config;
    storm_.first_seed = sim_.seed.value_or(storm_.first_seed);
    storm_.json = sim_.json;
    if (!game_.empty()) storm_.game = chosen_game();
    if (command.count("--seconds") > 0) storm_.length = sim_.length;
    return storm_;
  }

  CLI::App& add_replay() {
    CLI::App& command = *app_.add_subcommand("replay", "Run a recording again, and verify it");
    command.add_option("file", replay_.file, "The recording")->type_name("FILE");
    add_number(command, "--show", "Print the world at that tick as JSON instead", Tick{0},
               Tick{1} << 40, [this](Tick tick) { replay_.show = tick; })
        ->type_name("TICK");
    command.add_flag("--watch", replay_.watch, "Serve it to a browser on this machine instead");
    add_json(command, replay_.json);
    return command;
  }

  CLI::App& add_store() {
    CLI::App& command = *app_.add_subcommand("store", "Check, export or import persistent worlds");
    command.add_option("action", store_action_, "What to do")->type_name("check|export|import");
    command
        .add_option("file,--file", store_.file,
                    "The JSON Lines to write or read (default: standard output or input)")
        ->type_name("FILE");
    add_data(command, program_, store_.data, store_.store);
    add_config(command, store_.config);
    add_json(command, store_.json);
    return command;
  }

  StoreCommand chosen_store_command() {
    using enum StoreCommand::Action;
    if (store_.data && store_.store) throw UsageError("store: give --data or --store, not both");
    if (store_.file.find("://") != std::string::npos)
      throw UsageError("store: a URL goes with --store");
    if (store_.file == "-") store_.file.clear();
    if (store_action_ == "check") {
      if (!store_.file.empty()) throw UsageError("store check: name the folder with --data");
    } else if (store_action_ == "export") {
      store_.action = export_lines;
      if (store_.json && store_.file.empty()) {
        throw UsageError("store export: --json takes standard output, so name a FILE to export to");
      }
    } else if (store_action_ == "import") {
      store_.action = import_lines;
    } else {
      const std::string given =
          store_action_.empty() ? "" : fmt::format(", not \"{}\"", store_action_);
      throw UsageError("store: expected check, export or import" + given);
    }
    return store_;
  }

  void add_game(CLI::App& command) {
    command.add_option("--game", game_, fmt::format("One of: {}", fmt::join(games_, ", ")))
        ->type_name("NAME");
  }

  std::size_t chosen_game() const {
    if (game_.empty() && games_.size() == 1) return 0;
    const auto found = std::ranges::find(games_, game_);
    if (found != games_.end()) return found - games_.begin();
    const std::string given = game_.empty() ? "" : fmt::format(", not \"{}\"", game_);
    throw UsageError(fmt::format("--game: expected {}{}", fmt::join(games_, " or "), given));
  }

  static void reject_extras(const CLI::App& command) {
    if (command.remaining().empty()) return;
    const std::string extra = command.remaining().front();
    const bool is_option = extra.starts_with('-');
    std::vector<std::string> known;
    if (is_option) {
      for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
    } else {
      for (const CLI::App* sub : command.get_subcommands({})) known.push_back(sub->get_name());
    }
    if (known.empty()) throw UsageError(fmt::format("unexpected argument \"{}\"", extra));

    const std::string word = extra.substr(0, extra.find('='));
    const std::vector<std::string_view> choices(known.begin(), known.end());
    throw UsageError(fmt::format("unknown {} \"{}\"; the nearest is \"{}\"",
                                 is_option ? "option" : "command", word,
                                 nearest_choice(word, choices)));
  }

  const Program& program_;
  CLI::App app_;
  std::vector<std::string_view> games_;
  std::string game_;
  ServeCommand serve_;
  BotsCommand bots_;
  SimCommand sim_;
  bool storms_ = false;
  StormCommand storm_;
  ReplayCommand replay_;
  std::string store_action_;
  StoreCommand store_;
};

}  // namespace

std::optional<Command> parse_command_line(const detail::Program& program, int argc,
                                          const char* const* argv) {
  return Parser(program).parse(argc, argv);
}

}  // namespace tandem::detail::host
