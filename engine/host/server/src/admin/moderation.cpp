#include "admin/moderation.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "io/process.hpp"
#include "web/query.hpp"

namespace tandem::detail::host {
namespace {

constexpr int most_hours = 1'000'000;

Response answer(unsigned status, std::string_view text) {
  return {.status = status, .body = std::string(text) + '\n'};
}

std::optional<int> whole_number(const std::string& text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

/// A guest gets a new identity for the asking, so their ban takes in their address. Nothing else
/// does where there is an identity, as others may share it.
Sanction sanction_for(bool bans, const PlayerStats& player, std::string_view name, int hours) {
  using Clock = std::chrono::system_clock;
  const bool by_origin = player.identity.empty() || (bans && player.identity.starts_with("guest:"));
  return {.id = fmt::format("{:016x}", system_random()),
          .bans = bans,
          .origin = by_origin ? player.origin : "",
          .identity = player.identity,
          .name = std::string(name),
          .until = hours == 0 ? 0 : Clock::to_time_t(Clock::now() + std::chrono::hours(hours))};
}

Response act_on_player(Lobby& lobby, std::string_view action, std::string_view query) {
  const auto value = [query](std::string_view key) { return query_value(query, key).value_or(""); };
  const auto game = std::ranges::find(lobby.games(), value("game"), [](const GameRooms& each) {
    return each.config->hosted->name;
  });
  const std::optional<RoomCode> code = RoomCode::read(value("room"));
  HostedRoom* room = game != lobby.games().end() && code ? game->find(*code) : nullptr;
  if (room == nullptr) return answer(404, "No such room is open: give its game and room.");

  const std::vector<PlayerStats> players = room->room().players();
  const auto player =
      std::ranges::find(players, whole_number(value("player")).value_or(0),
                        [](const PlayerStats& each) { return int{each.player.number}; });
  const detail::Seat* seat =
      player != players.end() ? room->room().world().seat(player->player) : nullptr;
  // Numbers are reused, and the operator may have been looking at an old list.
  if (seat == nullptr ||
      query_value(query, "name").value_or(std::string(seat->name.view())) != seat->name.view()) {
    return answer(404, "That player is no longer in the room.");
  }
  const std::optional<int> hours = whole_number(query_value(query, "hours").value_or("0"));
  if (!hours || *hours < 0 || *hours > most_hours) {
    return answer(400, "Expected hours from 1 to 1000000, or 0 for good.");
  }

  const std::string name(seat->name.view());
  if (action == "kick") {
    room->dismiss(player->player, "An operator has removed you from the room.");
  } else {
    lobby.bouncer().sanctions.add(sanction_for(action == "ban", *player, name, *hours));
  }
  log(LogLevel::info,
      {{"event", action},
       {"game", game->config->hosted->name},
       {"room", code->spelling()},
       {"name", name},
       {"address", player->origin}},
      "an operator's {} of {}, from {}", action, name, player->origin);
  return answer(200, "Done.");
}

Response lift(Sanctions& sanctions, const std::string& id) {
  const auto found = std::ranges::find(sanctions.all(), id, &Sanction::id);
  if (found == sanctions.all().end()) return answer(404, "There is no such ban or mute.");
  const std::string name = found->name;
  sanctions.lift(id);
  log(LogLevel::info, {{"event", "lift"}, {"name", name}}, "an operator has pardoned {}", name);
  return answer(200, "Done.");
}

}  // namespace

std::optional<Response> moderate(Lobby& lobby, std::string_view route, std::string_view query) {
  try {
    if (route == "kick" || route == "ban" || route == "mute")
      return act_on_player(lobby, route, query);
    if (route == "lift")
      return lift(lobby.bouncer().sanctions, query_value(query, "id").value_or(""));
  } catch (const std::exception& error) {
    return answer(503, error.what());
  }
  return std::nullopt;
}

}  // namespace tandem::detail::host
