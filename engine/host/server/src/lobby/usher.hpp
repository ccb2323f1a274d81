#pragma once

#include <cstddef>

#include <tandem/net/remote.hpp>

#include "lobby/lobby.hpp"

namespace tandem::detail::host {

/// Takes a connection to the room that it asks for: here, or by telling it of another server. It
/// keeps the connection waiting while nobody can say where that is.
class Usher {
 public:
  /// Just under the time that a client gives its first connection.
  static constexpr Duration patience = 9s;

  Usher(EventLoop& loop, Lobby& lobby);
  ~Usher();

  /// A refusal closes the connection with its reason.
  void join(std::size_t game, const RoomRequest& request, Connection& connection);
  /// Those that wait are told to come back.
  void close_all(std::string_view reason);

 private:
  class Guest;

  EventLoop& loop_;
  Lobby& lobby_;
  Roster<Guest> guests_;
};

}  // namespace tandem::detail::host
