#pragma once

#include <array>
#include <cstddef>

#include <tandem/rules.hpp>

// Lengths are in tiles. The tile (x, y) has its centre at (x + ½, y + ½).
namespace realm {
using namespace tandem;

inline constexpr int chunk_side = 32;
inline constexpr int world_chunks = 4096;
inline constexpr int world_side = world_chunks * chunk_side;
inline constexpr Vec world_centre{world_side / 2, world_side / 2};

/// Those from `tree` on are solid. `unknown` stands for a tile whose chunk is not there.
TANDEM_ENUM(Tile, grass, moss, sand, water, gravel, paving, planks, rubble, ice, tree, rock,
            crystal, ruin, wall, chest, unknown)

TANDEM_ENUM(Biome, meadows, tundra)

constexpr bool solid(Tile tile) { return tile >= Tile::tree; }

struct Material {
  int strength = 0;  ///< The blows that break it.
  int blocks = 0;    ///< What that yields to build with,
  Tile leaves = Tile::rubble;
};

constexpr Material material_of(Tile tile) {
  switch (tile) {
    case Tile::tree: return {2, 2, Tile::moss};
    case Tile::rock: return {3, 2, Tile::gravel};
    case Tile::crystal: return {4, 8, Tile::gravel};
    case Tile::ruin: return {3, 2, Tile::paving};
    case Tile::wall: return {4, 1, Tile::rubble};
    case Tile::chest: return {6, 4, Tile::rubble};
    default: return {};
  }
}

constexpr Cell chunk_of(Cell tile) { return {tile.x >> 5, tile.y >> 5}; }
constexpr std::size_t index_in_chunk(Cell tile) {
  const int index = ((tile.y & (chunk_side - 1)) * chunk_side) + (tile.x & (chunk_side - 1));
  return static_cast<std::size_t>(index);
}
constexpr Cell tile_in_chunk(Cell chunk, std::size_t index) {
  return {(chunk.x * chunk_side) + (static_cast<int>(index) % chunk_side),
          (chunk.y * chunk_side) + (static_cast<int>(index) / chunk_side)};
}
inline Cell tile_at(Vec pos) { return cell_at(pos, 1); }

struct Crack {
  Int<0, (chunk_side * chunk_side) - 1> tile;
  Int<0, 7> blows;
  TANDEM_FIELDS(tile, blows)
};

struct Chunk {
  std::array<Tile, std::size_t{chunk_side} * chunk_side> tiles{};
  Array<Crack, 8> cracks;  ///< The latest; an older one heals.
  TANDEM_FIELDS(tiles, cracks)

  int blows_at(std::size_t index) const {
    for (const Crack& crack : cracks) {
      if (crack.tile == static_cast<int>(index)) return crack.blows;
    }
    return 0;
  }
};

/// Reads tiles through a rule's scope, a bot's sight or a frame. Keep it for one call only.
template <class Scope>
class Ground {
 public:
  explicit Ground(const Scope& scope) : scope_(&scope) {}

  Tile operator[](Cell tile) {
    if (chunk_of(tile) != cell_) {
      cell_ = chunk_of(tile);
      chunk_ = scope_->template find<Chunk>(cell_);
    }
    return chunk_ != nullptr ? chunk_->tiles[index_in_chunk(tile)] : Tile::unknown;
  }
  Tile operator[](Vec pos) { return (*this)[tile_at(pos)]; }

 private:
  const Scope* scope_;
  Cell cell_{-1, -1};  // Outside the world.
  const Chunk* chunk_ = nullptr;
};

}  // namespace realm
