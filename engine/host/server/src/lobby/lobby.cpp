#include "lobby/lobby.hpp"

#include <algorithm>

#include <tandem/core/utf8.hpp>
#include <tandem/room/protocol.hpp>

#include "io/process.hpp"
#include "lobby/room_code.hpp"
#include "log.hpp"
#include "referral.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration look_interval = 250ms;
constexpr std::string_view failed_text = "The game failed to start.";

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
  sum.arrivals += room.arrivals;
  sum.departures += room.departures;
  sum.turned_back += room.turned_back;
  sum.overflows += room.overflows;
  std::ranges::transform(sum.endings, room.endings, sum.endings.begin(), std::plus{});
}

StationOptions station_options(const Config& config, const Lobby::Network& network) {
  StationOptions options{.shared = !network.mailbox.empty(),
                         .url = network.url,
                         .mailbox = network.mailbox.empty() ? "alone" : network.mailbox,
                         .secret = {system_random(), system_random()}};
  for (const GameConfig& game : config.games) {
    options.games.push_back({std::string(game.hosted->name), std::string(game.hosted->title),
                             game.hosted->server, game.runs_here,
                             !game.login || game.login->guests});
  }
  return options;
}

/// Its clients come back, and find their way to another.
void adjourn(HostedRoom& room, std::string_view reason) {
  room.stop(reason);
  room.close(reason);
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

std::string GameRooms::secret_for(const RoomCode& code) const {
  return fmt::format("{}/{}", config->hosted->name, code.key());
}

HostedRoom* GameRooms::public_room_with_a_seat() const {
  const auto found = std::ranges::find(public_rooms, false, &HostedRoom::full);
  return found == public_rooms.end() ? nullptr : *found;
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

Lobby::Lobby(EventLoop& loop, const Config& config, const Weather& weather, Hindsight& hindsight,
             detail::Database& database, const Network& network)
    : loop_(loop),
      limits_(config.server),
      weather_(weather),
      hindsight_(hindsight),
      in_network_(!network.mailbox.empty()),
      foreman_(loop, limits_.threads > 0 ? limits_.threads.value() : usable_cores()),
      bouncer_(loop, config.server, in_network_ ? &database : nullptr,
               [this] {
                 for (HostedRoom* room : rooms_.members()) room->review_players();
               }),
      station_(station_options(config, network), database, *this),
      station_alarm_(loop,
                     [this] {
                       station_.update();
                       wake();
                     }),
      next_look_(loop, [this] { look_after_network(); }),
      delayed_(loop),
      rooms_(loop) {
  for (const GameConfig& game : config.games) games_.push_back({.config = &game});
  wake();
  if (in_network_) next_look_.set(clock_now());
}

RoomCode Lobby::world_code() { return RoomCode::read("WORLD").value(); }

bool Lobby::full() const {
  return std::cmp_greater_equal(occupancy_, limits_.max_connections.value());
}

void Lobby::admit(HostedRoom& room, Connection& connection) {
  bouncer_.quotas.note_right(connection.origin(), games_[room.game()].secret_for(room.code()),
                             clock_now());
  if (full()) bouncer_.quotas.count(Limit::connections);
  const std::vector<std::string>& others = games_[room.game()].other_servers;
  if (!others.empty()) connection.send_text(Referral{.servers = others}.text());
  room.admit(is_calm(weather_) ? connection : delayed_.add(loop_, delayed_, connection, weather_),
             full() ? Admit::seated_only : Admit::anyone);
}

void Lobby::admit_to_world(std::size_t game, Connection& connection) {
  // Only the room can say that it is full: the caller may be taking over their own seat.
  HostedRoom* world = world_of(game);
  world != nullptr ? admit(*world, connection) : refuse(connection, Ending::dismissed, failed_text);
}

void Lobby::admit_to_new_room(std::size_t game, const std::optional<RoomCode>& code, bool is_public,
                              Connection& connection) {
  Quotas& quotas = bouncer_.quotas;
  if (full()) {
    quotas.count(Limit::connections);
    return refuse(connection, Ending::full, "The server is full.");
  }
  // A public room is nobody's, and opens only when the others are full.
  Quotas::Pass pass = quotas.open_room(is_public ? "" : connection.origin(), clock_now());
  if (!pass)
    return refuse(connection, Ending::full, "Too many rooms have been opened from your address.");
  if (!make_space_for_room()) {
    quotas.count(Limit::rooms);
    return refuse(connection, Ending::full, "The server cannot open another room.");
  }
  HostedRoom* room = open_room(game, code, is_public, std::move(pass));
  room != nullptr ? admit(*room, connection) : refuse(connection, Ending::dismissed, failed_text);
}

std::size_t Lobby::matches() const {
  const auto worlds =
      std::ranges::count_if(games_, [](const GameRooms& game) { return game.world() != nullptr; });
  return rooms_.size() - worlds;
}

bool Lobby::make_space_for_room() {
  if (std::cmp_less(matches(), limits_.max_rooms.value())) return true;
  const auto rooms = rooms_.members();
  const auto idle = std::ranges::find_if(
      rooms, [](const HostedRoom* room) { return room->empty() && !room->is_world(); });
  if (idle == rooms.end()) return false;
  (*idle)->close("The room is empty.");
  return true;
}

HostedRoom* Lobby::world_of(std::size_t game) {
  HostedRoom* world = games_[game].world();
  return world != nullptr ? world : open_room(game, world_code(), true);
}

HostedRoom* Lobby::open_room(std::size_t index, const std::optional<RoomCode>& chosen,
                             bool is_public, Quotas::Pass pass) {
  GameRooms& game = games_[index];
  const RoomCode code = chosen ? *chosen : unused_code(game);
  const std::string_view name = game.config->hosted->name;
  const auto grace = is_public ? limits_.empty_room_seconds : limits_.empty_private_room_seconds;
  const HostedRoom::Options options{
      .code = code,
      .is_public = is_public,
      .is_world = game.persistent(),
      .empty_time = from_seconds(grace.value()),
      .tick_times = &game.tick_times,
      .ticks_done = &game.ticks_done,
      .foreman = &foreman_,
      .hindsight = &hindsight_,
      .station = &station_,
      .warden = &bouncer_,
      .pass = std::move(pass),
      .game = index,
      .on_closed = [this](HostedRoom& closed) { forget_room(closed); }};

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
  if (!room->is_world()) station_.add_room(index, code.key());
  room->log(LogLevel::info, "room_opened", " opened");
  return room;
}

void Lobby::forget_room(HostedRoom& room) {
  GameRooms& game = games_[room.game()];
  room.log(LogLevel::info, "room_closed", " closed");
  add_counters(game.closed, room.stats());
  game.failures += room.failed() ? 1 : 0;
  game.by_code.erase(room.code().key());
  std::erase(game.public_rooms, &room);
  rooms_.retire(room);
  room.is_world() ? station_.abandon_world(room.game())
                  : station_.remove_room(room.game(), room.code().key());
}

void Lobby::report(Severity severity, std::string_view event, const std::string& text) {
  log(severity == Severity::error ? LogLevel::error : LogLevel::info, {{"event", event}}, "{}",
      text);
}

Lobby::Usage Lobby::usage() {
  const auto share = [](std::size_t used, int limit) { return static_cast<double>(used) / limit; };
  const double taken =
      std::max(share(occupancy_, limits_.max_connections), share(matches(), limits_.max_rooms));
  Usage usage{.load = std::min(std::max(taken, busy_.read()), 1.0), .full = taken >= 1};
  for (const GameRooms& game : games_) {
    int free_seats = game.persistent() && game.world() == nullptr ? game.config->room.seats : 0;
    for (const HostedRoom* room : game.public_rooms)
      free_seats += static_cast<int>(room->free_seats());
    int players = 0;
    for (const auto& [key, room] : game.by_code) players += room->stats().humans;
    usage.games.push_back({players, full() ? 0 : free_seats});
  }
  return usage;
}

std::optional<std::string> Lobby::hold_seat(std::size_t game, const std::string& identity) {
  if (full()) return std::nullopt;
  const bool persistent = games_[game].persistent();
  HostedRoom* room = persistent ? world_of(game) : games_[game].public_room_with_a_seat();
  if (room == nullptr && !persistent && make_space_for_room()) room = open_room(game, {}, true);
  if (room == nullptr || !room->await(identity)) return std::nullopt;
  return room->code().spelling();
}

void Lobby::lose_room(std::size_t game, const std::string& key) {
  const auto room = games_[game].by_code.find(key);
  if (room != games_[game].by_code.end())
    adjourn(*room->second, "The room is now on another server.");
}

void Lobby::gain_world(std::size_t game, bool from_another) {
  if (from_another) world_of(game);
}

void Lobby::stop_world(std::size_t game, std::string_view reason) {
  if (HostedRoom* world = games_[game].world()) world->stop(reason);
}

bool Lobby::flush_world(std::size_t game) {
  HostedRoom* world = games_[game].world();
  return world == nullptr || world->flush();
}

void Lobby::close_world(std::size_t game) {
  HostedRoom* world = games_[game].world();
  if (world == nullptr) return;
  world->log_unsaved();
  world->close("The world has closed.");
}

void Lobby::look_after_network() {
  for (std::size_t index = 0; index < games_.size(); ++index) {
    GameRooms& game = games_[index];
    // After an outage the others seem silent for a moment, and an empty list helps nobody.
    std::vector<std::string> others = station_.other_servers(index);
    if (others.empty() || others == game.other_servers) continue;
    game.other_servers = std::move(others);
    const std::string text = Referral{.servers = game.other_servers}.text();
    for (const auto& [key, room] : game.by_code) room->send_text(text);
  }
  for (HostedRoom* room : station_.draining() ? rooms_.members() : std::vector<HostedRoom*>{}) {
    if (room->is_world() || (!room->empty() && !room->between_matches())) continue;
    adjourn(*room, "The room is moving to another server.");
  }
  next_look_.set(clock_now() + look_interval);
}

void Lobby::drain() { station_.drain(); }
bool Lobby::drained() const { return matches() == 0; }

void Lobby::close_all(std::string_view reason) {
  for (HostedRoom* room : rooms_.members()) {
    if (!room->is_world()) adjourn(*room, reason);
  }
  station_.stop();
}

void Lobby::log_unsaved() const {
  for (const HostedRoom* world : rooms_.members()) world->log_unsaved();
}

std::string Lobby::problems() const {
  constexpr std::size_t max_line_bytes = 1000;
  std::string lines;
  for (const std::string& problem : station_.problems()) {
    lines += clean_name(problem, max_line_bytes) + '\n';
  }
  for (const GameRooms& game : games_) {
    const std::string problem = game.world() != nullptr ? game.world()->store_problem() : "";
    if (problem.empty()) continue;
    lines +=
        fmt::format("{}: {}\n", game.config->hosted->name, clean_name(problem, max_line_bytes));
  }
  return lines;
}

}  // namespace tandem::detail::host
