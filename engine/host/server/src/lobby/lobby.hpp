#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <tandem/link/weather.hpp>
#include <tandem/net/remote.hpp>

#include "config.hpp"
#include "lobby/delayed_connection.hpp"
#include "lobby/hosted_room.hpp"

namespace tandem::host {

struct GameRooms {
  const GameConfig* config = nullptr;
  std::map<std::string, HostedRoom*> by_code;  ///< By `RoomCode::key`.
  std::vector<HostedRoom*> public_rooms;       ///< Oldest first.
  RoomStats closed;                            ///< The counters of rooms that are gone.
  TickTimes tick_times;                        ///< Of all its rooms, ever.

  bool persistent() const { return config->hosted->server->persistent(); }
  /// A persistent game's one room. Null if it is not open, or the game is not persistent.
  HostedRoom* world() const;

  /// Null if none is open with that code.
  HostedRoom* find(const RoomCode& code) const;

  /// Counters cover closed rooms too. `pace` is the slowest room's.
  RoomStats totals() const;
};

/// All the rooms of a server. It seats connections, whatever carries them.
class Lobby {
 public:
  Lobby(EventLoop& loop, const Config& config, const Weather& weather, Hindsight& hindsight);

  /// In the order of `Config::games`.
  std::span<const GameRooms> games() const { return games_; }

  /// A refusal closes the connection with its reason.
  void join(std::size_t game, const RoomRequest& request, Connection& connection);

  /// Clients are told to come back. Worlds only stop, and need `flush` until it says that their
  /// disks have everything.
  void close_all(std::string_view reason);
  bool flush();
  void log_unsaved() const;

  /// A line for each world whose saves or loads are failing.
  std::string store_problems() const;

 private:
  void join_world(GameRooms& game, const RoomRequest& request, Connection& connection);
  bool full() const;
  void admit(HostedRoom* room, Connection& connection);
  bool make_space_for_room();
  HostedRoom* open_room(GameRooms& game, const RoomCode& code, bool is_public);
  void forget_room(GameRooms& game, HostedRoom& room);

  EventLoop& loop_;
  const ServerConfig& limits_;
  Weather weather_;
  Hindsight& hindsight_;
  std::vector<GameRooms> games_;
  std::size_t occupancy_ = 0;  ///< Of all rooms.
  Roster<DelayedConnection> delayed_;
  Roster<HostedRoom> rooms_;
};

}  // namespace tandem::host
