#pragma once

#include <span>
#include <vector>

#include <tandem/geometry/shape.hpp>

namespace tandem::detail {

/// Squares that lie on the world: texels, pixels, or tiles of either.
struct Grid {
  Vec origin;
  double cell = 1;
  int columns = 0;
  int rows = 0;

  /// Covers `box` with cells whose corners are multiples of `cell`, so that what is sampled on it
  /// does not shimmer as the box moves. Its size follows from the box's size alone.
  static Grid over(const Box& box, double cell);

  /// In squares of `side` × `side` cells.
  Grid tiled(int side) const;
  Vec to_cells(Vec world) const { return (world - origin) / cell; }
  Vec size() const { return {columns, rows}; }
  Box box() const { return {origin, origin + (size() * cell)}; }
};

/// Neighbouring tiles of one row.
struct TileRun {
  int row = 0;
  int first = 0;
  int count = 0;
  bool deep = false;  ///< The shape's distance need not be evaluated in them.
};

/// Sets `runs` to the tiles in which the shape's distance is anywhere below `outer`. Those in which
/// it is everywhere below `inner` may be marked as deep.
void find_tiles(const Shape& shape, const Grid& tiles, double inner, double outer,
                std::vector<TileRun>& runs);

/// Which tiles some shape hides entirely.
class Cover {
 public:
  explicit Cover(const Grid& tiles);

  /// Only deep runs hide anything.
  void add(std::span<const TileRun> runs);
  std::vector<TileRun> open() const;

 private:
  int columns_;
  std::vector<bool> hidden_;
};

}  // namespace tandem::detail
