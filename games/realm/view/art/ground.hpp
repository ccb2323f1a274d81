#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "window.hpp"

// The grounds, and the ragged edges between them.
namespace realm::art {

constexpr Colour colour_of(Floor floor) {
  using realm::colour_of;
  switch (floor) {
    case Floor::deep: return Colour::hex(0x37538c);
    case Floor::water: return colour_of(Tile::water);
    case Floor::sand: return colour_of(Tile::sand);
    case Floor::gravel: return colour_of(Tile::gravel);
    case Floor::paving: return Colour::hex(0x635a78);
    case Floor::rubble: return colour_of(Tile::rubble);
    case Floor::grass: return colour_of(Tile::grass);
    case Floor::meadow: return Colour::hex(0x517c5c);
    case Floor::moss: return colour_of(Tile::moss);
    case Floor::ice: return colour_of(Tile::ice);
    case Floor::snow: return colour_of(Tile::grass, Biome::tundra);
    case Floor::drift: return Colour::hex(0x9aa2ca);
    case Floor::frost: return colour_of(Tile::moss, Biome::tundra);
    case Floor::planks: return palette::bark;
    case Floor::none: break;
  }
  return palette::unloaded;
}
using realm::colour_of;

/// The commonest floor is the background. The others take a box for each run of a row, and those
/// overlap a little, so that no seam shows.
inline void draw_floors(Canvas& canvas, const Window& window) {
  std::array<int, static_cast<std::size_t>(Floor::none) + 1> counts{};
  window.for_each([&](Cell /*tile*/, const Window::Spot& spot) {
    ++counts[static_cast<std::size_t>(spot.floor)];
  });
  const auto commonest = static_cast<Floor>(std::ranges::max_element(counts) - counts.begin());
  canvas.background(colour_of(commonest));
  for (int y = window.low.y; y < window.high.y; ++y) {
    for (int x = window.low.x, end = x; x < window.high.x; x = end) {
      const Floor floor = window[{x, y}].floor;
      while (end < window.high.x && window[{end, y}].floor == floor) ++end;
      const Vec size = Vec{end - x, 1} + Vec{window.point, window.point};
      if (floor != commonest) canvas.box(Vec{x, y} + (size / 2), size, colour_of(floor));
    }
  }
}

/// Where a neighbour's ground grows into a tile.
class Fringe {
 public:
  Fringe(Painter painter, const Window& window, Cell tile)
      : easel_(painter, tile), window_(&window), tile_(tile), own_(window[tile].floor) {}

  void draw() const {
    if (own_ == Floor::water) {
      const double swell = maths::sin((1.6 * window_->seconds) + (0.45 * (tile_.x + tile_.y)));
      for (std::size_t side = 0; side < 4; ++side) {
        if (!grows_in(side)) continue;
        const double wash = std::rint(1.6 + swell);
        grow(side, wash + 1, mix(colour_of(Floor::water), palette::foam, 0.55 - (0.15 * swell)));
      }
      for (std::size_t side = 0; side < 4; ++side) {
        if (grows_in(side)) grow(side, 1, palette::darker(colour_of(across(side)), 0.25));
      }
    }
    for (std::size_t side = 0; side < 4; ++side) {
      if (grows_in(side)) grow(side, 0, colour_of(across(side)));
    }
  }

 private:
  Floor across(std::size_t side) const { return (*window_)[beside(tile_, sides[side % 4])].floor; }

  bool grows_in(std::size_t side) const {
    const Floor other = across(side);
    return other > own_ && other < Floor::planks && other != Floor::paving;
  }

  /// `along` runs clockwise around the tile.
  void strip(std::size_t side, double along, double length, double depth, Colour colour) const {
    switch (side) {
      case 0: return easel_.box(12 - depth, along, depth + 0.3, length, colour);
      case 1: return easel_.box(12 - along - length, 12 - depth, length, depth + 0.3, colour);
      case 2: return easel_.box(-0.3, 12 - along - length, depth + 0.3, length, colour);
      default: return easel_.box(along, -0.3, length, depth + 0.3, colour);
    }
  }

  void grow(std::size_t side, double more, Colour colour) const {
    const int purpose = 10 + (3 * static_cast<int>(side));
    const int start = 1 + pick(tile_, purpose, 5);
    strip(side, 0, 12, 1 + more, colour);
    strip(side, start, 3 + pick(tile_, purpose + 1, 4), 2 + more, colour);
    if (pick(tile_, purpose + 2, 2) == 0) strip(side, start + 1, 2, 3 + more, colour);
    if (across(side + 1) != across(side)) return;
    // Steps across an inner corner make a staircase of tiles into a slope.
    for (const Vec step : {Vec{9, 3}, Vec{7, 5}, Vec{5, 7}, Vec{3, 9}})
      strip(side, 12 - step.x - more, step.x + more, step.y + more, colour);
  }

  Easel easel_;
  const Window* window_;
  Cell tile_;
  Floor own_;
};

}  // namespace realm::art
