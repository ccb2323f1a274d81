#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/view.hpp>

#include "pixels.hpp"

namespace realm::art {

/// What the ground of a tile looks like. Each grows over the edges of those before it.
enum class Floor : std::uint8_t {
  deep,
  water,
  ice,
  sand,
  gravel,
  paving,
  rubble,
  grass,
  meadow,
  moss,
  snow,
  drift,
  frost,
  planks,
  none
};

/// Right, down, left and up.
inline constexpr std::array<Cell, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr Cell beside(Cell tile, Cell way) { return {tile.x + way.x, tile.y + way.y}; }

/// The tiles that are on screen, or near enough to reach into it.
class Window {
 public:
  struct Spot {
    Tile tile = Tile::unknown;
    Floor floor = Floor::none;
    int blows = 0;
    bool resolving = false;  ///< It is known, and about to be shown.
    std::optional<GlitchKind> glitch;
  };

  Cell low, high;  ///< `high` is outside.
  double seconds = 0;
  double point = 1;  ///< Of the screen, in tiles.
  Biome biome = Biome::meadows;

  /// Call it on every frame, once the camera is set.
  void look(const Frame<Realm>& frame, const Canvas& canvas) {
    seconds = canvas.seconds();
    point = 1 / canvas.zoom();
    if (const Land* land = frame.find<Land>()) biome = land->biome;
    low = beside(tile_at(canvas.to_world({})), {-1, -1});
    high = beside(tile_at(canvas.to_world(canvas.screen_size())), {2, 2});
    spots_.assign(index_of(high) + 1, {});
    std::erase_if(gaps_, [&](const Gap& gap) { return seconds - gap.seen > resolve_seconds; });
    const Cell first = chunk_of(beside(low, {-1, -1}));
    for (int y = first.y; y <= chunk_of(high).y; ++y) {
      for (int x = first.x; x <= chunk_of(high).x; ++x) read({x, y}, frame.find<Chunk>(Cell{x, y}));
    }
    for_each([&](Cell tile, const Spot& /*spot*/) { refine(tile); });
    for (const auto [id, owner, glitch] : frame.all<Glitch>()) {
      if (!shows(glitch.centre, glitch.radius)) continue;
      const Glitch& disc = glitch;
      for_each([&](Cell tile, const Spot& /*spot*/) {
        if (disc.holds_at(centre_of(tile))) spots_[index_of(tile)].glitch = disc.kind;
      });
    }
  }

  /// Good for one tile beyond the window.
  const Spot& operator[](Cell tile) const { return spots_[index_of(tile)]; }

  bool shows(Vec pos, double reach = 0) const {
    return pos.x + reach >= low.x && pos.x - reach < high.x && pos.y + reach >= low.y &&
           pos.y - reach < high.y;
  }
  bool wet(Vec pos) const { return shows(pos) && (*this)[tile_at(pos)].tile == Tile::water; }
  /// The nearest place at which a sprite is sharp.
  Vec sharp(Vec pos) const { return snapped(pos, point); }

  template <class Each>
  void for_each(const Each& each) const {
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) each(Cell{x, y}, (*this)[{x, y}]);
    }
  }

 private:
  static constexpr double resolve_seconds = 0.7;

  /// A chunk that was missing from the screen.
  struct Gap {
    Cell chunk;
    double seen = 0;
  };

  std::size_t index_of(Cell tile) const {
    const int index = ((tile.y - low.y + 1) * (high.x - low.x + 2)) + (tile.x - low.x + 1);
    return static_cast<std::size_t>(index);
  }

  Floor floor_of(Tile tile, Cell at) const {
    const bool frozen = biome == Biome::tundra;
    switch (solid(tile) ? material_of(tile).leaves : tile) {
      case Tile::grass:
        if (frozen) return sunlit(at) ? Floor::drift : Floor::snow;
        return sunlit(at) ? Floor::meadow : Floor::grass;
      case Tile::moss: return frozen ? Floor::frost : Floor::moss;
      case Tile::ice: return Floor::ice;
      case Tile::sand: return Floor::sand;
      case Tile::water: return Floor::water;
      case Tile::gravel: return Floor::gravel;
      case Tile::paving: return Floor::paving;
      case Tile::planks: return Floor::planks;
      default: return Floor::rubble;
    }
  }

  /// Blotches a few tiles wide: the sum of three coarse grids that do not line up.
  static bool sunlit(Cell at) {
    return luck({at.x / 5, at.y / 4}, 2) +
               luck({(at.x + at.y) / 6, (at.x - at.y + world_side) / 7}, 3) +
               (0.6 * luck({(at.x + 1) / 3, (at.y + 1) / 2}, 4)) >
           1.45;
  }

  void read(Cell cell, const Chunk* chunk) {
    auto gap = std::ranges::find(gaps_, cell, &Gap::chunk);
    if (chunk == nullptr) {
      if (gap == gaps_.end()) gap = gaps_.insert(gap, {cell});
      gap->seen = seconds;
      return;
    }
    const double shown = gap == gaps_.end() ? 1 : (seconds - gap->seen) / resolve_seconds;
    const Vec middle = Vec{low.x + high.x, low.y + high.y} / 2;
    for (std::size_t i = 0; i < chunk->tiles.size(); ++i) {
      const Cell tile = tile_in_chunk(cell, i);
      if (tile.x < low.x - 1 || tile.x > high.x || tile.y < low.y - 1 || tile.y > high.y) continue;
      Spot& spot = spots_[index_of(tile)];
      // Outwards from the hero, with a ragged front.
      const double wait = shown >= 1 ? 0
                                     : (distance(centre_of(tile), middle) / (1.8 * sight)) +
                                           (0.15 * luck(tile, 5)) - shown;
      spot.resolving = wait > 0 && wait < 0.12;
      if (wait > 0) continue;
      spot.tile = chunk->tiles[i];
      spot.floor = floor_of(spot.tile, tile);
      spot.blows = solid(spot.tile) ? chunk->blows_at(i) : 0;
    }
  }

  /// Water is deep away from its shores, and what players build stands on the ground around it.
  void refine(Cell tile) {
    Spot& spot = spots_[index_of(tile)];
    if (spot.tile == Tile::water) {
      bool open = true;
      for (int i = 0; i < 9; ++i) {
        const Tile near = (*this)[beside(tile, {(i % 3) - 1, (i / 3) - 1})].tile;
        open = open && (near == Tile::water || near == Tile::planks || near == Tile::unknown);
      }
      if (open) spot.floor = Floor::deep;
    }
    if (spot.tile != Tile::wall && spot.tile != Tile::chest) return;
    for (const Cell side : sides) {
      const Spot& near = (*this)[beside(tile, side)];
      if (!solid(near.tile) && near.tile != Tile::water) spot.floor = near.floor;
    }
  }

  std::vector<Spot> spots_;
  std::vector<Gap> gaps_;
};

}  // namespace realm::art
