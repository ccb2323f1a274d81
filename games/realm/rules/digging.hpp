#pragma once

#include "traffic.hpp"

// What changes tiles. Each message goes to a chunk.
namespace realm {

struct Blow {
  Cell tile;
  int strength = 1;
  Id digger;  ///< Who gets the blocks, if anyone.
};
struct Build {
  Cell tile;
  Tool tool;
  Id builder;
};
struct Rewrite {
  Cell tile;
  double luck;
};
/// To a hero.
struct Blocks {
  int count;
};

template <class Message>
void send_to_chunk(const Message& message, Step& s) {
  s.send(Id::of(chunk_of(message.tile)), message);
}

/// The tile that a hero's sword would dig: the first solid one that it meets.
template <class Scope>
Cell tile_to_dig(const Hero& hero, const Scope& s) {
  Ground ground{s};
  Cell tile;
  for (const double reach : {0.5, 0.9, 1.3, 1.6}) {
    tile = tile_at(hero.pos + (direction(hero.facing) * reach));
    if (solid(ground[tile])) break;
  }
  return tile;
}

inline Cell tile_to_build(const Hero& hero) {
  return tile_at(hero.pos + (direction(hero.facing) * 1.5));
}

/// What building with that tool makes of a tile; the same tile if it cannot be built on.
constexpr Tile built_on(Tile tile, Tool tool) {
  if (tile == Tile::water) return tool == Tool::wall ? Tile::planks : tile;
  if (solid(tile)) return tile;
  return tool == Tool::wall ? Tile::wall : Tile::chest;
}

/// Whether the hero can afford it, and the tile is free.
template <class Scope>
bool can_build(const Hero& hero, const Scope& s) {
  const Cell tile = tile_to_build(hero);
  const Tile now = Ground{s}[tile];
  if (hero.blocks < type_of(hero.tool).blocks || built_on(now, hero.tool) == now) return false;
  const auto in_the_way = [&](const auto& rows) {
    for (const auto [id, owner, body] : rows) {
      if (body.health > 0 && tile_at(body.pos) == tile) return true;
    }
    return false;
  };
  return !in_the_way(s.template near<Hero>(centre_of(tile), 1));
}

inline void forget_crack(Chunk& chunk, std::size_t index) {
  for (std::size_t i = 0; i < chunk.cracks.size(); ++i) {
    if (chunk.cracks[i].tile == static_cast<int>(index)) chunk.cracks.erase(i);
  }
}

inline void set_tile(Chunk& chunk, Cell tile, Tile now, Step& s) {
  const std::size_t index = index_in_chunk(tile);
  const Tile was = chunk.tiles[index];
  chunk.tiles[index] = now;
  forget_crack(chunk, index);
  if (was == Tile::chest || now == Tile::chest) s.send(TileChanged{tile, was, now});
}

inline void crack(Chunk& chunk, Blow blow, Step& s) {
  const std::size_t index = index_in_chunk(blow.tile);
  const Material material = material_of(chunk.tiles[index]);
  if (material.strength == 0) return;
  const int blows = chunk.blows_at(index) + blow.strength;
  if (blows >= material.strength) {
    set_tile(chunk, blow.tile, material.leaves, s);
    if (blow.digger) s.send(blow.digger, Blocks{material.blocks});
    return;
  }
  forget_crack(chunk, index);
  if (chunk.cracks.full()) chunk.cracks.erase(0);
  chunk.cracks.push_back({index, blows});
}

inline void raise(Chunk& chunk, Build build, Step& s) {
  const Tile was = chunk.tiles[index_in_chunk(build.tile)];
  // Another may have built there in the same step.
  if (built_on(was, build.tool) == was) return;
  set_tile(chunk, build.tile, built_on(was, build.tool), s);
  s.send(build.builder, Blocks{-type_of(build.tool).blocks});
}

inline void count_blocks(Hero& hero, Blocks blocks, Step& /*s*/) { hero.blocks += blocks.count; }

/// The rewrite glitch picks its tiles by shared draws, so clients foresee every one.
inline void corrupt(Glitch& glitch, Step& s) {
  if (glitch.kind != GlitchKind::rewrite || !glitch.active() || s.tick() % 2 != 0) return;
  const Vec spot = glitch.centre + s.random().point(glitch.radius);
  if (glitch.holds_at(spot)) send_to_chunk(Rewrite{tile_at(spot), s.random().real()}, s);
}

/// It spares what players have built.
inline void rewrite(Chunk& chunk, Rewrite order, Step& s) {
  const auto grown = [&](Tile tile) {
    switch (tile) {
      case Tile::tree:
      case Tile::rock:
      case Tile::crystal:
      case Tile::ruin: return material_of(tile).leaves;
      case Tile::moss: return order.luck < 0.5 ? Tile::tree : Tile::grass;
      case Tile::grass: return order.luck < 0.3 ? Tile::crystal : Tile::moss;
      case Tile::gravel: return order.luck < 0.5 ? Tile::rock : Tile::grass;
      case Tile::paving: return order.luck < 0.4 ? Tile::ruin : Tile::paving;
      case Tile::water: return Tile::sand;
      case Tile::sand: return Tile::water;
      case Tile::rubble: return Tile::grass;
      default: return tile;
    }
  };
  const Tile was = chunk.tiles[index_in_chunk(order.tile)];
  if (grown(was) != was) set_tile(chunk, order.tile, grown(was), s);
}

}  // namespace realm
