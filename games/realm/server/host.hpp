#pragma once

#include <tandem/server.hpp>

#include "../rules.hpp"

namespace realm {

/// The server's part of a hero.
struct Life {
  ChunkWindow<chunk_side> window;
  Int<0, respawn_ticks> respawn;
  Int<0, 63> pickup_wait;  ///< So that what they drop does not jump back.
  Int<0, 255> chatter;     ///< Rises with each line that they say, and drains.
  Int<0, 63> portal_wait;  ///< Between two tries at a portal.
  TANDEM_FIELDS(window, respawn, pickup_wait, chatter, portal_wait)
};

/// Counts items as they are made and used up. Items go through portals, so it is the sum over all
/// worlds that must agree with their saved rows and the travellers' luggage.
struct Census {
  Serial next_serial;
  Serial items;       ///< Modulo 2^30,
  Serial serial_sum;  ///< as is this.
  Serial next_hero;
  Timer<3600> next_glitch;
  Serial glitches;
  TANDEM_FIELDS(next_serial, items, serial_sum, next_hero, next_glitch, glitches)
};

struct Options {
  Serial land_seed;              ///< Of a new world. 0: by chance.
  Biome biome = Biome::meadows;  ///< Likewise.
  Int<10, 3600> hill_seconds{180};
  Int<10, 3600> glitch_interval_seconds{90};
  Int<0, 8> creatures{2};             ///< To a loaded chunk.
  Int<0, 30'000> spawn_distance{28};  ///< Heroes appear up to this far from the hill.
  TANDEM_FIELDS(land_seed, biome, hill_seconds, glitch_interval_seconds, creatures, spawn_distance)
};

using Host =
    Authority<Realm, Tables<Table<Life, Saved::with_player>, Table<Census, Saved::with_world>>,
              Options>;

inline Terrain terrain_of(const Host& w) {
  const Land& land = w.at<Land>();
  return Terrain{land.seed, land.biome};
}

/// The middle of a dry, open tile between those distances from `centre`, if a few tries find one.
inline Vec open_spot(Host& w, Vec centre, double nearest, double farthest) {
  const Terrain terrain = terrain_of(w);
  Ground ground{w};
  Cell tile;
  for (int tries = 0; tries < 64; ++tries) {
    const double away = maths::sqrt(w.secret_random().real(nearest * nearest, farthest * farthest));
    tile = tile_at(Pos{centre + (direction(w.secret_random().angle()) * away)});
    const Tile found = ground[tile] == Tile::unknown ? terrain.at(tile) : ground[tile];
    if (!solid(found) && found != Tile::water) break;
  }
  return centre_of(tile);
}

}  // namespace realm
