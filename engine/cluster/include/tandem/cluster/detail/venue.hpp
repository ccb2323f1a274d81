#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/core/time.hpp>

namespace tandem::detail {

/// The rooms of one server, as its Station sees them. A game is known by its place in the Station's
/// list.
class Venue {
 public:
  struct Usage {
    struct Game {
      int players = 0;
      int free_seats = 0;  ///< In public rooms, or the world.
    };

    double load = 0;    ///< From 0 to 1: the share that is used of whatever runs out first.
    bool full = false;  ///< It can open no further room.
    std::vector<Game> games;
  };

  enum class Severity : std::uint8_t { info, error };

  Venue() = default;
  Venue(const Venue&) = delete;
  Venue& operator=(const Venue&) = delete;
  virtual ~Venue() = default;

  virtual Time now() const = 0;
  /// `Station::next_update` has changed.
  virtual void wake() = 0;
  virtual void report(Severity severity, std::string_view event, const std::string& text) = 0;

  virtual Usage usage() = 0;
  /// Finds or opens a room that will await this traveller, and gives its code.
  virtual std::optional<std::string> hold_seat(std::size_t game, const std::string& identity) = 0;
  /// Another server has taken that code while this one was out of touch.
  virtual void lose_room(std::size_t game, const std::string& key) = 0;

  /// `Station::disk` has become available. If the world was last on another server, its players are
  /// on their way.
  virtual void gain_world(std::size_t game, bool from_another) = 0;
  /// Runs no more ticks, and tells the clients why, and to come back.
  virtual void stop_world(std::size_t game, std::string_view reason) = 0;
  /// True once the disk has everything.
  virtual bool flush_world(std::size_t game) = 0;
  virtual void close_world(std::size_t game) = 0;
};

}  // namespace tandem::detail
