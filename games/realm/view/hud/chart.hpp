#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "../palette.hpp"
#include "situation.hpp"
#include "theme.hpp"

namespace realm::hud {

/// A part of the land, as shown in a box of the screen.
struct Projection {
  Box box;
  Vec centre;
  double scale;  ///< Points per tile.

  /// The land moves by whole points, so that it does not shimmer.
  Vec to_screen(Vec pos) const {
    const Vec origin = box.centre() - (centre * scale);
    return Vec{std::rint(origin.x), std::rint(origin.y)} + (pos * scale);
  }
};

/// Small pictures of the chunks that the player has explored: as last seen during this visit, or
/// else as the seed made them.
class Chart {
 public:
  void watch(const Situation& s) {
    budget_ = sketches_per_frame;
    if (sketches_.size() > max_sketches) {
      std::erase_if(sketches_,
                    [&s](const auto& entry) { return !s.atlas.explored(Id{entry.first}.cell()); });
    }
    const auto note = [this](Id id, const Chunk& chunk) {
      sketches_[id.bits] =
          sketch(id.cell(), [&chunk](Cell tile) { return chunk.tiles[index_in_chunk(tile)]; });
    };
    for (const auto seen : s.frame.appeared<Chunk>()) note(seen.id, seen.row);
    for (const auto change : s.frame.changed<Chunk>()) note(change.id, change.now);
    // Some may have come before the first frame that had a hero.
    for (const auto [id, owner, chunk] : s.frame.all<Chunk>()) {
      if (!sketches_.contains(id.bits)) note(id, chunk);
    }
  }

  /// Takes at most one box for each `finest` × `finest` points.
  void draw(const Situation& s, Painter screen, const Projection& view, double finest) {
    int stride = 1;
    while (stride < side && stride * tiles_per_dot * view.scale < finest) stride *= 2;
    for (const Atlas::Page& page : s.atlas.pages) {
      for (int i = 0; i < 64; ++i) {
        if (((page.lines[i / 8] >> (i % 8)) & 1) == 0) continue;
        const Cell chunk{(page.place.x * 8) + (i % 8), (page.place.y * 8) + (i / 8)};
        const Box box = Box::at(view.to_screen(Vec{chunk.x, chunk.y} * chunk_side),
                                Vec{chunk_side, chunk_side} * view.scale);
        if (!box.overlaps(view.box)) continue;
        if (const Sketch* found = find(s, chunk))
          draw_sketch(screen, *found, box, view.box, stride, s.land.biome);
      }
    }
  }

 private:
  static constexpr int tiles_per_dot = 2;
  static constexpr int side = chunk_side / tiles_per_dot;
  static constexpr int sketches_per_frame = 8;
  /// A little more than an atlas holds.
  static constexpr std::size_t max_sketches = 4400;

  using Sketch = std::array<std::array<Tile, side>, side>;

  /// Tiles are listed from plain ground to what is built, so the greatest matters most.
  template <class TileAt>
  static Sketch sketch(Cell chunk, TileAt tile_of) {
    Sketch dots{};
    for (int i = 0; i < chunk_side * chunk_side; ++i) {
      Tile& dot = dots[i / chunk_side / tiles_per_dot][i % chunk_side / tiles_per_dot];
      dot = std::max(dot, tile_of(tile_in_chunk(chunk, static_cast<std::size_t>(i))));
    }
    return dots;
  }

  /// Null if it has to wait for a later frame.
  const Sketch* find(const Situation& s, Cell chunk) {
    const auto found = sketches_.find(Id::of(chunk).bits);
    if (found != sketches_.end()) return &found->second;
    if (budget_ == 0) return nullptr;
    --budget_;
    const Terrain terrain{s.land.seed, s.land.biome};
    return &(sketches_[Id::of(chunk).bits] =
                 sketch(chunk, [&terrain](Cell tile) { return terrain.at(tile); }));
  }

  /// Over a ground of grass, equal neighbours in a row make one box.
  static void draw_sketch(Painter screen, const Sketch& dots, const Box& box, const Box& window,
                          int stride, Biome biome) {
    const auto paint = [&](const Box& part, Tile tile) {
      // A little larger, or soft edges would show as seams.
      const Box wide = part.grown(0.3);
      fill(screen,
           {{maths::max(wide.low.x, window.low.x), maths::max(wide.low.y, window.low.y)},
            {maths::min(wide.high.x, window.high.x), maths::min(wide.high.y, window.high.y)}},
           colour_of(tile, biome));
    };
    paint(box, Tile::grass);
    const double dot = box.size().x / side;
    for (int y = 0; y < side; y += stride) {
      for (int from = 0, to = 0; from < side; from = to) {
        while (to < side && dots[y][to] == dots[y][from]) to += stride;
        if (dots[y][from] == Tile::grass) continue;
        paint({box.low + (Vec{from, y} * dot), box.low + (Vec{to, y + stride} * dot)},
              dots[y][from]);
      }
    }
  }

  std::unordered_map<std::uint64_t, Sketch> sketches_;
  int budget_ = 0;
};

}  // namespace realm::hud
