#pragma once

#include <tandem/rules.hpp>

namespace realm {
using namespace tandem;

TANDEM_ENUM(ItemKind, sword, bow, wand, armour, potion)

/// What an item is, whichever one it is.
struct Ware {
  ItemKind kind = ItemKind::potion;
  Int<1, 3> tier;
  TANDEM_FIELDS(kind, tier)
  bool operator==(const Ware&) const = default;
};

using Serial = Int<0, (1 << 30) - 1>;

struct Item {
  Ware ware;
  Undrawn<Serial> serial;  ///< No two items share one, so a lost or doubled item shows.
  TANDEM_FIELDS(ware, serial)
};

/// The best tier of each kind in a hero's pack; 0 if there is none.
struct Gear {
  Int<0, 3> sword, bow, wand, armour;
  TANDEM_FIELDS(sword, bow, wand, armour)
};

}  // namespace realm
