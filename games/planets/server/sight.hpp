#pragma once

#include <cstdint>

#include "host.hpp"

// What each player is told of the others.
namespace planets {

inline Interest interest(const Host& w, PlayerId viewer) {
  const auto* found = w.find<Lookout>(viewer);
  const Lookout lookout = found != nullptr ? *found : Lookout{};
  const Vec eye = eye_of(w.find<Character>(viewer), lookout);
  return view_box(eye, lookout.aspect, view::interest_share);
}

/// A view changes shape once a second at most, so that nobody sees more by switching quickly.
inline void follow_screen(Screen& screen, Host& w) {
  if (!snapshot_due(w) || !screen.settled.done()) return;
  Lookout& lookout = w.edit_at<Lookout>(w.id());
  if (lookout.aspect == w.input().aspect) return;
  lookout.aspect = w.input().aspect;
  screen.settled.start(1s);
}

/// Small players' numbers give a small key, which is short on the wire.
inline Id bearing_id(PlayerId viewer, PlayerId target) {
  const std::uint32_t a = viewer.number;
  const std::uint32_t b = target.number;
  return Id::of(a >= b ? (a * a) + a + b : (b * b) + a);
}

inline void forget_bearings_of(PlayerId target, Host& w) {
  for (const auto [id, viewer, player] : w.all<Player>()) w.destroy(bearing_id(viewer, target));
}

inline void take_bearings(Host& w) {
  if (!snapshot_due(w)) return;
  // Found once, not once for each viewer.
  Array<const Character*, most_seats> characters;
  const Rows<const Player> players = w.all<Player>();
  for (const auto [id, owner, player] : players) characters.push_back(w.find<Character>(owner));

  for (std::size_t v = 0; v < characters.size(); ++v) {
    const auto [id, viewer, player] = players[v];
    // Arrows glide, so every second snapshot will do.
    if (player.bot || (w.tick() / settings.ticks_per_snapshot() + viewer.number) % 2 != 0) continue;
    const Lookout& lookout = w.at<Lookout>(id);
    const Vec eye = eye_of(characters[v], lookout);
    const Box plain_sight = view_box(eye, lookout.aspect, view::arrow_share);
    for (std::size_t t = 0; t < characters.size(); ++t) {
      const Character* target = characters[t];
      const Id key = bearing_id(viewer, players[t].owner);
      auto* kept = w.edit<Bearing>(key);
      if (target == nullptr || plain_sight.contains(target->pos)) {
        if (kept != nullptr) w.destroy(key);
        continue;
      }
      const Bearing bearing{angle_of(target->pos - eye), target->team};
      if (kept != nullptr) {
        *kept = bearing;
      } else {
        w.put(key, bearing, viewer);
      }
    }
  }
}

}  // namespace planets
