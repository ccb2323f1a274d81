#include "lobby/lobby.hpp"

#include <algorithm>

#include <tandem/core/utf8.hpp>
#include <tandem/room/protocol.hpp>

#include "lobby/room_code.hpp"
#include "log.hpp"

namespace tandem::host {
namespace {

void add_counters(RoomStats& sum, const RoomStats& room) {
  sum.ticks += room.ticks;
  sum.snapshots += room.snapshots;
  sum.skipped_snapshots += room.skipped_snapshots;
  sum.visible_rows += room.visible_rows;
  sum.bytes_sent += room.bytes_sent;
  sum.bytes_received += room.bytes_received;
  sum.drops += room.drops;
  sum.missing_inputs += room.missing_inputs;
  sum.misses += room.misses;
  sum.overflows += room.overflows;
}

void refuse_code(Connection& connection, const std::optional<RoomCode>& code) {
  if (!code) return refuse(connection, Ending::no_such_room, RoomCode::rule);
  refuse(connection, Ending::no_such_room,
         fmt::format("No room has the code {}. It may be mistyped, or the room has closed.",
                     code->spelling()));
}

HostedRoom* public_room_with_a_seat(const GameRooms& game) {
  const auto found = std::ranges::find(game.public_rooms, false, &HostedRoom::full);
  return found == game.public_rooms.end() ? nullptr : *found;
}

RoomCode unused_code(const GameRooms& game) {
  RoomCode code = RoomCode::random();
  while (game.find(code) != nullptr) code = RoomCode::random();
  return code;
}

}  // namespace

HostedRoom* GameRooms::find(const RoomCode& code) const {
  const auto found = by_code.find(code.key());
  return found == by_code.end() ? nullptr : found->second;
}

HostedRoom* GameRooms::world() const {
  return persistent() && !public_rooms.empty() ? public_rooms.front() : nullptr;
}

RoomStats GameRooms::totals() const {
  RoomStats sum = closed;
  for (const auto& entry : by_code) {
    const RoomStats room = entry.second->stats();
    add_counters(sum, room);
    sum.seats += room.seats;
    sum.humans += room.humans;
    sum.bots += room.bots;
    sum.away += room.away;
    sum.backlog_rows += room.backlog_rows;
    sum.pace = std::min(sum.pace, room.pace);
  }
  return sum;
}

Lobby::Lobby(EventLoop& loop, const Config& config, const Weather& weather, Hindsight& hindsight)
    : loop_(loop),
      limits_(config.server),
      weather_(weather),
      hindsight_(hindsight),
      delayed_(loop),
      rooms_(loop) {
  for (const GameConfig& game : config.games) games_.push_back({.config = &game});
}

void Lobby::join(std::size_t game, const RoomRequest& request, Connection& connection) {
  using Way = RoomRequest::Way;
  GameRooms& rooms = games_.at(game);
  if (rooms.persistent()) return join_world(rooms, request, connection);
  const bool is_public = request.way == Way::any_public || request.way == Way::back;
  HostedRoom* room = nullptr;
  std::optional<RoomCode> code;
  if (request.way != Way::any_public && request.way != Way::create) {
    code = RoomCode::read(request.code);
    if (!code) return refuse_code(connection, code);
    room = rooms.find(*code);
    if (room == nullptr && request.way == Way::join) return refuse_code(connection, code);
  }
  // In a room that was asked for by its code, the caller may have a seat already.
  if (room == nullptr && full()) return refuse(connection, Ending::full, "The server is full.");
  if (room == nullptr && is_public) room = public_room_with_a_seat(rooms);
  if (room == nullptr) {
    if (!make_space_for_room()) {
      return refuse(connection, Ending::full, "The server cannot open another room.");
    }
    room = open_room(rooms, code && !is_public ? *code : unused_code(rooms), is_public);
  }
  admit(room, connection);
}

void Lobby::join_world(GameRooms& game, const RoomRequest& request, Connection& connection) {
  // Always the same, so that links outlast a restart.
  const RoomCode code = RoomCode::read("WORLD").value();
  if (request.way == RoomRequest::Way::join) {
    const std::optional<RoomCode> asked = RoomCode::read(request.code);
    if (!asked || asked->key() != code.key()) return refuse_code(connection, asked);
  }
  if (game.config->room.disk == nullptr) {
    return refuse(connection, Ending::refused,
                  "This world is closed: the server cannot use the folder for its saves.");
  }
  // Only the room can say that it is full: the caller may be taking over their own seat.
  admit(game.world() != nullptr ? game.world() : open_room(game, code, true), connection);
}

bool Lobby::full() const {
  return std::cmp_greater_equal(occupancy_, limits_.max_connections.value());
}

void Lobby::admit(HostedRoom* room, Connection& connection) {
  if (room == nullptr) return refuse(connection, Ending::dismissed, "The game failed to start.");
  room->admit(weather_.calm() ? connection : delayed_.add(loop_, delayed_, connection, weather_),
              full() ? Admit::seated_only : Admit::anyone);
}

bool Lobby::make_space_for_room() {
  const auto worlds =
      std::ranges::count_if(games_, [](const GameRooms& game) { return game.world() != nullptr; });
  if (std::cmp_less(rooms_.size() - worlds, limits_.max_rooms.value())) return true;
  const auto rooms = rooms_.members();
  const auto idle = std::ranges::find_if(
      rooms, [](const HostedRoom* room) { return room->empty() && !room->is_world(); });
  if (idle == rooms.end()) return false;
  (*idle)->close("The room is empty.");
  return true;
}

HostedRoom* Lobby::open_room(GameRooms& game, const RoomCode& code, bool is_public) {
  const std::string_view name = game.config->hosted->name;
  const auto grace = is_public ? limits_.empty_room_seconds : limits_.empty_private_room_seconds;
  const HostedRoom::Options options{
      .code = code,
      .is_public = is_public,
      .is_world = game.persistent(),
      .empty_time = from_seconds(grace.value()),
      .tick_times = &game.tick_times,
      .hindsight = &hindsight_,
      .on_closed = [this, &game](HostedRoom& closed) { forget_room(game, closed); }};

  HostedRoom* room = nullptr;
  try {
    room = &rooms_.add(loop_, *game.config, options, occupancy_);
  } catch (const std::exception& error) {
    log(LogLevel::error, {{"event", "room_failed"}, {"game", name}, {"room", code.spelling()}},
        "{} room {} failed to open: {}", name, code.spelling(), error.what());
    return nullptr;
  } catch (...) {
    log(LogLevel::error, {{"event", "room_failed"}, {"game", name}, {"room", code.spelling()}},
        "{} room {} failed to open", name, code.spelling());
    return nullptr;
  }
  game.by_code.emplace(code.key(), room);
  if (is_public) game.public_rooms.push_back(room);
  room->log(LogLevel::info, "room_opened", " opened");
  return room;
}

void Lobby::forget_room(GameRooms& game, HostedRoom& room) {
  room.log(LogLevel::info, "room_closed", " closed");
  add_counters(game.closed, room.stats());
  game.by_code.erase(room.code().key());
  std::erase(game.public_rooms, &room);
  rooms_.retire(room);
}

void Lobby::close_all(std::string_view reason) {
  for (HostedRoom* room : rooms_.members()) {
    room->stop(reason);
    if (!room->is_world()) room->close(reason);
  }
}

bool Lobby::flush() {
  bool saved = true;
  for (HostedRoom* world : rooms_.members()) saved = world->flush() && saved;
  return saved;
}

void Lobby::log_unsaved() const {
  for (const HostedRoom* world : rooms_.members()) world->log_unsaved();
}

std::string Lobby::store_problems() const {
  constexpr std::size_t max_line_bytes = 1000;
  std::string lines;
  for (const GameRooms& game : games_) {
    const std::string problem = game.world() != nullptr ? game.world()->store_problem() : "";
    if (problem.empty()) continue;
    lines += fmt::format("{}: {}\n", game.config->hosted->name,
                         detail::clean_name(problem, max_line_bytes));
  }
  return lines;
}

}  // namespace tandem::host
