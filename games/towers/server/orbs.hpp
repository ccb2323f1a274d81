#pragma once

#include <cstddef>

#include "host.hpp"

// Experience, from a kill to a player.
namespace towers {

inline constexpr auto ripening_time = 400ms;

constexpr int value_of(const Orb& orb) {
  return orb_values[static_cast<std::size_t>(orb.grade.value())];
}

/// Adds to the pot, and drops as much of that as `most` orbs can hold.
inline void drop_orbs(Host& w, Vec at, double worth, int most) {
  auto& pot = books_of(w).pot;
  pot += worth;
  for (int dropped = 0; dropped < most && pot >= orb_values[0]; ++dropped) {
    const Vec place = at + w.secret_random().point(most > 1 ? 1 : 0.45);
    Orb orb{.pos = {maths::clamp(place.x, 0.25, field_width - 0.25),
                    maths::clamp(place.y, 0.25, field_height - 0.25)},
            .grade = orb_values.size() - 1};
    while (value_of(orb) > pot) --orb.grade;
    pot -= value_of(orb);
    w.spawn(orb, Ripening{ripening_time});
  }
}

/// Of the cursors that reach a point, the nearest one's player; or nobody.
inline PlayerId nearest_reaching(const Host& w, Vec point) {
  PlayerId nearest;
  double least = decltype(Hand::reach)::max();
  for (const auto [id, owner, cursor] : w.all<Cursor>()) {
    if (!cursor.shown || !within(cursor.pos, point, least)) continue;
    const double away = distance(cursor.pos, point);
    if (away >= least || away > w.at<Hand>(id).reach) continue;
    nearest = id.player();
    least = away;
  }
  return nearest;
}

inline void orbs(Host& w) {
  if (!running(w)) return;
  std::size_t lying = w.all<Orb>().size();
  for (auto [id, owner, orb] : w.edit<Orb>()) {
    if (w.at<Ripening>(id).left.done()) orb.taker = nearest_reaching(w, orb.pos);
    if (!orb.taker && lying <= most_orbs) continue;
    --lying;
    w.destroy(id);
    if (!orb.taker) {
      books_of(w).pot += value_of(orb);
      continue;
    }
    const Id slot = Id::of(orb.taker);
    w.edit_at<Progress>(slot).experience += value_of(orb) * (1 + w.at<Deck>(slot).learning);
    credit(w, orb.taker, &Figures::experience, value_of(orb));
  }
}

}  // namespace towers
