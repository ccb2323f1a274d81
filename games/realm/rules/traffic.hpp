#pragma once

#include "rows.hpp"

namespace realm {

// Commands. They name a ware and not a slot, as the pack may change while they travel. The chest is
// the nearest within `chest_reach`.

struct Drink {};
struct Drop {
  Ware ware;
  TANDEM_FIELDS(ware)
};
struct Stow {
  Ware ware;
  TANDEM_FIELDS(ware)
};
struct Take {
  Ware ware;
  TANDEM_FIELDS(ware)
};

using Line = Text<160>;

struct Say {
  Line line;
  TANDEM_FIELDS(line)
};

using RealmCommands = Commands<Drink, Drop, Stow, Take, Say>;

// Events.

/// To everyone within earshot, the speaker included.
struct Heard {
  PlayerId speaker;
  Name name;
  Line line;
  TANDEM_FIELDS(speaker, name, line)
};

/// To both, and to no one else.
struct Felled {
  PlayerId victim;
  Name victim_name;
  PlayerId killer;  ///< Nobody, for a creature.
  Name killer_name;
  Species species = Species::slime;
  TANDEM_FIELDS(victim, victim_name, killer, killer_name, species)
};

TANDEM_ENUM(Refusal, pack_full, chest_full, no_chest, no_such_item, no_potion, not_hurt,
            too_much_talk)

struct Refused {
  Refusal why = Refusal::pack_full;
  TANDEM_FIELDS(why)
};

using RealmEvents = Events<Heard, Felled, Refused, TurnedBack>;

// Messages between rows.

/// Clients foresee the knock; only the server deals the damage.
struct Hit {
  int damage = 0;
  Vec push;
  Species species = Species::slime;  ///< Of the biter, if no player sent it.
};

/// To the world, for the server to keep chests in step with their tiles.
struct TileChanged {
  Cell tile;
  Tile was;
  Tile now;
};

}  // namespace realm
