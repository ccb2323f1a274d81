#include "tiles.hpp"

namespace tandem::detail {
namespace {

int index_within(double place, int count) {
  return static_cast<int>(maths::clamp(place, 0, count));
}

void append(std::vector<TileRun>& runs, int row, int column, bool deep) {
  if (runs.empty() || runs.back().row != row || runs.back().deep != deep ||
      runs.back().first + runs.back().count != column) {
    runs.push_back({.row = row, .first = column, .deep = deep});
  }
  ++runs.back().count;
}

}  // namespace

Grid Grid::over(const Box& box, double cell) {
  const Vec size = (box.high - box.low) / cell;
  // Rounded, as the ceiling of a whole number of cells would flicker between two sizes.
  return {.origin = Vec{std::floor(box.low.x / cell), std::floor(box.low.y / cell)} * cell,
          .cell = cell,
          .columns = static_cast<int>(size.x + 2.001),
          .rows = static_cast<int>(size.y + 2.001)};
}

Grid Grid::tiled(int side) const {
  return {.origin = origin,
          .cell = cell * side,
          .columns = (columns + side - 1) / side,
          .rows = (rows + side - 1) / side};
}

void find_tiles(const Shape& shape, const Grid& tiles, double inner, double outer,
                std::vector<TileRun>& runs) {
  runs.clear();
  const Box reach = shape.bounds().grown(maths::max(outer, 0));
  const Vec low = tiles.to_cells(reach.low);
  const Vec high = tiles.to_cells(reach.high) + Vec{1, 1};
  // A distance changes no faster than its place, so a tile's middle speaks for all of it.
  const double slack = tiles.cell * std::numbers::sqrt2 / 2;
  for (int row = index_within(low.y, tiles.rows); row < index_within(high.y, tiles.rows); ++row) {
    for (int column = index_within(low.x, tiles.columns);
         column < index_within(high.x, tiles.columns); ++column) {
      const double away =
          shape.distance(tiles.origin + (Vec{column + 0.5, row + 0.5} * tiles.cell));
      if (away - slack >= outer) continue;
      append(runs, row, column, away + slack < inner);
    }
  }
}

Cover::Cover(const Grid& tiles)
    : columns_(tiles.columns), hidden_(static_cast<std::size_t>(tiles.columns) * tiles.rows) {}

void Cover::add(std::span<const TileRun> runs) {
  for (const TileRun& run : runs) {
    if (run.deep) std::fill_n(hidden_.begin() + (run.row * columns_) + run.first, run.count, true);
  }
}

std::vector<TileRun> Cover::open() const {
  std::vector<TileRun> runs;
  for (int i = 0; i < std::ssize(hidden_); ++i) {
    if (!hidden_[i]) append(runs, i / columns_, i % columns_, false);
  }
  return runs;
}

}  // namespace tandem::detail
