#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <tandem/link/weather.hpp>

#include "config.hpp"
#include "lobby/bouncer.hpp"
#include "lobby/busy_share.hpp"
#include "lobby/delayed_connection.hpp"
#include "lobby/hosted_room.hpp"

namespace tandem::detail::host {

struct GameRooms {
  const GameConfig* config = nullptr;
  std::map<std::string, HostedRoom*> by_code;  ///< By `RoomCode::key`.
  std::vector<HostedRoom*> public_rooms;       ///< Oldest first.
  RoomStats closed;                            ///< The counters of rooms that are gone.
  std::uint64_t failures = 0;                  ///< Rooms that an exception has ended.
  TickTimes tick_times;                        ///< Of all its rooms, ever.
  TickTimes ticks_done;                        ///< The same, from when each was due to its end.
  std::vector<std::string> other_servers;      ///< As its clients were last told.

  bool persistent() const { return config->hosted->server->persistent(); }
  /// A persistent game's one room. Null if it is not open, or the game is not persistent.
  HostedRoom* world() const;

  /// Null if none is open with that code.
  HostedRoom* find(const RoomCode& code) const;
  /// What it takes to enter a private room: no other game's is the same.
  std::string secret_for(const RoomCode& code) const;
  HostedRoom* public_room_with_a_seat() const;

  /// Counters cover closed rooms too. `pace` is the slowest room's.
  RoomStats totals() const;
};

/// All the rooms of a server, and its Station.
class Lobby final : Venue {
 public:
  /// What others know the server by. Without a mailbox it is on its own.
  struct Network {
    std::string url;
    std::string mailbox;
  };

  Lobby(EventLoop& loop, const Config& config, const Weather& weather, Hindsight& hindsight,
        detail::Database& database, const Network& network = {});

  /// In the order of `Config::games`.
  std::span<const GameRooms> games() const { return games_; }
  Station& station() { return station_; }
  const Station& station() const { return station_; }
  Bouncer& bouncer() { return bouncer_; }
  const Bouncer& bouncer() const { return bouncer_; }
  bool in_network() const { return in_network_; }

  /// A persistent game's. It is always the same, so that links outlast a restart.
  static RoomCode world_code();

  // These take the connection, whatever carries it, or close it with the reason.
  void admit(HostedRoom& room, Connection& connection);
  /// The station must have the world.
  void admit_to_world(std::size_t game, Connection& connection);
  /// Without a code, it gets a fresh one.
  void admit_to_new_room(std::size_t game, const std::optional<RoomCode>& code, bool is_public,
                         Connection& connection);
  /// It takes no more players.
  bool full() const;

  /// Takes no new rooms, hands worlds over, and ends each match as soon as that cuts nothing short.
  void drain();
  bool drained() const;
  /// Clients are told to come back. Worlds are saved by the time that the station has stopped.
  void close_all(std::string_view reason);
  void log_unsaved() const;

  /// A line for each thing that is failing.
  std::string problems() const;

 private:
  Time now() const override { return clock_now(); }
  void wake() override { station_alarm_.set(station_.next_update()); }
  void report(Severity severity, std::string_view event, const std::string& text) override;
  Usage usage() override;
  std::optional<std::string> hold_seat(std::size_t game, const std::string& identity) override;
  void lose_room(std::size_t game, const std::string& key) override;
  void gain_world(std::size_t game, bool from_another) override;
  void stop_world(std::size_t game, std::string_view reason) override;
  bool flush_world(std::size_t game) override;
  void close_world(std::size_t game) override;

  std::size_t matches() const;
  bool make_space_for_room();
  /// These are null if the game fails to start.
  HostedRoom* world_of(std::size_t game);
  HostedRoom* open_room(std::size_t index, const std::optional<RoomCode>& chosen, bool is_public,
                        Quotas::Pass pass = {});
  void forget_room(HostedRoom& room);
  void look_after_network();

  EventLoop& loop_;
  const ServerConfig& limits_;
  Weather weather_;
  Hindsight& hindsight_;
  bool in_network_;
  std::vector<GameRooms> games_;
  std::size_t occupancy_ = 0;  ///< Of all rooms.
  BusyShare busy_;
  Foreman foreman_;
  Bouncer bouncer_;
  Station station_;
  Alarm station_alarm_;
  Alarm next_look_;
  Roster<DelayedConnection> delayed_;
  Roster<HostedRoom> rooms_;
};

}  // namespace tandem::detail::host
