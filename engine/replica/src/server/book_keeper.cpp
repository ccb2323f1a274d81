#include <tandem/replica/server/book_keeper.hpp>

namespace tandem::detail {

void BookKeeper::prepare_for_play() {
  encoders_.assign(2, *current_);
  for (RowEncoder& encoder : encoders_) encoder.reserve();
}

void BookKeeper::sample(SnapshotNumber snapshot, SnapshotNumber oldest_baseline,
                        std::span<const RowPlace> rows, std::span<const Item> items,
                        std::size_t most) {
  const Section& section = current_->section();
  const RowPlace begin = place_of(section.index);
  const RowPlace end = place_of(section.index + 1);
  const auto index_of = [rows](RowPlace place) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(rows, place) - rows.begin());
  };
  const std::uint32_t first = index_of(begin);
  const std::uint32_t past = index_of(end);
  sampled_rows_ += (static_cast<float>(past - first) - sampled_rows_) / 4;
  if (encoders_.empty() || first == past) return;

  // Each sample begins elsewhere, so that in time all rows have their turn.
  const auto stride = static_cast<std::uint32_t>((past - first + most - 1) / most);
  std::uint32_t next = first + (++turns_ % stride);
  for (const Item& item : items) {
    if (item.kind != Item::Kind::update && item.kind != Item::Kind::entered) continue;
    for (; next < std::min(item.first + item.count, past); next += stride) {
      if (next < item.first) continue;
      if (item.kind == Item::Kind::entered) {
        if (item.age > 0) learner_.observe_whole();
      } else if (item.age <= oldest_baseline) {
        observe(slot_of(rows[next]), snapshot, item.age);
      }
    }
  }
}

void BookKeeper::observe(Slot slot, SnapshotNumber snapshot, std::int64_t age) {
  if (ledger_->unchanged(slot, age)) return learner_.observe_rest(current_->section(), age);
  const Ledger::Moment then = ledger_->moment(snapshot - age);
  const Ledger::Moment now = ledger_->moment(snapshot);
  if (then.continues(slot) && now.continues(slot))
    learner_.observe(*current_, then.sighting(slot), now.sighting(slot), age);
}

bool BookKeeper::review(SnapshotNumber snapshot, SnapshotNumber lifetime,
                        std::vector<LeafCode>& scratch) {
  const float rows = rows_per_viewer_ * static_cast<float>(lifetime);
  if (encoders_.empty() || !learner_.improve(*current_, rows, scratch)) return false;
  RowEncoder& next = encoders_[static_cast<std::size_t>(++version_ & 1)];
  next.assign(scratch);
  current_ = &next;
  since_ = snapshot;
  return true;
}

}  // namespace tandem::detail
