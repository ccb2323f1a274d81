#include <tandem/replica/server/row_grid.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include <tandem/core/bits.hpp>

namespace tandem::detail {
namespace {

constexpr std::size_t block = 4;
using Block [[gnu::vector_size(block * sizeof(std::uint32_t))]] = std::uint32_t;

Block block_at(const std::vector<std::uint32_t>& column, std::size_t index) {
  Block values{};
  std::memcpy(&values, &column[index], sizeof values);
  return values;
}

/// About two points to a bucket.
std::int64_t side_for(std::size_t points) {
  return std::min(std::int64_t{1} << (bits_for(points / 2) / 2), std::int64_t{256});
}

}  // namespace

void RowGrid::reserve(std::size_t points) {
  added_.reserve(points);
  for (auto* column : {&xs_, &ys_, &slots_}) column->reserve(points + block);
  starts_.reserve(static_cast<std::size_t>(side_for(points) * side_for(points)) + 1);
}

void RowGrid::clear() {
  added_.clear();
  built_ = false;
}

void RowGrid::build(std::int64_t box_side) {
  built_ = true;
  side_ = side_for(added_.size());
  // Small buckets waste little at a box's edges. But the grid repeats, so a box should span no more
  // of it than it does of the world, and only a part of it in any case. A sample tells the extent.
  GridBox spread{added_[0].x, added_[0].y, added_[0].x, added_[0].y};
  for (std::size_t i = 0; i < added_.size(); i += (added_.size() / 64) + 1) {
    const auto [x, y] = std::pair<std::int64_t, std::int64_t>{added_[i].x, added_[i].y};
    spread = {std::min(spread.low_x, x), std::min(spread.low_y, y), std::max(spread.high_x, x),
              std::max(spread.high_y, y)};
  }
  const std::int64_t extent = std::max(spread.high_x - spread.low_x, spread.high_y - spread.low_y);
  const std::int64_t fair_share = (side_ * box_side / (extent + 1)) + 1;
  const std::int64_t across_box = std::clamp<std::int64_t>(std::min(side_ / 4, fair_share), 1, 16);
  shift_ =
      bits_for(static_cast<std::uint64_t>(std::max<std::int64_t>(box_side - 1, 0) / across_box));

  const auto bucket = [this](const Point& point) {
    return static_cast<std::size_t>((((std::int64_t{point.y} >> shift_) & (side_ - 1)) * side_) +
                                    ((std::int64_t{point.x} >> shift_) & (side_ - 1)));
  };
  starts_.assign(static_cast<std::size_t>(side_ * side_) + 1, 0);
  for (const Point& point : added_) ++starts_[bucket(point)];
  for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  const auto put = [this](std::size_t index, const Point& point) {
    xs_[index] = static_cast<std::uint32_t>(point.x);
    ys_[index] = static_cast<std::uint32_t>(point.y);
    slots_[index] = point.slot;
  };
  for (auto* column : {&xs_, &ys_, &slots_}) column->resize(added_.size() + block);
  for (const Point& point : added_) put(--starts_[bucket(point)], point);
  for (std::size_t i = 0; i < block; ++i) put(added_.size() + i, added_[0]);
}

void RowGrid::find(const GridBox& wanted, SlotSet& found) {
  using Range = std::numeric_limits<std::int32_t>;
  const GridBox box{std::max<std::int64_t>(wanted.low_x, Range::min()),
                    std::max<std::int64_t>(wanted.low_y, Range::min()),
                    std::min<std::int64_t>(wanted.high_x, Range::max()),
                    std::min<std::int64_t>(wanted.high_y, Range::max())};
  if (added_.empty() || box.high_x < box.low_x || box.high_y < box.low_y) return;
  const auto low_x = static_cast<std::uint32_t>(box.low_x);
  const auto low_y = static_cast<std::uint32_t>(box.low_y);
  const auto width = static_cast<std::uint32_t>(box.high_x - box.low_x);
  const auto height = static_cast<std::uint32_t>(box.high_y - box.low_y);
  if (!built_) build(std::max(width, height));

  // A block is tested at once. One that runs over a bucket's end tests points again, harmlessly.
  const auto scan = [&](std::int64_t first_bucket, std::int64_t count) {
    std::size_t next = starts_[static_cast<std::size_t>(first_bucket)];
    const std::size_t end = starts_[static_cast<std::size_t>(first_bucket + count)];
    for (; next < end; next += block) {
      const auto inside =
          (block_at(xs_, next) - low_x <= width) & (block_at(ys_, next) - low_y <= height);
      const Block marked = (block_at(slots_, next) << 1) | (std::bit_cast<Block>(inside) & 1);
      for (std::size_t i = 0; i < block; ++i) found.add_if(marked[i] >> 1, (marked[i] & 1) != 0);
    }
  };
  const std::int64_t first_column = (box.low_x >> shift_) & (side_ - 1);
  const std::int64_t columns = std::min((box.high_x >> shift_) - (box.low_x >> shift_) + 1, side_);
  const std::int64_t unwrapped = std::min(columns, side_ - first_column);
  const std::int64_t rows = std::min((box.high_y >> shift_) - (box.low_y >> shift_) + 1, side_);
  for (std::int64_t i = 0; i < rows; ++i) {
    const std::int64_t row_start = (((box.low_y >> shift_) + i) & (side_ - 1)) * side_;
    scan(row_start + first_column, unwrapped);
    scan(row_start, columns - unwrapped);
  }
}

}  // namespace tandem::detail
