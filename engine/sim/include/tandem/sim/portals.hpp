#pragma once

#include <string_view>

#include <tandem/schema/fields.hpp>

// What a game's server rules see of portals. A game that handles any of these messages can send
// players to other games, and receive them. See docs/portals.md.
namespace tandem {

/// A game, by the name that it is served under.
using Destination = Text<32>;

/// What keeps a player from going to a place.
TANDEM_ENUM(Barrier, none,
            unknown,       // No server has such a game, or it has no portals.
            full,          // It has no seat, or the player can carry no more.
            down,          // Its servers do not answer.
            incompatible,  // Its servers have another form of the same cargo.
            closed,        // The database is away.
            no_guests)     // It needs a login.

/// A sentence for the player.
constexpr std::string_view reason_for(Barrier barrier) {
  switch (barrier) {
    case Barrier::none: break;
    case Barrier::unknown: return "This portal leads nowhere.";
    case Barrier::full: return "It is full on the other side.";
    case Barrier::down: return "The other side does not answer.";
    case Barrier::incompatible: return "The other side runs another version.";
    case Barrier::closed: return "Portals are closed for now.";
    case Barrier::no_guests: return "You need to log in to go there.";
  }
  return "";
}

/// After `travel`, once a seat is held on the other side. `Left` follows at once. A handler may
/// return a struct with a field list, or an optional one: that is cargo, and goes with the player.
/// A visitor who leaves a match in any other way departs too, for the place that they came from.
struct Departing {
  PlayerId player;
  Destination to;
};

/// After `travel`, instead of `Departing`. The player has not been touched.
struct TurnedBack {
  PlayerId player;
  Destination to;
  Barrier why = Barrier::none;
  TANDEM_FIELDS(player, to, why)
};

/// Straight after `Joined`, once for each piece of such cargo that the player has. Games know cargo
/// by the name of its struct. What a game has no handler for waits until they come to one that has.
template <class Cargo>
struct Arrived {
  PlayerId player;
  Cargo cargo;
};

/// A place that portals can lead to. It comes when a room opens, and again whenever it has changed.
struct Signpost {
  Destination place;
  Text<48> title;
  bool persistent = false;
  Int<0, 1'000'000> players;
  Barrier barrier = Barrier::none;
  TANDEM_FIELDS(place, title, persistent, players, barrier)
};

}  // namespace tandem
