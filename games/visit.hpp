#pragma once

#include <optional>

#include "trophies.hpp"

// How a match treats players who have come through a portal: it shows them the way home, and packs
// what they have won.
namespace arcade {

/// Its owner is a visitor.
struct Visit {
  Destination home;
  Trophies won;
  Barrier barrier = Barrier::none;  ///< What kept them from going home when they last tried.
  TANDEM_FIELDS(home, won, barrier)
};

/// A command.
struct GoHome {};

template <class Host>
void greet_visitor(Host& w, Joined joined) {
  if (!joined.from.empty()) w.spawn(joined.player, Visit{joined.from});
}

template <class Host>
void go_home(Visit& visit, GoHome /*command*/, Host& w) {
  visit.barrier = Barrier::none;
  w.travel(w.owner(), visit.home);
}

template <class Host>
void keep_visitor(Host& w, TurnedBack turned) {
  if (Visit* visit = w.template edit<Visit>(turned.player)) visit->barrier = turned.why;
}

template <class Host>
std::optional<Trophies> pack_trophies(Host& w, Departing departing) {
  for (const auto [id, owner, visit] : w.template all<Visit>()) {
    if (owner != departing.player) continue;
    w.destroy(id);
    if (visit.won.total() > 0) return visit.won;
  }
  return std::nullopt;
}

/// For a bot on its travels, which stays for about a second.
template <class Sight>
void tire_of_visit(Sight& s) {
  if (s.travels() && s.random().chance(Sight::dt())) s.send(GoHome{});
}

}  // namespace arcade
