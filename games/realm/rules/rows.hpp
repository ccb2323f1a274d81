#pragma once

#include <array>

#include "../../trophies.hpp"
#include "items.hpp"
#include "tuning.hpp"

namespace realm {

using Pos = Vec2<Real<0, world_side, 256, 16>>;
using Points = Int<0, 999'999'999>;

struct Input {
  bool walk = false;
  Angle<5> heading;
  Angle<7> aim;
  Tool tool = Tool::sword;
  bool use = false;
  bool dash = false;
  TANDEM_FIELDS(walk, heading, aim, tool, use, dash)
};

struct Motion {
  Vec2<Real<-32, 32, 16>> velocity;
  Int<0, 7> stagger;    ///< Ticks of a dash or a knock, in which the feet have little grip.
  Int<0, 31> cooldown;  ///< Until the next use of a tool, or bite.
  TANDEM_FIELDS(velocity, stagger, cooldown)
};

/// A player's rows all have the id `Id::of(player)`.
struct Hero {
  Pos pos;
  Angle<7, 5> facing;
  Int<0, full_health> health{full_health};  ///< 0 while they wait to respawn.
  Tool tool = Tool::sword;
  Gear gear;
  Counter<2> uses;
  Counter<2> dashes;
  Int<0, shield_ticks> shield;  ///< Ticks for which nothing hurts them. Attacking ends it.
  Undrawn<Motion> motion;
  Undrawn<Int<0, dash_wait>> dash_cooldown;
  Undrawn<Int<0, 99>> blocks;
  TANDEM_FIELDS(pos, facing, health, tool, gear, uses, dashes, shield, motion, dash_cooldown,
                blocks)
};

/// Apart from the hero, which is sent whole whenever prediction takes it up or lets it go.
struct Badge {
  Vec2<Int<0, world_side>> pos;  ///< The middle of the hero's chunk, so both are in range together.
  Name name;
  bool bot = false;
  TANDEM_FIELDS(pos, name, bot)
};

struct Pack {
  Array<Item, 12> items;
  arcade::Trophies trophies;
  Int<0, 9999> new_trophies;  ///< Of those: brought home at the start of this visit.
  TANDEM_FIELDS(items, trophies, new_trophies)
};

struct Standing {
  Serial hero;  ///< Theirs for good, as a player's number is not.
  Serial reign;
  Points reign_points;  ///< In `reign`, which may be over.
  Points points;
  Points kills;
  Points deaths;
  TANDEM_FIELDS(hero, reign, reign_points, points, kills, deaths)
};

/// The chunks that a player has been near, in pages of 8×8. The page longest unvisited gives way.
struct Atlas {
  struct Page {
    Vec2<Int<0, (world_chunks / 8) - 1>> place;
    std::array<Int<0, 255>, 8> lines;
    TANDEM_FIELDS(place, lines)

    bool covers(Cell chunk) const { return place.x == chunk.x >> 3 && place.y == chunk.y >> 3; }
  };

  Array<Page, 64> pages;
  TANDEM_FIELDS(pages)

  bool explored(Cell chunk) const {
    for (const Page& page : pages) {
      if (page.covers(chunk)) return ((page.lines[chunk.y & 7] >> (chunk.x & 7)) & 1) != 0;
    }
    return false;
  }
};

TANDEM_ENUM(Gait, rest, walk, chase)

struct Creature {
  Pos pos;
  Species species = Species::slime;
  Angle<5> facing;
  Gait gait = Gait::rest;
  Int<0, 127> health;
  Counter<2> bites;
  Undrawn<Motion> motion;
  TANDEM_FIELDS(pos, species, facing, gait, health, bites, motion)
};

/// An arrow, or the ball from a wand.
struct Bolt {
  Pos pos;
  Angle<7> heading;
  bool magic = false;
  Undrawn<Int<0, 3>> tier;
  Undrawn<Int<0, 63>> flight;
  TANDEM_FIELDS(pos, heading, magic, tier, flight)
};

struct Loot {
  Pos pos;
  Item item;
  TANDEM_FIELDS(pos, item)
};

/// What a chest tile holds. Only those who stand by it know.
struct Chest {
  Pos pos;
  Array<Item, 12> items;
  TANDEM_FIELDS(pos, items)
};

TANDEM_ENUM(GlitchKind,
            ice,        // Nothing has grip.
            recoil,     // Knocks pull.
            ricochet,   // Bolts bounce off walls.
            phantom,    // Walls stop nothing.
            rewrite,    // The land changes by itself.
            overclock,  // Heroes move and act faster.
            undertow,   // Everything is drawn to the middle.
            blizzard)   // A wind blows to the east.

/// A disc in which a rule is different. Signs show for a while before it takes hold.
struct Glitch {
  Pos centre;
  Int<1, 63> radius;
  GlitchKind kind = GlitchKind::ice;
  Timer<glitch_seconds + glitch_warning_seconds> left;
  TANDEM_FIELDS(centre, radius, kind, left)

  bool active() const { return left.seconds() <= glitch_seconds && !left.done(); }
  bool holds_at(Vec pos) const { return active() && within(pos, centre, radius); }
};

/// Whoever walks into it goes to another game. A hidden one has the id of its glitch.
struct Portal {
  Pos pos;
  Signpost sign;
  bool hidden = false;
  TANDEM_FIELDS(pos, sign, hidden)
};

struct Land {
  Serial seed;  ///< Of the Terrain.
  Biome biome = Biome::meadows;
  TANDEM_FIELDS(seed, biome)
};

struct Hill {
  Pos centre;
  Pos next;
  Timer<3600> moves_in;
  Serial reign;  ///< Counts the places that it has had.
  PlayerId holder;
  Text<24> holder_name;  ///< For those out of range.
  bool contested = false;
  TANDEM_FIELDS(centre, next, moves_in, reign, holder, holder_name, contested)
};

struct Rank {
  Serial hero;  ///< See Standing.
  Name name;
  Points points;
  TANDEM_FIELDS(hero, name, points)
};

/// Best first.
struct Boards {
  Array<Rank, 5> reign;
  Array<Rank, 10> all_time;
  TANDEM_FIELDS(reign, all_time)
};

using World =
    Tables<Table<Hero, Predict::visible, Lag::compensated, Saved::with_player>,
           Table<Creature, Predict::visible, Show::now>, Table<Bolt, Predict::visible>,
           Table<Glitch, Predict::visible, Show::now, Audience::everyone, Saved::with_world>,
           Table<Chunk, Cells{chunk_side}, Predict::visible, Saved::with_chunk>,
           Table<Loot, Saved::with_chunk>, Table<Chest, Saved::with_chunk>, Table<Badge>,
           Table<Pack, Audience::owner, Saved::with_player>,
           Table<Standing, Audience::owner, Saved::with_player>,
           Table<Atlas, Audience::owner, Saved::with_player>,
           Table<Land, Audience::everyone, Saved::with_world>,
           Table<Hill, Audience::everyone, Saved::with_world>,
           Table<Boards, Audience::everyone, Saved::with_world>, Table<Portal>>;

using Step = StepOf<World, Input>;

/// Through a rule's scope, a bot's sight or a frame.
template <class Scope>
bool glitched(const Scope& s, GlitchKind kind, Vec pos) {
  for (const auto [id, owner, glitch] : s.template all<Glitch>()) {
    if (glitch.kind == kind && glitch.holds_at(pos)) return true;
  }
  return false;
}

}  // namespace realm
