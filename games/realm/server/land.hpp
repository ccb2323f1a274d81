#pragma once

#include "items.hpp"

// Makes chunks, and keeps them peopled with creatures, which are not saved.
namespace realm {

inline void make_chunk(Host& w, NewChunk made) {
  const Cell cell = made.cell;
  if (cell.x < 0 || cell.y < 0 || cell.x >= world_chunks || cell.y >= world_chunks) return;
  const Terrain terrain = terrain_of(w);
  Chunk chunk;
  for (std::size_t i = 0; i < chunk.tiles.size(); ++i) {
    const Cell tile = tile_in_chunk(cell, i);
    chunk.tiles[i] = terrain.at(tile);
    if (chunk.tiles[i] != Tile::chest) continue;
    Chest chest{centre_of(tile)};
    for (int count = w.secret_random().integer(2, 3); count > 0; --count)
      chest.items.push_back(find_treasure(w, 0.9));
    w.spawn(chest);
  }
  w.put(Id::of(cell), chunk);

  const auto lucky =
      static_cast<std::size_t>(w.secret_random().integer(0, (chunk_side * chunk_side) - 1));
  if (!solid(chunk.tiles[lucky]))
    w.spawn(Loot{centre_of(tile_in_chunk(cell, lucky)), find_treasure(w, 0.3)});
}

constexpr Species native_to(Tile tile) {
  switch (tile) {
    case Tile::moss: return Species::wolf;
    case Tile::paving: return Species::skeleton;
    case Tile::gravel: return Species::golem;
    default: return Species::slime;
  }
}

/// On a free tile that no hero is near, if a few tries find one.
inline void breed(Host& w, Cell cell, const Chunk& chunk, double shyness) {
  for (int tries = 0; tries < 8; ++tries) {
    const auto index =
        static_cast<std::size_t>(w.secret_random().integer(0, (chunk_side * chunk_side) - 1));
    const Vec pos = centre_of(tile_in_chunk(cell, index));
    if (solid(chunk.tiles[index]) || !w.near<Hero>(pos, shyness).empty()) continue;
    const Species species = native_to(chunk.tiles[index]);
    w.spawn(Creature{.pos = pos, .species = species, .health = type_of(species).health});
    return;
  }
}

inline void people_chunk(Host& w, ChunkLoaded loaded) {
  const Chunk* chunk = w.find<Chunk>(loaded.cell);
  for (int i = 0; chunk != nullptr && i < w.options().creatures; ++i)
    breed(w, loaded.cell, *chunk, 8);
}

/// Each turn looks at a share of the creatures and of the chunks, on a tick with no snapshot to
/// send.
inline void tend_creatures(Host& w) {
  constexpr std::size_t turns_per_cull = 10;
  constexpr std::size_t turns_per_birth = 300;
  if (w.tick() % 2 == 0) return;
  const auto turn = static_cast<std::size_t>(w.tick() / 2);
  const auto creatures = w.all<Creature>();
  for (std::size_t i = turn % turns_per_cull; i < creatures.size(); i += turns_per_cull) {
    if (w.find<Chunk>(chunk_of(tile_at(creatures[i].row.pos))) == nullptr)
      w.destroy(creatures[i].id);
  }

  const auto chunks = w.all<Chunk>();
  for (std::size_t i = turn % turns_per_birth; i < chunks.size(); i += turns_per_birth) {
    // A circle of twice the chunk's area, which should hold twice its share.
    const Cell cell = chunks[i].id.cell();
    const std::size_t about =
        w.near<Creature>(centre_of(cell) * chunk_side, 0.8 * chunk_side).size();
    if (static_cast<int>(about) < w.options().creatures) breed(w, cell, chunks[i].row, 14);
  }
}

}  // namespace realm
