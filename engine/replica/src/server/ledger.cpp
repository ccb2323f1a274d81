#include <tandem/replica/server/ledger.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

constexpr Slot no_slot = max_slots;
constexpr std::size_t usual_players = 64;

}  // namespace

Ledger::Ledger(const TableInfo& info, SnapshotNumber oldest_baseline)
    : info_(&info),
      // After the leaves: owner, teleports, and whether the row continues from the snapshot before.
      stride_(info.bulk ? 0 : info.layout->leaves.size() + 3),
      // The oldest baseline's rates need the snapshot before it.
      frames_(oldest_baseline + 2),
      last_(info),
      pending_(info),
      buried_(info) {}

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
  const std::size_t slack = (needed / 4) + std::min<std::size_t>(2 * needed, 16);
  const std::size_t capacity = std::min<std::size_t>(needed + slack, max_slots - 1);
  const std::size_t added = capacity - rows_.size();
  free_.reserve(capacity);
  free_.insert(free_.begin(), added, 0);
  for (std::size_t i = 0; i < added; ++i) free_[i] = static_cast<Slot>(capacity - 1 - i);
  rows_.resize(capacity);
  frames_.resize(capacity * stride_);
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
  if (!info_->bulk) last_.reserve(capacity);
  next_live_.reserve(capacity);
  retired_.reserve(capacity);
  owned_.reserve(capacity);
  first_owned_.reserve(std::min(capacity, usual_players));
  grid_.reserve(capacity);
  const std::size_t usual_losses = std::min((capacity / 16) + 16, capacity);
  pending_.reserve(usual_losses);
  buried_.reserve(usual_losses);
  pending_ticks_.reserve(usual_losses);
  destroyed_slots_.reserve(usual_losses);
}

Slot Ledger::take_slot() {
  if (free_.empty()) return no_slot;
  const Slot slot = free_.back();
  free_.pop_back();
  return slot;
}

bool Ledger::still_at_rest(const TableData& table) const {
  if (changed_ || snapshot_ == no_snapshot || pending_.size() > 0) return false;
  const bool moved = !live_.empty() && table.size() > 0 && row(live_[0].slot).value != table.row(0);
  return !moved && table.has_rows_of(last_);
}

std::size_t Ledger::pair_with_slots(const TableData& table) {
  std::size_t new_rows = 0;
  destroyed_slots_.clear();
  for (std::size_t i = 0; i < buried_.size(); ++i) {
    const Id id = buried_.head(i).id;
    const auto known = std::lower_bound(live_.begin(), live_.end(), id,
                                        [](const Live& live, Id key) { return live.id < key; });
    const bool found = known != live_.end() && known->id == id;
    destroyed_slots_.push_back(found ? std::exchange(known->slot, no_slot) : no_slot);
    new_rows += destroyed_slots_.back() == no_slot ? 1 : 0;
  }
  next_live_.clear();
  auto known = live_.begin();
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Id id = table.head(i).id;
    while (known != live_.end() && known->id < id) ++known;
    const bool found = known != live_.end() && known->id == id;
    const bool same = found && !info_->bulk &&
                      std::memcmp(last_.row(static_cast<std::size_t>(known - live_.begin())),
                                  table.row(i), info_->layout->size) == 0;
    next_live_.push_back({id, found ? std::exchange(known->slot, no_slot) : no_slot, same});
    new_rows += next_live_.back().slot == no_slot ? 1 : 0;
  }
  for (const Live& gone : live_) {
    if (gone.slot != no_slot) retired_.push_back({gone.slot, snapshot_});
  }
  std::swap(live_, next_live_);
  return new_rows;
}

void Ledger::capture(const TableData& table, SnapshotNumber snapshot) {
  if (still_at_rest(table)) {
    snapshot_ = snapshot;
    return frames_.repeat_until(snapshot);
  }
  follows_last_ = snapshot == snapshot_ + 1;
  snapshot_ = snapshot;
  owners_changed_ = buried_.size() + pending_.size() > 0 || live_.size() != table.size();
  changed_ = owners_changed_ || info_->bulk;
  std::swap(pending_, buried_);
  pending_.clear();

  make_room(pair_with_slots(table));
  frame_ = frames_.begin(snapshot);
  public_.reset(capacity());
  ranged_.reset(capacity());
  grid_.clear();
  team_.clear();

  const auto enter = [this](Slot& slot, const TableData& from, std::size_t index, bool same) {
    const bool is_new = slot == no_slot;
    if (is_new) slot = take_slot();
    if (slot != no_slot) record(slot, from.head(index), from.row(index), is_new, same);
    return slot != no_slot;
  };
  for (std::size_t i = 0; i < table.size(); ++i) {
    // Once rows have come and gone, their slots are in no order.
    constexpr std::size_t ahead = 8;
    if (i + ahead < live_.size() && live_[i + ahead].slot != no_slot)
      __builtin_prefetch(&rows_[live_[i + ahead].slot], 1);
    enter(live_[i].slot, table, i, live_[i].same);
  }
  for (std::size_t i = 0; i < buried_.size(); ++i) {
    if (!enter(destroyed_slots_[i], buried_, i, false)) continue;
    rows_[destroyed_slots_[i]].destroyed = pending_ticks_[i];
    retired_.push_back({destroyed_slots_[i], snapshot});
  }
  std::erase(destroyed_slots_, no_slot);
  pending_ticks_.clear();
  if (owners_changed_) index_owners();
  if (!info_->bulk) last_ = table;
}

void Ledger::index_owners() {
  owned_.clear();
  const auto add = [this](Slot slot) {
    if (slot != no_slot && rows_[slot].head.owner) owned_.push_back({rows_[slot].head.owner, slot});
  };
  for (const Live& live : live_) add(live.slot);
  for (const Slot slot : destroyed_slots_) add(slot);
  std::sort(owned_.begin(), owned_.end());

  first_owned_.clear();
  for (std::uint32_t i = 0; i < owned_.size(); ++i)
    first_owned_.resize(owned_[i].owner.number + 1U, i);
  if (!owned_.empty()) first_owned_.push_back(static_cast<std::uint32_t>(owned_.size()));
}

void Ledger::record(Slot slot, const RowHead& head, const void* value, bool is_new, bool same) {
  Row& row = rows_[slot];
  // A rate would give away where a row was before it jumped, or what it was while hidden.
  const bool continues = !is_new && follows_last_ && row.head.warps == head.warps &&
                         row.head.audience == head.audience && row.head.owner == head.owner;
  owners_changed_ |= is_new || row.head.owner != head.owner;
  if (is_new) row = {.born = snapshot_};
  row.head = head;
  row.value = value;
  classify(slot);
  // The block may hold this very row already, from its last turn.
  if (info_->bulk || (continues && same && row.still_since < frame_.stale_as_of)) return;

  std::int32_t* now = frame_.numbers + (slot * stride_);
  flatten(*info_->layout, value, now);
  now[stride_ - 3] = head.owner.number;
  now[stride_ - 2] = head.warps;
  now[stride_ - 1] = continues ? 1 : 0;
  if (!continues) {
    row.still_since = snapshot_;
  } else if (!same && !std::equal(now, now + stride_ - 1, values(slot, snapshot_ - 1))) {
    row.still_since = snapshot_ + 1;
  }
  changed_ |= row.still_since >= snapshot_;
}

void Ledger::classify(Slot slot) {
  const Row& row = rows_[slot];
  const Audience audience = row.head.audience;
  if (audience == Audience::team) {
    team_.push_back(slot);
  } else if (audience == Audience::everyone ||
             (audience == Audience::in_range && !info_->placed())) {
    public_.add(slot);
  } else if (audience == Audience::in_range) {
    ranged_.add(slot);
    if (info_->cell_side > 0) {
      grid_.add({row.head.id.cell().x, row.head.id.cell().y, slot});
    } else {
      grid_.add({info_->position[0].load(row.value), info_->position[1].load(row.value), slot});
    }
  }
}

}  // namespace tandem::detail
