#include "config_keys.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <tandem/schema/detail/nearest.hpp>

#include "io/address.hpp"
#include "io/text.hpp"
#include "web/url.hpp"

namespace tandem::detail::host {
namespace {

using Names = std::vector<std::string_view>;

/// What every game has besides its own options. `seed` is apart, being wider than any field.
struct RoomKeys {
  Int<1, 4096> seats;
  Int<0, 4096> bots;
  Int<1, 128> snapshot_rate;
  Int<1000, 100'000'000> bytes_per_second;
  Real<0, 3600, 1000> hold_seconds;
  Real<1, 3600, 1000> timeout_seconds;
  Real<0, 600, 1000> memory_seconds;
  TANDEM_FIELDS(seats, bots, snapshot_rate, bytes_per_second, hold_seconds, timeout_seconds,
                memory_seconds)
};

/// `RoomLimits`, likewise.
struct LimitKeys {
  Int<1, detail::max_name_bytes> max_name_bytes;
  Int<0, max_message_bytes> max_text_bytes;
  Int<1, max_message_bytes> max_command_bytes;
  Int<1, 100'000> commands_per_second;
  Int<1, 4096> max_waiting_commands;
  Int<1, RoomLimits{}.rows> max_rows;
  TANDEM_FIELDS(max_name_bytes, max_text_bytes, max_command_bytes, commands_per_second,
                max_waiting_commands, max_rows)
};

Names names_in(const detail::Layout& layout) {
  Names names;
  for (const Node& field : layout.root.children) names.push_back(field.name);
  return names;
}

bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

Names keys_of(const GameConfig& game) {
  Names names = names_in(*game.hosted->server->options);
  std::ranges::copy(names_in(layout_of<RoomKeys>()), std::back_inserter(names));
  std::ranges::copy(names_in(layout_of<LimitKeys>()), std::back_inserter(names));
  names.emplace_back("seed");
  names.emplace_back("record");
  names.emplace_back("hosted");
  if (game.identifies()) names.emplace_back("login");
  return names;
}

JsonError unknown_key(const std::string& path, std::string_view key, const Names& keys) {
  return {path, fmt::format("unknown key; the nearest is \"{}\"", nearest_choice(key, keys))};
}

/// Not by a field list, whose complaints quote the value: it may be a secret.
void set_login_keys(LoginConfig& login, const Json& table) {
  if (!table.is_object()) throw JsonError("login", "expected a table");
  const Names keys{"secret", "secret_file", "public_key_file", "issuer", "audience", "guests"};
  const std::array texts{&login.secret, &login.secret_file, &login.public_key_file, &login.issuer,
                         &login.audience};
  for (const auto& [key, value] : table.get_ref<const Json::object_t&>()) {
    const std::string path = "login." + key;
    if (!contains(keys, key)) throw unknown_key(path, key, keys);
    if (key == "guests") {
      if (!value.is_boolean()) throw JsonError(path, "expected true or false");
      login.guests = value.get<bool>();
    } else {
      if (!value.is_string()) throw JsonError(path, "expected a string");
      *texts.at(std::ranges::find(keys, key) - keys.begin()) = value.get<std::string>();
    }
  }
}

void set_room_key(RoomOptions& room, const Settings& settings, const Json& setting) {
  const int rate = room.snapshot_rate > 0 ? room.snapshot_rate : settings.snapshot_rate;
  RoomKeys keys{room.seats,
                room.bots,
                rate,
                room.bytes_per_second,
                to_seconds(room.hold),
                to_seconds(room.timeout),
                to_seconds(room.memory)};
  from_json(layout_of<RoomKeys>(), setting, &keys);
  if (!settings.allows_snapshot_rate(keys.snapshot_rate)) {
    throw JsonError("snapshot_rate",
                    fmt::format("it must divide the game's {} ticks a second", settings.tick_rate));
  }
  room.snapshot_rate = keys.snapshot_rate;
  room.seats = keys.seats;
  room.bots = keys.bots;
  room.bytes_per_second = keys.bytes_per_second;
  room.hold = from_seconds(keys.hold_seconds);
  room.memory = from_seconds(keys.memory_seconds);
  room.timeout = from_seconds(keys.timeout_seconds);
}

void set_limit_key(RoomLimits& limits, const Json& setting) {
  LimitKeys keys{limits.name_bytes,          limits.text_bytes,       limits.command_bytes,
                 limits.commands_per_second, limits.waiting_commands, limits.rows};
  from_json(layout_of<LimitKeys>(), setting, &keys);
  limits = {keys.max_name_bytes,      keys.max_text_bytes,       keys.max_command_bytes,
            keys.commands_per_second, keys.max_waiting_commands, keys.max_rows};
}

void set_game_key(GameConfig& game, const std::string& key, const Json& value) {
  if (const Names keys = keys_of(game); !contains(keys, key)) throw unknown_key(key, key, keys);
  if (key == "login" && game.identifies()) {
    return set_login_keys(game.login ? *game.login : game.login.emplace(), value);
  }
  if (key == "record" || key == "hosted") {
    if (!value.is_boolean()) throw JsonError(key, "expected true or false");
    (key == "record" ? game.record : game.runs_here) = value.get<bool>();
  }
  if (key == "seed") {
    if (!value.is_number_integer() || value.get<std::int64_t>() < 0) {
      throw JsonError(key, "expected a whole number, 0 or more");
    }
    game.seed = value.get<std::uint64_t>();
  }
  // A game may declare one of the engine's keys too, in order to read it.
  const Json setting = Json::object({{key, value}});
  const detail::Layout& own = *game.hosted->server->options;
  if (contains(names_in(layout_of<RoomKeys>()), key))
    set_room_key(game.room, game.hosted->server->game->settings, setting);
  if (contains(names_in(layout_of<LimitKeys>()), key)) set_limit_key(game.room.limits, setting);
  if (const int most = game.hosted->server->seats.most; game.room.seats > most) {
    throw JsonError(key, fmt::format("this game has at most {} seats", most));
  }
  if (contains(names_in(own), key)) from_json(own, setting, game.room.game.data());
}

void check_network_keys(const ServerConfig& server) {
  const auto wrong = [](const std::string& key, std::string_view value, std::string_view expected) {
    return JsonError(key, fmt::format("\"{}\": expected {}", value, expected));
  };
  for (std::size_t i = 0; i < server.proxies.size(); ++i) {
    if (Subnet::parse(server.proxies[i].view())) continue;
    throw wrong(fmt::format("proxies[{}]", i), server.proxies[i].view(),
                "an IP address, or a range such as 10.0.0.0/8");
  }
  for (std::size_t i = 0; i < server.origins.size(); ++i) {
    const std::string_view origin = server.origins[i].view();
    if (origin == "*" || (front_page_url_problem(origin).empty() && parse_url(origin).path.empty()))
      continue;
    throw wrong(fmt::format("origins[{}]", i), origin, "https://HOST[:PORT] without a path, or *");
  }
  const std::string_view prefix = server.path_prefix.view();
  if (!prefix.empty() && (!prefix.starts_with('/') || !is_made_of(prefix, "/-_.~") ||
                          prefix.find("//") != std::string_view::npos)) {
    throw wrong("path_prefix", prefix, "a path such as /games");
  }
  if (const std::string_view url = server.public_url.view();
      !url.empty() && !front_page_url_problem(url).empty()) {
    throw wrong("public_url", url, "http://HOST:PORT or https://HOST, with any path prefix");
  }
  const std::string_view address = server.public_address.view();
  if (!address.empty() && !Address::parse(address) &&
      (!is_made_of(address, "-_.:[]") || !try_url(address))) {
    throw wrong("public_address", address, "HOST or HOST:PORT");
  }
}

void set_server_keys(ServerConfig& server, const Json& table) {
  from_json(layout_of<ServerConfig>(), table, &server);
  check_network_keys(server);
  Names listed;
  for (std::string_view url : server.other_servers) {
    const std::string key = fmt::format("other_servers[{}]", listed.size());
    if (const std::string_view problem = front_page_url_problem(url); !problem.empty()) {
      throw JsonError(key, fmt::format("\"{}\": {}; expected http://HOST:PORT", url, problem));
    }
    if (url.ends_with('/')) url.remove_suffix(1);
    if (contains(listed, url)) throw JsonError(key, fmt::format("\"{}\" is listed twice", url));
    listed.push_back(url);
  }
}

JsonError unknown_table(const Config& config, const std::string& name) {
  if (contains(names_in(layout_of<ServerConfig>()), name)) {
    return {name, fmt::format("belongs under [server], as server.{}", name)};
  }
  Names tables{"server"};
  for (const GameConfig& game : config.games) {
    if (contains(keys_of(game), name)) {
      return {name, fmt::format("belongs under a game's name, as {}.{}", game.hosted->name, name)};
    }
    tables.push_back(game.hosted->name);
  }
  return {name, fmt::format("neither \"server\" nor a game; the nearest is \"{}\"",
                            nearest_choice(name, tables))};
}

void set_table(Config& config, const std::string& name, const Json& table) {
  const auto game = std::ranges::find(config.games, name,
                                      [](const GameConfig& each) { return each.hosted->name; });
  if (name != "server" && game == config.games.end()) throw unknown_table(config, name);
  if (!table.is_object()) throw JsonError(name, fmt::format("expected a table, as in [{}]", name));
  try {
    if (name == "server") return set_server_keys(config.server, table);
    for (const auto& [key, value] : table.get_ref<const Json::object_t&>()) {
      set_game_key(*game, key, value);
    }
  } catch (const JsonError& error) {
    throw JsonError(name + "." + error.path(), error.problem());
  }
}

}  // namespace

bool GameConfig::identifies() const {
  return hosted->server->persistent() || hosted->server->has_portals();
}

Config default_config(const detail::Program& program) {
  Config config{.server = {.name = program.name}};
  for (const HostedGame& game : program.games) {
    config.games.push_back({.hosted = &game,
                            .room = {.seats = game.server->seats.count,
                                     .bots = game.server->seats.bots,
                                     .game = game.server->options->initial}});
    if (!game.settings.empty())
      set_table(config, std::string(game.name), Json::parse(game.settings));
  }
  return config;
}

void set_config_keys(Config& config, const Json& tables) {
  for (const auto& [name, table] : tables.get_ref<const Json::object_t&>()) {
    set_table(config, name, table);
  }
}

}  // namespace tandem::detail::host
