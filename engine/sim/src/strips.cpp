#include <tandem/sim/detail/strips.hpp>

#include <algorithm>

namespace tandem::detail {

std::size_t Strips::strip_at(double x) const {
  const double strip = (x - left_) * strips_per_unit_;
  const auto last = static_cast<double>(starts_.size() - 2);
  return strip > 0 ? static_cast<std::size_t>(std::min(strip, last)) : 0;
}

void Strips::sort() {
  sorted_.resize(unsorted_.size());
  if (unsorted_.empty()) return;
  const auto [left, right] = std::ranges::minmax(unsorted_, {}, &Vec::x);
  const std::size_t strips = (unsorted_.size() / 2) + 1;
  left_ = left.x;
  strips_per_unit_ = right.x > left.x ? static_cast<double>(strips) / (right.x - left.x) : 0;

  starts_.assign(strips + 1, 0);
  for (const Vec& point : unsorted_) ++starts_[strip_at(point.x)];
  for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  for (std::uint32_t i = 0; i < unsorted_.size(); ++i) {
    sorted_[--starts_[strip_at(unsorted_[i].x)]] = {unsorted_[i], i};
  }
}

std::vector<std::uint32_t> Strips::within(Vec centre, double reach) const {
  std::vector<std::uint32_t> found;
  if (sorted_.empty()) return found;
  // A strip to spare on each side, against rounding.
  const std::size_t first = std::max<std::size_t>(strip_at(centre.x - reach), 1) - 1;
  const std::size_t past = std::min(strip_at(centre.x + reach) + 2, starts_.size() - 1);
  for (std::size_t i = starts_[first]; i < starts_[past]; ++i) {
    if (tandem::within(sorted_[i].point, centre, reach)) found.push_back(sorted_[i].number);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace tandem::detail
