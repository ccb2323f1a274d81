#include <tandem/sim/detail/strips.hpp>

#include <algorithm>

namespace tandem::detail {

std::size_t Strips::strip_at(double x) const {
  const double strip = (x - left_) * strips_per_unit_;
  return strip > 0 ? static_cast<std::uint32_t>(std::min(strip, last_strip_)) : 0;
}

void Strips::sort() {
  sorted_.resize(unsorted_.size());
  if (unsorted_.empty()) return;
  const auto [left, right] = std::ranges::minmax(unsorted_, {}, &Vec::x);
  const std::size_t strips = (unsorted_.size() / 2) + 1;
  last_strip_ = static_cast<double>(strips - 1);
  left_ = left.x;
  strips_per_unit_ = right.x > left.x ? static_cast<double>(strips) / (right.x - left.x) : 0;

  starts_.assign(strips + 1, 0);
  for (const Vec& point : unsorted_) ++starts_[strip_at(point.x)];
  for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  for (std::uint32_t i = 0; i < unsorted_.size(); ++i) {
    sorted_[--starts_[strip_at(unsorted_[i].x)]] = i;
  }
}

std::vector<std::uint32_t> Strips::within(Vec centre, double reach) const {
  std::vector<std::uint32_t> found;
  if (sorted_.empty()) return found;
  // A little wider, against rounding.
  const double across = std::abs(reach) + ((std::abs(reach) + std::abs(centre.x)) * 1e-12);
  const std::size_t past = starts_[strip_at(centre.x + across) + 1];
  for (std::size_t i = starts_[strip_at(centre.x - across)]; i < past; ++i) {
    if (tandem::within(unsorted_[sorted_[i]], centre, reach)) found.push_back(sorted_[i]);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace tandem::detail
