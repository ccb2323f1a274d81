#include "mirror.hpp"

#include <algorithm>

namespace tandem::detail {

Mirror::Mirror(const Sections& sections, PlayerId me, Tick tick, std::uint64_t seed)
    : sections_(&sections),
      me_(me),
      reader_(sections, sections.snapshot_after(tick)),
      timeline_(sections),
      bulk_(*sections.game),
      world_(sections.game->tables) {
  world_.seed = seed;
}

SnapshotReader::Result Mirror::read(BitReader& in, Tick horizon) {
  const SnapshotReader::Result result = reader_.read(in);
  if (result != SnapshotReader::Result::decoded) return result;
  const SnapshotReader::Progress& progress = reader_.progress();
  if (following_) {
    timeline_.add(reader_.part(), horizon);
    // A straggler may bring a row that has left since.
    for (const auto& kept : reader_.kept()) {
      if (kept->snapshot > progress.snapshot) timeline_.end_missing(*kept, horizon);
    }
    if (followed_since_ == no_snapshot && progress.parts == 1) followed_since_ = progress.snapshot;
  }
  // While a view is being rebuilt, the timeline keeps rows that the snapshot says nothing of.
  if (progress.complete() && !reader_.part().rebuilding)
    complete_ = std::max(complete_, progress.snapshot);

  const SnapshotNumber newest = unconfirmed_.empty() ? confirmed_ : unconfirmed_.back().snapshot;
  if (progress.has_exact_rows() && progress.snapshot > newest) {
    if (static_cast<SnapshotNumber>(unconfirmed_.size()) > sections_->oldest_baseline) {
      unconfirmed_.erase(unconfirmed_.begin());
    }
    unconfirmed_.push_back({progress.snapshot, progress.status});
  }
  return result;
}

std::optional<SnapshotStatus> Mirror::confirm() {
  const auto found =
      std::find_if(unconfirmed_.rbegin(), unconfirmed_.rend(),
                   [this](const Whole& w) { return bulk_.has_received(w.status.bulk_needed); });
  if (found == unconfirmed_.rend()) return {};
  const Whole whole = *found;
  unconfirmed_.erase(unconfirmed_.begin(), found.base());
  confirmed_ = whole.snapshot;

  world_.tick = sections_->tick_of(whole.snapshot);
  world_.speed = whole.status.speed;
  bulk_.fill(world_, world_.tick, me_);
  has_world_ = followed_since_ != no_snapshot && whole.snapshot >= followed_since_;
  if (has_world_) {
    timeline_.fill(world_, world_.tick, me_);
    world_.history.record(world_.tick, world_.tables, sections_->game->settings);
  }
  return whole.status;
}

bool Mirror::complete_view(World& view) const {
  if (!has_world_ || complete_ != confirmed_) return false;
  view = world_;
  timeline_.fill(view, view.tick, me_);
  return true;
}

}  // namespace tandem::detail
