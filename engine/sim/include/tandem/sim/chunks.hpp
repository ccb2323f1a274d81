#pragma once

#include <cmath>

#include <tandem/schema/fields.hpp>
#include <tandem/sim/policies.hpp>

namespace tandem {

/// The square of that side which holds `point`.
inline Cell cell_at(Vec point, double side) {
  constexpr std::int64_t far = (std::int64_t{1} << 30) - 1;
  const auto along = [side](double v) {
    return static_cast<std::int32_t>(detail::saturate(std::floor(v / side), -far, far, 0));
  };
  return {along(point.x), along(point.y)};
}

constexpr Vec centre_of(Cell cell, double side = 1) {
  return Vec{cell.x + 0.5, cell.y + 0.5} * side;
}

/// The 3×3 chunks of that side around `point`.
inline Interest chunks_around(Vec point, double side) {
  const Vec corner{std::floor(point.x / side) * side, std::floor(point.y / side) * side};
  const double up_to_next = side * (2 - 0x1p-20);
  return {corner - Vec{side, side}, corner + Vec{up_to_next, up_to_next}};
}

/// Messages to the world. A chunk that was never saved gets `NewChunk`, whose handler puts its
/// rows. Then every chunk gets `ChunkLoaded`, for what is not saved.
struct NewChunk {
  Cell cell;
};
struct ChunkLoaded {
  Cell cell;
};

/// A field: the 3×3 chunks that a player hears of. It moves on only once they are an eighth of a
/// chunk past its middle one, so pacing along a border loads and sends nothing.
template <int Side>
struct ChunkWindow {
  static constexpr double slack = Side / 8.0;

  Vec2<Int<-(1 << 30), (1 << 30) - 1>> middle;
  TANDEM_FIELDS(middle)

  void follow(Vec pos) {
    const Vec away = pos - centre();
    if (maths::max(std::abs(away.x), std::abs(away.y)) <= (Side / 2.0) + slack) return;
    const Cell cell = cell_at(pos, Side);
    middle = {cell.x, cell.y};
  }

  Interest interest() const { return chunks_around(centre(), Side); }

 private:
  Vec centre() const { return (Vec{middle} + Vec{0.5, 0.5}) * Side; }
};

}  // namespace tandem
