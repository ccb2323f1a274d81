#pragma once

#include <cmath>
#include <cstdint>

#include "tiles.hpp"

namespace realm {

/// The land as it was before anyone touched it. The server makes new chunks from it, and the view
/// its map.
class Terrain {
 public:
  explicit Terrain(int seed, Biome biome = Biome::meadows)
      : seed_(static_cast<std::uint32_t>(seed)), biome_(biome) {}

  Tile at(Cell tile) const {
    if (biome_ == Biome::tundra) return in_tundra(tile);
    const double height = (0.7 * noise(tile, 6, 1)) + (0.3 * noise(tile, 4, 2));
    if (height < 0.31) return Tile::water;
    if (height < 0.35) return Tile::sand;
    if (height > 0.67) return in_rocks(tile, height);
    if (noise(room_of(tile), 2, 3) > 0.74) return in_ruins(tile);
    const double luck = draw(tile, 4);
    const double wood = noise(tile, 5, 5) + (0.06 * luck) - 0.6;
    if (wood > 0) return draw(tile, 6) < maths::min(0.1 + wood, 0.26) ? Tile::tree : Tile::moss;
    if (luck < 0.012) return Tile::tree;
    return luck > 0.996 ? Tile::rock : Tile::grass;
  }

  /// In [0, 1): the same for a tile each time, and another for each `purpose`.
  double draw(Cell tile, std::uint32_t purpose) const {
    std::uint32_t bits = (static_cast<std::uint32_t>(tile.x) * 0x9e3779b1U) ^
                         (static_cast<std::uint32_t>(tile.y) * 0x85ebca77U) ^
                         ((seed_ + purpose) * 0xc2b2ae3dU);
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return (bits ^ (bits >> 16)) * 0x1p-32;
  }

 private:
  static constexpr int room_side = 8;

  static constexpr Cell room_of(Cell tile) { return {tile.x >> 3, tile.y >> 3}; }

  /// Smooth, with features of 2^scale tiles.
  double noise(Cell tile, int scale, std::uint32_t purpose) const {
    const Cell corner{tile.x >> scale, tile.y >> scale};
    const auto eased = [scale](int along) {
      const double t = (along & ((1 << scale) - 1)) / static_cast<double>(1 << scale);
      return t * t * (3 - (2 * t));
    };
    const auto across = [&](int y) {
      return maths::lerp(draw({corner.x, y}, purpose), draw({corner.x + 1, y}, purpose),
                         eased(tile.x));
    };
    return maths::lerp(across(corner.y), across(corner.y + 1), eased(tile.y));
  }

  /// Frozen lakes and rivers between long ridges, with crystals in the open and few trees.
  Tile in_tundra(Cell tile) const {
    const double height = (0.65 * noise(tile, 5, 1)) + (0.35 * noise(tile, 3, 2));
    if (height < 0.2) return Tile::water;
    if (height < 0.38 || std::abs(noise(tile, 6, 14) - 0.5) < 0.018) return Tile::ice;
    const double ridge = std::abs(noise(tile, 5, 15) - 0.5);
    if (ridge < 0.022 && noise(tile, 2, 7) > 0.35)
      return draw(tile, 8) < 0.15 ? Tile::crystal : Tile::rock;
    if (ridge < 0.05) return Tile::gravel;
    if (noise(room_of(tile), 2, 3) > 0.82) return in_ruins(tile);
    if (noise(tile, 4, 5) > 0.7) return draw(tile, 6) < 0.2 ? Tile::tree : Tile::moss;
    return draw(tile, 4) < 0.004 ? Tile::crystal : Tile::grass;
  }

  Tile in_rocks(Cell tile, double height) const {
    if (noise(tile, 2, 7) + (height - 0.67) < 0.55) return Tile::gravel;
    return draw(tile, 8) < 0.04 ? Tile::crystal : Tile::rock;
  }

  /// Rooms with doorways, whose walls have fallen in places.
  Tile in_ruins(Cell tile) const {
    const int x = tile.x % room_side;
    const int y = tile.y % room_side;
    if (x == 4 && y == 4 && draw(tile, 9) < 0.16) return Tile::chest;
    if (x != 0 && y != 0) return draw(tile, 10) < 0.08 ? Tile::grass : Tile::paving;
    const bool doorway = x + y == 4 || x + y == 5;
    const bool fallen = draw(room_of(tile), x == 0 ? 11 : 12) < 0.3 || draw(tile, 13) < 0.12;
    return doorway || (fallen && x != y) ? Tile::paving : Tile::ruin;
  }

  std::uint32_t seed_;
  Biome biome_;
};

}  // namespace realm
