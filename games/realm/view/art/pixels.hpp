#pragma once

#include <cmath>
#include <cstdint>

#include "sprite.hpp"

// What is drawn in the art's pixels without being a sprite.
namespace realm::art {

/// In [0, 1): the same for a tile each time, and another for each `purpose`.
inline double luck(Cell tile, int purpose) {
  return Terrain{0}.draw(tile, static_cast<std::uint32_t>(100 + purpose));
}
/// A whole number in [0, count).
inline int pick(Cell tile, int purpose, int count) {
  return static_cast<int>(luck(tile, purpose) * count);
}

inline double fraction(double x) { return x - std::floor(x); }
/// Counts `rate` times a second.
inline int beat(double seconds, double rate) { return static_cast<int>(seconds * rate); }
inline Vec snapped(Vec pos, double step = pixel) {
  return Vec{std::rint(pos.x / step), std::rint(pos.y / step)} * step;
}

/// Draws boxes that are measured in pixels from an origin, such as a tile's top left corner.
struct Easel {
  Painter painter;
  Vec origin;

  Easel(Painter on, Vec from) : painter(on), origin(from) {}
  Easel(Painter on, Cell tile) : painter(on), origin(tile.x, tile.y) {}

  Vec at(double x, double y) const { return origin + (Vec{x, y} * pixel); }

  void box(double x, double y, double width, double height, Colour colour) const {
    painter.box(at(x + (width / 2), y + (height / 2)), Vec{width, height} * pixel, colour);
  }
  void wire(Vec from, Vec to, Colour colour) const {
    painter.line(at(from.x, from.y), at(to.x, to.y), 0.45 * pixel, colour);
  }
  /// The texture that stands in for one that did not load.
  void checks(double x, double y, int across, int down, double side, double opacity = 1) const {
    box(x, y, across * side, down * side, palette::ink.faded(opacity));
    for (int row = 0; row < down; ++row) {
      for (int column = row % 2; column < across; column += 2)
        box(x + (column * side), y + (row * side), side, side, palette::missing.faded(opacity));
    }
  }
};

/// A ring of stepped rows. Without `hole` it is a disc.
struct Raster {
  double radius = 1;
  double hole = 0;
  double step = 2 * pixel;
  double cover = 1;  ///< The share of each row that is drawn: less leaves scanlines.
  double tear = 0;   ///< Some bands of rows slip sideways by up to this,
  int take = 0;      ///< and others for each value of this.
};

inline void draw_raster(Painter painter, Vec centre, const Raster& raster, Colour colour) {
  centre = snapped(centre);
  const int rows = static_cast<int>(std::ceil(raster.radius / raster.step));
  for (int row = -rows; row < rows; ++row) {
    const double y = (row + 0.5) * raster.step;
    const auto reach = [y](double radius) {
      return std::rint(maths::sqrt((radius * radius) - (y * y)) / pixel) * pixel;
    };
    const double outer = reach(raster.radius);
    const double inner = reach(raster.hole);
    const Cell band{row >> 2, raster.take};
    const double slip = luck(band, 0) < 0.15 ? raster.tear * (pick(band, 1, 2) == 0 ? -1 : 1) : 0;
    const Vec middle = centre + Vec{slip, y};
    const double height = raster.step * raster.cover;
    if (inner == 0) {
      painter.box(middle, {2 * outer, height}, colour);
      continue;
    }
    for (const double side : {-0.5, 0.5})
      painter.box(middle + Vec{side * (outer + inner), 0}, {outer - inner, height}, colour);
  }
}

/// Squares about `gap` apart on a circle, moved on by `phase` gaps.
inline void draw_dotted_ring(Painter painter, Vec centre, double radius, double gap, double phase,
                             double size, Colour colour) {
  const int count = static_cast<int>(maths::tau * radius / gap);
  for (int i = 0; i < count; ++i) {
    const Vec out = direction((i + fraction(phase)) * maths::tau / count);
    painter.box(centre + (out * radius), {size, size}, colour);
  }
}

/// On the ground, under something that stands.
inline void draw_shadow(Painter painter, Vec foot, double width) {
  painter.box(foot + Vec{0.12 * width, -pixel}, {1.15 * width, 0.42 * width}, palette::shadow,
              {.corner = width});
}

inline void draw_bar(Painter painter, Vec centre, double width, double share, Colour colour) {
  const double filled = width * maths::clamp(share, 0.04, 1);
  painter.box(centre, {width + (1.4 * pixel), 2.7 * pixel}, palette::ink);
  painter.box(centre - Vec{(width - filled) / 2, 0}, {filled, 1.3 * pixel}, colour);
}

}  // namespace realm::art
