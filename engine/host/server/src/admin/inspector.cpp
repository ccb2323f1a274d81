#include "admin/inspector.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <ranges>

#include <fmt/core.h>

#include "admin/room_json.hpp"
#include "admin/world_json.hpp"
#include "io/text.hpp"
#include "web/query.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::size_t most_rooms_listed = 200;
constexpr std::size_t most_rows_shown = 200;
constexpr std::size_t most_files_listed = 200;
/// It is read on the thread that runs the rooms.
constexpr std::uint64_t largest_file_served = std::uint64_t{32} << 20;
/// A miss is saved once it is this close to being forgotten, so that one file serves for many.
constexpr Duration saving_margin = 8s;

Response json_response(const Json& json) {
  return {.content_type = "application/json", .body = dump(json)};
}

Response not_found(const std::string& why) { return {.status = 404, .body = why + "\n"}; }

Response download(std::string bytes, std::string name) {
  return {.content_type = "application/octet-stream",
          .body = std::move(bytes),
          .download_as = std::move(name)};
}

Response clip_of(const HostedRoom& room, const detail::Label& label) {
  const std::unique_ptr<detail::Clip> clip = room.room().clip();
  if (!clip) return not_found("This room keeps no past: its memory_seconds is 0.");
  return download(std::string(text_of(clip->file(label))),
                  fmt::format("{}-{}-{}.replay", label.game, label.room, clip->last_tick()));
}

/// Null unless its room is open, and still remembers it.
const HostedRoom* room_with(const GameRooms& game, const Hindsight::Miss& miss) {
  const HostedRoom* room = game.find(RoomCode::read(miss.room).value());
  const bool has_it = room != nullptr && room->number() == miss.room_number &&
                      room->room().remembers_from() < miss.explanation.tick;
  return has_it ? room : nullptr;
}

}  // namespace

struct Inspector::Scope {
  const GameRooms& game;
  std::string_view name;
  HostedRoom* room = nullptr;

  bool has(const Hindsight::Miss& miss) const {
    return room == nullptr || room->number() == miss.room_number;
  }
};

Response Inspector::get(std::string_view route, std::string_view query) {
  const auto value = [query](std::string_view key) { return query_value(query, key).value_or(""); };
  const auto number = [&](std::string_view key) {
    return std::strtoull(value(key).c_str(), nullptr, 10);
  };
  if (route == "recording") return stored(value("name"));
  if (route == "recordings") {
    Json files = Json::array();
    const std::vector<Recordings::File> all = hindsight_.recordings().list();
    for (const Recordings::File& file : all | std::views::take(most_files_listed)) {
      files.push_back({{"name", file.name}, {"bytes", file.bytes}});
    }
    return json_response(
        {{"folder", hindsight_.recordings().folder().string()}, {"files", std::move(files)}});
  }

  // By default, the game that has the most players.
  const std::span<const GameRooms> games = lobby_.games();
  const std::string name = value("game");
  const auto game = name.empty()
                        ? std::ranges::max_element(
                              games, {}, [](const GameRooms& each) { return each.totals().humans; })
                        : std::ranges::find(games, name, [](const GameRooms& each) {
                            return each.config->hosted->name;
                          });
  if (game == games.end()) return not_found("This server has no such game.");
  const std::optional<RoomCode> code = RoomCode::read(value("room"));
  const Scope scope{*game, game->config->hosted->name, code ? game->find(*code) : nullptr};

  if (route == "state") return state(scope, number("after"));
  if (route == "replay" && number("miss") != 0) return replay_of_miss(scope, number("miss"));
  if (route != "world" && route != "replay") return not_found("There is no such page.");
  if (scope.room == nullptr) return not_found("No such room is open: give its game and room.");
  if (route == "world") return json_response(json_of(scope.room->room().world(), most_rows_shown));
  return clip_of(*scope.room,
                 {std::string(scope.name), scope.room->code().spelling(), "saved on request"});
}

Response Inspector::state(const Scope& scope, std::uint64_t after) {
  keep_replays(scope);
  Json games = Json::array();
  for (const GameRooms& game : lobby_.games()) {
    const HostedGame& hosted = *game.config->hosted;
    games.push_back({{"name", hosted.name},
                     {"title", hosted.title},
                     {"playable", hosted.has_file("index.html")},
                     {"players", game.totals().humans}});
  }

  std::vector<HostedRoom*> all;
  all.reserve(scope.game.by_code.size());
  for (const auto& [key, room] : scope.game.by_code) all.push_back(room);
  std::ranges::stable_partition(all, [](const HostedRoom* room) { return !room->empty(); });
  Json rooms = Json::array();
  for (const HostedRoom* room : all | std::views::take(most_rooms_listed))
    rooms.push_back(json_of(*room));

  const Time now = clock_now();
  Json misses = Json::array();
  Json lost = Json::array();
  for (const Hindsight::Miss& miss : hindsight_.misses(scope.name)) {
    if (!scope.has(miss)) continue;
    if (miss.recording.empty() && miss.match.empty() && room_with(scope.game, miss) == nullptr)
      lost.push_back(miss.number);
    if (miss.number <= after) continue;
    misses.push_back(
        {{"number", miss.number}, {"room", miss.room}, {"age_s", to_seconds(now - miss.time)}});
    misses.back().update(json_of(miss.explanation));
  }

  Json sanctions = Json::array();
  for (const Sanction& sanction : lobby_.bouncer().sanctions.all())
    sanctions.push_back(sanction.json());

  const Settings& settings = scope.game.config->hosted->server->game->settings;
  const int snapshot_rate = scope.game.config->room.snapshot_rate;
  const std::span<HostedRoom* const> measured =
      scope.room != nullptr ? std::span(&scope.room, 1) : std::span<HostedRoom* const>(all);
  return json_response(
      {{"server", server_.name.view()},
       {"seconds", to_seconds(now - Time{})},
       {"games", std::move(games)},
       {"game", scope.name},
       {"room", scope.room != nullptr ? Json(scope.room->code().spelling()) : Json()},
       {"tick_rate", settings.tick_rate},
       {"snapshot_rate",
        settings.allows_snapshot_rate(snapshot_rate) ? snapshot_rate : settings.snapshot_rate},
       {"room_count", all.size()},
       {"rooms", std::move(rooms)},
       {"sanctions", std::move(sanctions)},
       {"totals", json_of(scope.room != nullptr ? scope.room->stats() : scope.game.totals())},
       {"tick_ms", tick_times_of(measured)},
       {"traffic", measure_traffic_of(measured)},
       {"misses", std::move(misses)},
       {"misses_without_replay", std::move(lost)}});
}

void Inspector::keep_replays(const Scope& scope) {
  for (const Hindsight::Miss& miss : hindsight_.misses(scope.name)) {
    const HostedRoom* room =
        scope.has(miss) && miss.recording.empty() ? room_with(scope.game, miss) : nullptr;
    if (room == nullptr) continue;
    const bool fading = clock_now() - miss.time > scope.game.config->room.memory - saving_margin;
    // One at a time, as each copies a world.
    if (fading || (room->empty() && !room->is_world()))
      return hindsight_.save_clip(miss, room->room());
  }
}

Response Inspector::replay_of_miss(const Scope& scope, std::uint64_t number) {
  const auto& misses = hindsight_.misses(scope.name);
  const auto miss = std::ranges::find(misses, number, &Hindsight::Miss::number);
  if (miss == misses.end()) return not_found("The server no longer has that miss.");
  if (const HostedRoom* room = room_with(scope.game, *miss)) return clip_of(*room, miss->label());
  if (!miss->recording.empty()) return stored(miss->recording);
  if (!miss->match.empty()) return stored(miss->match);
  return not_found(
      fmt::format("Its room has forgotten that time. {}.record = true keeps all.", scope.name));
}

Response Inspector::stored(const std::string& name) {
  const std::vector<Recordings::File> files = hindsight_.recordings().list();
  const auto file = std::ranges::find(files, name, &Recordings::File::name);
  if (file == files.end() || !is_made_of(name, "-_."))
    return not_found("There is no such recording, or not any more.");
  const std::filesystem::path path = hindsight_.recordings().folder() / name;
  if (file->bytes > largest_file_served) {
    return {.status = 403,
            .body = fmt::format("It is over 32 MiB. Copy {} from the server.\n", path.string())};
  }
  std::string bytes(file->bytes, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), std::ssize(bytes))) return not_found("The server cannot read it.");
  return download(std::move(bytes), name);
}

}  // namespace tandem::detail::host
