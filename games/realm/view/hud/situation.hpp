#pragma once

#include <algorithm>

#include <tandem/view.hpp>

#include "../../rules.hpp"

namespace realm::hud {

/// The rows that concern the player, for one frame.
struct Situation {
  const Frame<Realm>& frame;
  const Hero& me;
  const Pack& pack;
  const Standing& standing;
  const Atlas& atlas;
  const Land& land;
  const Hill& hill;
  const Boards& boards;

  Vec pos() const { return me.pos; }
  bool alive() const { return me.health > 0; }
  bool holds_hill() const { return hill.holder == frame.me(); }
  int reign_points() const {
    return standing.reign == hill.reign ? standing.reign_points.value() : 0;
  }

  int potions() const {
    return static_cast<int>(std::ranges::count_if(
        pack.items, [](const Item& item) { return item.ware.kind == ItemKind::potion; }));
  }

  /// The one that the server would use, if any is in reach.
  const Chest* chest() const {
    const auto nearest = frame.all<Chest>().nearest(pos(), chest_reach);
    return nearest && alive() ? &nearest->row : nullptr;
  }

  /// The player's hero as it was in the frame before.
  const Hero& was() const {
    for (const auto change : frame.changed<Hero>()) {
      if (change.owner == frame.me()) return change.was;
    }
    return me;
  }
};

}  // namespace realm::hud
