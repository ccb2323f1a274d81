#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "../palette.hpp"

namespace realm::art {

/// The side of one of the art's pixels, in tiles.
inline constexpr double pixel = 1.0 / 12;

/// How one copy of a sprite is drawn.
struct Paint {
  Colour main = palette::paper;
  Colour trim = palette::paper;
  Colour edge = palette::ink;
  Colour wash = colours::white.faded(0);  ///< Mixed into all but the edge, by its alpha.
  Vec scale{pixel, pixel};                ///< Of a pixel. A negative one mirrors.
  int sunk = 0;                           ///< The rows at the bottom that are left out.
  double tear = 0;                        ///< Bands of rows slip sideways by this many pixels.
};

/// Pixel art, written as lines of letters, that gets an outline and is drawn as a few boxes.
///
/// `a`, `b` and `c` are the paint's main colour, its shade and its light; `x`, `y` and `z` are the
/// same of its trim. `colour_for` has the other letters, and a dot is empty.
class Sprite {
 public:
  /// `picture` starts with a line break, and ends without one.
  explicit Sprite(std::string_view picture) {
    Grid grid = read(picture);
    outline(grid);
    // Each colour may run on under those that follow it, which takes far fewer boxes.
    for (const char letter : std::string_view{"#bpyaxotsczgrmkew"}) cover(grid, letter);
  }

  /// In pixels, with the outline.
  Vec size() const { return {width_, height_}; }

  /// `foot` is the middle of its bottom edge.
  void stand(Painter painter, Vec foot, const Paint& paint = {}) const {
    const int rows = height_ - paint.sunk;
    char letter = 0;
    Colour colour;
    for (const Patch& patch : patches_) {
      if (patch.letter != letter) colour = washed(letter = patch.letter, paint);
      const int end = std::min(patch.bottom, rows);
      for (int top = patch.top; top < end;) {
        const int band = top / band_rows;
        const int bottom = paint.tear == 0 ? end : std::min(end, (band + 1) * band_rows);
        const double slip = paint.tear * ((band * 2 % 3) - 1);
        const Vec middle{((patch.left + patch.right - width_) / 2.0) + slip,
                         ((top + bottom) / 2.0) - rows};
        painter.box(foot + Vec{middle.x * paint.scale.x, middle.y * paint.scale.y},
                    {(patch.right - patch.left) * std::abs(paint.scale.x),
                     (bottom - top) * std::abs(paint.scale.y)},
                    colour);
        top = bottom;
      }
    }
  }

  void draw(Painter painter, Vec centre, const Paint& paint = {}) const {
    stand(painter, centre + Vec{0, height_ * paint.scale.y / 2}, paint);
  }

 private:
  static constexpr int max_side = 26;
  static constexpr int band_rows = 3;
  using Grid = std::array<std::array<char, max_side>, max_side>;

  struct Patch {
    int left, top, right, bottom;
    char letter;
  };

  static Colour colour_for(char letter, const Paint& paint) {
    switch (letter) {
      case 'a': return paint.main;
      case 'b': return palette::darker(paint.main);
      case 'c': return palette::lighter(paint.main, 0.42);
      case 'x': return paint.trim;
      case 'y': return palette::darker(paint.trim);
      case 'z': return mix(paint.trim, colours::white, 0.6);
      case 'o': return palette::wood;
      case 'p': return palette::bark;
      case 's': return palette::steel;
      case 't': return palette::slate;
      case 'g': return palette::gold;
      case 'r': return palette::danger;
      case 'm': return palette::missing;
      case 'e': return palette::wire;
      case 'w': return palette::paper;
      default: return palette::ink;
    }
  }

  static Colour washed(char letter, const Paint& paint) {
    if (letter == '#') return paint.edge;
    const Colour wash{paint.wash.red, paint.wash.green, paint.wash.blue};
    return mix(colour_for(letter, paint), wash, paint.wash.alpha);
  }

  /// Leaves a margin for the outline. What exceeds `max_side` is left out.
  Grid read(std::string_view picture) {
    Grid grid{};
    int x = 0;
    int y = 0;
    for (const char letter : picture) {
      x = letter == '\n' ? 0 : x + 1;
      y += letter == '\n' ? 1 : 0;
      if (letter == '\n' || std::max(x, y) + 2 > max_side) continue;
      width_ = std::max(width_, x + 2);
      height_ = y + 2;
      if (letter != '.') grid[y][x] = letter;
    }
    return grid;
  }

  static void outline(Grid& grid) {
    for (int y = 1; y + 1 < max_side; ++y) {
      for (int x = 1; x + 1 < max_side; ++x) {
        if (grid[y][x] == 0 || grid[y][x] == '#') continue;
        for (char* next : {&grid[y - 1][x], &grid[y + 1][x], &grid[y][x - 1], &grid[y][x + 1]})
          *next = *next == 0 ? '#' : *next;
      }
    }
  }

  template <class Each>
  static void for_each_pixel(Patch patch, const Each& each) {
    for (int y = patch.top; y < patch.bottom; ++y) {
      for (int x = patch.left; x < patch.right; ++x) each(x, y);
    }
  }

  static int count(const Grid& grid, Patch patch, char letter) {
    int found = 0;
    for_each_pixel(patch, [&](int x, int y) { found += grid[y][x] == letter ? 1 : 0; });
    return found;
  }

  /// As far as it meets no empty pixel, along one axis.
  static Patch grown(const Grid& grid, Patch patch, bool across) {
    for (const int step : {-1, 1}) {
      for (Patch next = patch;; patch = next) {
        int& low = across ? next.left : next.top;
        int& high = across ? next.right : next.bottom;
        (step < 0 ? low : high) += step;
        if (low < 0 || high > max_side || count(grid, next, 0) > 0) break;
      }
    }
    return patch;
  }

  /// Adds patches over every pixel of that letter, and then empties those pixels.
  void cover(Grid& grid, char letter) {
    constexpr char covered = '+';
    constexpr Patch whole{0, 0, max_side, max_side, 0};
    for_each_pixel(whole, [&](int x, int y) {
      if (grid[y][x] != letter) return;
      const Patch seed{x, y, x + 1, y + 1, letter};
      const Patch wide = grown(grid, grown(grid, seed, true), false);
      const Patch tall = grown(grid, grown(grid, seed, false), true);
      patches_.push_back(count(grid, wide, letter) >= count(grid, tall, letter) ? wide : tall);
      for_each_pixel(patches_.back(), [&](int u, int v) {
        if (grid[v][u] == letter) grid[v][u] = covered;
      });
    });
    for_each_pixel(whole, [&](int x, int y) {
      if (grid[y][x] == covered) grid[y][x] = 0;
    });
  }

  std::vector<Patch> patches_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace realm::art
