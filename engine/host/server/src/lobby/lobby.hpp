#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <tandem/rig/weather.hpp>

#include "config.hpp"
#include "lobby/delayed_connection.hpp"
#include "lobby/hosted_room.hpp"

namespace tandem::host {

struct GameRooms {
  const GameConfig* config = nullptr;
  std::map<std::string, HostedRoom*> by_code;
  std::vector<HostedRoom*> public_rooms;  ///< Oldest first.
  RoomStats closed;                       ///< The counters of rooms that are gone.

  /// Counters cover closed rooms too. `pace` is the slowest room's.
  RoomStats totals() const;
};

/// All the rooms of a server. It seats connections, whatever carries them.
class Lobby {
 public:
  Lobby(EventLoop& loop, const Config& config, const Weather& weather);

  /// In the order of `Config::games`.
  std::span<const GameRooms> games() const { return games_; }

  /// Puts the connection in the room with that code, or with no code in a public room that has a
  /// free seat. Opens the room if need be. A refusal closes the connection with its reason.
  void join(std::size_t game, std::string_view typed_code, Connection& connection);

  void close_all(std::string_view reason);

 private:
  static HostedRoom* find_room(const GameRooms& game, const std::string& code);
  bool make_space_for_room();
  HostedRoom* open_room(GameRooms& game, std::string code);
  void forget_room(GameRooms& game, HostedRoom& room);

  EventLoop& loop_;
  const ServerConfig& limits_;
  Weather weather_;
  std::vector<GameRooms> games_;
  std::size_t guest_count_ = 0;
  Roster<DelayedConnection> delayed_;
  Roster<HostedRoom> rooms_;
};

}  // namespace tandem::host
