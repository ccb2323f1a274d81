#include <tandem/replica/server/ledger.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

constexpr Slot no_slot = max_slots;
constexpr std::uint32_t no_standing = UINT32_MAX;
constexpr std::size_t usual_players = 64;

std::uint32_t standing_of(const RowHead& head) {
  return StoredFormat::trailer_of(head) | (static_cast<std::uint32_t>(head.audience) << 24);
}

void reset_unused_elements(const Layout& layout, void* row) {
  const Leaves leaves = layout.leaves;
  walk(
      leaves, 0, leaves.size(),
      [&](std::size_t i) { return leaves[i].element_leaves > 0 ? leaves[i].load(row) : 0; },
      [&](std::size_t i) { leaves[i].store(row, leaves[i].initial); });
}

bool values_differ(const StoredFormat& format, const std::byte* a, const std::byte* b) {
  for (const std::uint32_t bits : format.value_bits) {
    if (((word_at(a) ^ word_at(b)) & bits) != 0) return true;
    a += sizeof bits;
    b += sizeof bits;
  }
  return false;
}

}  // namespace

Ledger::Ledger(const StoredFormat& format, SnapshotNumber oldest_baseline)
    : format_(&format),
      // The oldest baseline's rates need the snapshot before it.
      frames_(oldest_baseline + 2),
      pending_(*format.info),
      buried_(*format.info) {}

void Ledger::note_destroyed(const TableData& rows, Tick tick) {
  for (std::size_t i = 0; i < rows.size() && pending_.size() < max_rows_per_table; ++i) {
    pending_.append(rows, i);
    pending_ticks_.push_back(tick);
  }
}

void Ledger::forget_destroyed() {
  pending_.clear();
  pending_ticks_.clear();
}

void Ledger::make_room(std::size_t new_rows) {
  const auto reusable = std::find_if(retired_.begin(), retired_.end(), [this](const Retired& r) {
    return r.snapshot + frames_.depth() > snapshot_;
  });
  for (auto r = retired_.begin(); r != reusable; ++r) free_.push_back(r->slot);
  retired_.erase(retired_.begin(), reusable);
  if (new_rows <= free_.size()) return;

  // With slack, so that a game whose size is steady stops allocating.
  const std::size_t needed = rows_.size() + new_rows - free_.size();
  const std::size_t slack = (needed / 8) + std::min<std::size_t>(2 * needed, 24);
  const std::size_t capacity = std::min<std::size_t>(needed + slack, max_slots - 1);
  const std::size_t added = capacity - rows_.size();
  free_.reserve(capacity);
  free_.insert(free_.begin(), added, 0);
  for (std::size_t i = 0; i < added; ++i) free_[i] = static_cast<Slot>(capacity - 1 - i);
  rows_.resize(capacity);
  public_.grow(capacity);
  ranged_.grow(capacity);
  if (info().bulk) {
    bulk_values_.resize(capacity);
  } else {
    still_since_.resize(capacity);
    frames_.resize((capacity * format_->stride) + StoredFormat::overhang);
  }
  if (in_play_) reserve_lists();
}

void Ledger::prepare_for_play() {
  in_play_ = true;
  frames_.fill_up();
  reserve_lists();
}

void Ledger::reserve_lists() {
  const std::size_t capacity = rows_.size();
  live_.reserve(capacity);
  next_live_.reserve(capacity);
  retired_.reserve(capacity);
  owned_.reserve(capacity);
  first_owned_.reserve(std::min(capacity, usual_players));
  const std::size_t usual_losses = std::min((capacity / 16) + 16, capacity);
  pending_.reserve(usual_losses);
  buried_.reserve(usual_losses);
  pending_ticks_.reserve(usual_losses);
  destroyed_slots_.reserve(usual_losses);
}

bool Ledger::has_ids_of(const TableData& table) const {
  if (table.size() != live_.size()) return false;
  for (std::size_t i = 0; i < live_.size(); ++i) {
    if (live_[i].id != table.head(i).id) return false;
  }
  return true;
}

bool Ledger::still_at_rest(const TableData& table) const {
  if (changed_ || snapshot_ == no_snapshot || pending_.size() > 0 || !has_ids_of(table))
    return false;
  for (std::size_t i = 0; i < live_.size(); ++i) {
    if (live_[i].standing != standing_of(table.head(i)) ||
        !equal_objects(table.layout(), value(live_[i].slot), table.row(i)))
      return false;
  }
  return true;
}

std::size_t Ledger::pair_with_slots(const TableData& table) {
  std::size_t new_rows = 0;
  for (std::size_t i = 0; i < buried_.size(); ++i) {
    const Id id = buried_.head(i).id;
    const auto known = std::ranges::lower_bound(live_, id, {}, &Live::id);
    const bool found = known != live_.end() && known->id == id;
    destroyed_slots_.push_back(found ? std::exchange(known->slot, no_slot) : no_slot);
    new_rows += destroyed_slots_.back() == no_slot ? 1 : 0;
  }
  next_live_.resize(table.size());
  const Live* known = live_.data();
  const Live* const end = known + live_.size();
  for (std::size_t i = 0; i < next_live_.size(); ++i) {
    const Id id = table.head(i).id;
    for (; known != end && known->id < id; ++known) retire(known->slot);
    if (known != end && known->id == id && known->slot != no_slot) [[likely]] {
      next_live_[i] = *known++;
    } else {
      next_live_[i] = {id, no_slot, no_standing};
      ++new_rows;
    }
  }
  for (; known != end; ++known) retire(known->slot);
  std::swap(live_, next_live_);
  return new_rows;
}

void Ledger::retire(Slot slot) {
  if (slot == no_slot) return;
  unlist(slot);
  retired_.push_back({slot, snapshot_});
  changed_ = true;
}

void Ledger::capture(const TableData& table, SnapshotNumber snapshot) {
  if (still_at_rest(table)) {
    snapshot_ = snapshot;
    return frames_.repeat_until(snapshot);
  }
  const std::byte* previous = snapshot == snapshot_ + 1 ? latest_ : nullptr;
  snapshot_ = snapshot;
  changed_ = info().bulk || pending_.size() + destroyed_slots_.size() > 0;
  for (const Slot slot : destroyed_slots_) unlist(slot);
  destroyed_slots_.clear();
  std::swap(pending_, buried_);
  pending_.clear();
  if (buried_.size() > 0 || !has_ids_of(table)) make_room(pair_with_slots(table));

  const FrameRing::Block block = frames_.begin(snapshot);
  latest_ = block.bytes;
  stale_as_of_ = block.stale_as_of;
  for (std::size_t i = 0; i < live_.size(); ++i)
    record(live_[i], table.head(i), table.row(i), previous);
  for (std::size_t i = 0; i < buried_.size(); ++i) {
    Slot& slot = destroyed_slots_[i];
    Live gone{{}, slot, slot == no_slot ? no_standing : standing_of(rows_[slot].head)};
    record(gone, buried_.head(i), buried_.row(i), previous);
    slot = gone.slot;
    if (slot == no_slot) continue;
    rows_[slot].destroyed = pending_ticks_[i];
    retired_.push_back({slot, snapshot});
  }
  std::erase(destroyed_slots_, no_slot);
  pending_ticks_.clear();
  if (std::exchange(audiences_changed_, false)) index_audiences();
}

inline void Ledger::record(Live& live, const RowHead& head, const void* value,
                           const std::byte* previous) {
  // A rate would give away where a row was before it jumped, or what it was while hidden.
  if (live.standing != standing_of(head)) [[unlikely]] {
    if (!enlist(live, head)) return;
    previous = nullptr;
  }
  const StoredFormat& format = *format_;
  if (format.stride == 0) {
    bulk_values_[live.slot] = value;
    return;
  }
  const Layout& layout = *format.info->layout;
  const std::byte* was = previous != nullptr ? previous + (live.slot * format.stride) : nullptr;
  SnapshotNumber& still_since = still_since_[live.slot];
  const bool same =
      was != nullptr && still_since < snapshot_ && std::memcmp(was, value, layout.size) == 0;
  // The block may hold this very row already, from its last turn.
  if (same && still_since < stale_as_of_) return;

  std::byte* now = latest_ + (live.slot * format.stride);
  std::memcpy(now, value, layout.size);
  const std::uint32_t trailer =
      StoredFormat::trailer_of(head) | (was != nullptr ? StoredFormat::continues : 0);
  std::memcpy(now + format.trailer, &trailer, sizeof trailer);
  if (same) return;
  if (format.has_arrays) reset_unused_elements(layout, now);
  if (was == nullptr) {
    still_since = snapshot_;
  } else if (values_differ(format, was, now)) {
    still_since = snapshot_ + 1;
  }
  changed_ |= still_since >= snapshot_;
}

bool Ledger::enlist(Live& live, const RowHead& head) {
  if (live.slot != no_slot) {
    unlist(live.slot);
  } else if (free_.empty()) {
    return false;
  } else {
    live.slot = free_.back();
    free_.pop_back();
    rows_[live.slot] = {.born = snapshot_};
  }
  live.standing = standing_of(head);
  rows_[live.slot].head = head;
  audiences_changed_ |= head.owner || head.audience == Audience::team;
  const bool in_range = head.audience == Audience::in_range;
  ranged_.add_if(live.slot, in_range && info().placed());
  public_.add_if(live.slot, head.audience == Audience::everyone || (in_range && !info().placed()));
  return true;
}

void Ledger::unlist(Slot slot) {
  const RowHead& head = rows_[slot].head;
  audiences_changed_ |= head.owner || head.audience == Audience::team;
  ranged_.remove(slot);
  public_.remove(slot);
}

void Ledger::index_audiences() {
  owned_.clear();
  team_.clear();
  const auto add = [this](Slot slot, std::uint32_t standing) {
    const PlayerId owner{static_cast<std::uint16_t>(standing)};
    if (slot != no_slot && owner) owned_.push_back({owner, slot});
    if (static_cast<Audience>(standing >> 24) == Audience::team) team_.push_back(slot);
  };
  for (const Live& live : live_) add(live.slot, live.standing);
  for (const Slot slot : destroyed_slots_) add(slot, standing_of(rows_[slot].head));
  std::sort(owned_.begin(), owned_.end());

  first_owned_.clear();
  for (std::uint32_t i = 0; i < owned_.size(); ++i)
    first_owned_.resize(owned_[i].owner.number + 1U, i);
  if (!owned_.empty()) first_owned_.push_back(static_cast<std::uint32_t>(owned_.size()));
}

}  // namespace tandem::detail
