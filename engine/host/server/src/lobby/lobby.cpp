#include "lobby/lobby.hpp"

#include <algorithm>

#include <tandem/link/detail/handshake.hpp>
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
  sum.missing_inputs += room.missing_inputs;
  sum.overflows += room.overflows;
}

/// As a full room does it, so that the client can tell this from other refusals.
void refuse_as_full(Connection& connection, std::string_view reason) {
  detail::BitWriter out;
  detail::Goodbye{.code = static_cast<std::uint8_t>(Ending::full), .text = std::string(reason)}
      .write(out);
  connection.send(out.data());
  connection.close(reason);
}

}  // namespace

RoomStats GameRooms::totals() const {
  RoomStats sum = closed;
  for (const auto& entry : by_code) {
    const RoomStats room = entry.second->stats();
    add_counters(sum, room);
    sum.seats += room.seats;
    sum.humans += room.humans;
    sum.bots += room.bots;
    sum.connections += room.connections;
    sum.backlog_rows += room.backlog_rows;
    sum.pace = std::min(sum.pace, room.pace);
  }
  return sum;
}

Lobby::Lobby(EventLoop& loop, const Config& config, const Weather& weather)
    : loop_(loop), limits_(config.server), weather_(weather), delayed_(loop), rooms_(loop) {
  for (const GameConfig& game : config.games) games_.push_back({.config = &game});
}

void Lobby::join(std::size_t game, std::string_view typed_code, Connection& connection) {
  const auto code = normal_room_code(typed_code);
  if (!code) return connection.close(room_code_rule);
  if (std::cmp_greater_equal(guest_count_, limits_.max_connections.value())) {
    return refuse_as_full(connection, "The server is full.");
  }
  HostedRoom* room = find_room(games_.at(game), *code);
  if (room == nullptr) {
    if (!make_space_for_room()) {
      return refuse_as_full(connection, "The server cannot open another room.");
    }
    room = open_room(games_.at(game), *code);
    if (room == nullptr) return connection.close("The game failed to start.");
  }
  room->admit(weather_.calm() ? connection : delayed_.add(loop_, delayed_, connection, weather_));
}

HostedRoom* Lobby::find_room(const GameRooms& game, const std::string& code) {
  if (code.empty()) {
    const auto found = std::ranges::find(game.public_rooms, false, &HostedRoom::full);
    return found == game.public_rooms.end() ? nullptr : *found;
  }
  const auto found = game.by_code.find(code);
  return found == game.by_code.end() ? nullptr : found->second;
}

bool Lobby::make_space_for_room() {
  if (std::cmp_less(rooms_.size(), limits_.max_rooms.value())) return true;
  const auto rooms = rooms_.members();
  const auto idle = std::ranges::find_if(rooms, &HostedRoom::empty);
  if (idle == rooms.end()) return false;
  (*idle)->close("The room is empty.");
  return true;
}

HostedRoom* Lobby::open_room(GameRooms& game, std::string code) {
  const std::string_view name = game.config->hosted->name;
  const bool is_public = code.empty();
  while (code.empty() || game.by_code.contains(code)) code = random_room_code();
  const HostedRoom::Options options{
      .code = code,
      .is_public = is_public,
      .empty_time = from_seconds(limits_.empty_room_seconds.value()),
      .on_closed = [this, &game](HostedRoom& closed) { forget_room(game, closed); }};

  HostedRoom* room = nullptr;
  try {
    room = &rooms_.add(loop_, *game.config, options, guest_count_);
  } catch (const std::exception& error) {
    log(LogLevel::error, "{} room {} failed to open: {}", name, code, error.what());
    return nullptr;
  } catch (...) {
    log(LogLevel::error, "{} room {} failed to open", name, code);
    return nullptr;
  }
  game.by_code.emplace(code, room);
  if (is_public) game.public_rooms.push_back(room);
  log(LogLevel::info, "{} room {} opened", name, code);
  return room;
}

void Lobby::forget_room(GameRooms& game, HostedRoom& room) {
  log(LogLevel::info, "{} room {} closed", game.config->hosted->name, room.code());
  add_counters(game.closed, room.stats());
  game.by_code.erase(room.code());
  std::erase(game.public_rooms, &room);
  rooms_.retire(room);
}

void Lobby::close_all(std::string_view reason) {
  for (HostedRoom* room : rooms_.members()) room->close(reason);
}

}  // namespace tandem::host
