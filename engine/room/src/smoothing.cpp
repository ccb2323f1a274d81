#include "smoothing.hpp"

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>
#include <tandem/schema/numbers.hpp>

namespace tandem::detail {

Smoothing::Smoothing(const TableInfo& table, const Settings& settings)
    : table_(&table), blend_(settings.blend_ms * 1ms), jump_distance_(settings.jump_distance) {
  if (table.bulk) return;
  // An array's elements are left out, as they may have changed places.
  const auto outside_arrays = [&](std::size_t i) {
    const Leaf& leaf = table.layout->leaves[i];
    if (leaf.kind == Kind::real || leaf.kind == Kind::angle) leaves_.push_back(&leaf);
    return 0;
  };
  walk(table.layout->leaves, 0, table.layout->leaves.size(), outside_arrays, [](std::size_t) {});
}

std::vector<Smoothing::Offset>::const_iterator Smoothing::position_of(Id id) const {
  return std::partition_point(offsets_.begin(), offsets_.end(),
                              [id](const Offset& offset) { return offset.id < id; });
}

double Smoothing::remaining(const Offset& offset, Time now) const {
  return now - offset.since >= blend_ ? 0
                                      : 1 - (to_seconds(now - offset.since) / to_seconds(blend_));
}

void Smoothing::correct(Id id, const void* guess, const void* truth, Time now) {
  const auto differs = [&](const Leaf* leaf) { return leaf->load(guess) != leaf->load(truth); };
  if (std::none_of(leaves_.begin(), leaves_.end(), differs)) return;
  if (table_->position != nullptr &&
      distance(table_->place(id, guess), table_->place(id, truth)) > jump_distance_) {
    return cancel(id);
  }

  auto offset = offsets_.begin() + (position_of(id) - offsets_.begin());
  if (offset == offsets_.end() || offset->id != id) {
    offset = offsets_.insert(offset, {id, now, std::vector<double>(leaves_.size())});
  }
  const double left = remaining(*offset, now);
  offset->since = now;
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    const Leaf& leaf = *leaves_[i];
    offset->steps[i] = (offset->steps[i] * left) +
                       static_cast<double>(difference(leaf, leaf.load(truth), leaf.load(guess)));
  }
}

void Smoothing::cancel(Id id) {
  const auto offset = position_of(id);
  if (offset != offsets_.end() && offset->id == id) offsets_.erase(offset);
}

void Smoothing::apply(Id id, void* row, Time now) const {
  const auto offset = position_of(id);
  if (offset == offsets_.end() || offset->id != id) return;
  const double left = remaining(*offset, now);
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    const Leaf& leaf = *leaves_[i];
    leaf.store(row, confine(leaf, leaf.load(row) + nearest(offset->steps[i] * left)));
  }
}

void Smoothing::forget_finished(Time now) {
  std::erase_if(offsets_, [&](const Offset& offset) { return remaining(offset, now) == 0; });
}

}  // namespace tandem::detail
