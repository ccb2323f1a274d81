#pragma once

#include <functional>
#include <string>

#include <tandem/room/room.hpp>

#include "config.hpp"
#include "connection.hpp"
#include "io/roster.hpp"
#include "lobby/room_code.hpp"

namespace tandem::host {

/// Gives a Room its clock and its connections. If the game throws, this room ends and no other.
class HostedRoom {
 public:
  struct Options {
    RoomCode code;
    bool is_public = false;
    Duration empty_time{};  ///< How long it stays open with nobody in it.
    std::function<void(HostedRoom&)> on_closed;
  };

  /// `guest_count` counts the guests of all rooms. Throws what the game throws.
  HostedRoom(EventLoop& loop, const GameConfig& game, Options options, std::size_t& guest_count);
  ~HostedRoom();

  const RoomCode& code() const { return options_.code; }
  bool is_public() const { return options_.is_public; }
  bool empty() const { return guests_.size() == 0; }
  bool full() const { return guests_.size() >= seats_; }
  RoomStats stats() const { return room_.stats(); }

  void admit(Connection& connection);

  /// Tells everyone why.
  void close(std::string_view reason);

 private:
  class Guest;

  template <class Action>
  void run_guarded(const Action& action);
  void release(Guest& guest);
  void end(std::string_view reason);

  std::string_view game_name_;
  Options options_;
  std::size_t& guest_count_;
  Roster<Guest> guests_;
  Room room_;
  std::size_t seats_;
  bool closed_ = false;
  Alarm tick_;
  Alarm abandoned_;
};

}  // namespace tandem::host
