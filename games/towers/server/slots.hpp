#pragma once

#include <cstddef>

#include "host.hpp"

// Players come, go and point.
namespace towers {

/// As at the start of a run. The level-up system deals their first cards.
inline void equip(Host& w, PlayerId player) {
  const Id slot = Id::of(player);
  const auto* earlier = w.find<Hand>(slot);
  w.put(slot, Progress{}, player);
  w.put(slot,
        Hand{.queue = {first_tower},
             .deal = earlier != nullptr ? earlier->deal : Deal{},
             .picks = 1,
             .rerolls = first_perks.rerolls,
             .banishes = first_perks.banishes,
             .reach = first_perks.reach},
        player);
  w.put(slot, Figures{}, player);
  w.put(slot, Deck{});
  w.put(slot, Tally{});
}

/// One who returns has their old number, and so finds their slot.
inline void join(Host& w, Joined joined) {
  if (w.find<Player>(joined.player) == nullptr) equip(w, joined.player);
  w.put(Id::of(joined.player), Player{joined.name, true}, joined.player);
  w.put(Id::of(joined.player), Cursor{});

  PlayerId& creator = run_of(w).creator;
  const Seat* seat = w.players().find(Id::of(creator));
  if (!creator || (seat != nullptr && seat->bot && !joined.bot)) creator = joined.player;
}

/// Beyond the limit, the absent player of the lowest level loses their slot.
inline void limit_absent(Host& w) {
  std::size_t absent = 0;
  Id lowest;
  for (const auto [id, owner, player] : w.all<Player>()) {
    if (player.connected) continue;
    ++absent;
    if (!lowest || w.at<Progress>(id).level <= w.at<Progress>(lowest).level) lowest = id;
  }
  if (absent > most_absent) w.destroy(lowest);
}

inline void leave(Host& w, Left left) {
  w.edit_at<Player>(left.player).connected = false;
  w.edit_at<Cursor>(left.player).shown = false;
  limit_absent(w);
}

inline void point(Host& w, InputChanged /*changed*/) {
  Cursor& cursor = w.edit_at<Cursor>(w.sender());
  const Input& input = w.input();
  // It appears where it is, and does not glide there from where it was last.
  if (input.pointing && !cursor.shown) w.teleport(Id::of(w.sender()));
  cursor.shown = input.pointing;
  if (input.pointing) cursor.pos = input.cursor;
}

}  // namespace towers
