#include <tandem/replica/server/baselines.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace tandem::detail {
namespace {

/// Room for a steady game, so that it stops allocating.
constexpr std::size_t usual_turns = 48;
constexpr std::size_t usual_unacknowledged = 6;
constexpr std::size_t usual_destroyed = 24;

template <class T, class Key, class KeyOf = std::identity>
std::span<const T> between(std::span<const T> list, Key begin, Key end, KeyOf key = {}) {
  const auto first = std::ranges::lower_bound(list, begin, {}, key);
  return {first, std::ranges::lower_bound(first, list.end(), end, {}, key)};
}

/// The index of the first row from `first` on that is not below `place`. It has no branch that a
/// processor could mispredict.
std::uint32_t find_from(std::span<const RowPlace> rows, std::uint32_t first, RowPlace place) {
  auto count = static_cast<std::uint32_t>(rows.size()) - first;
  if (count == 0) return first;
  for (; count > 1; count -= count / 2)
    first += (count / 2) & (0 - std::uint32_t{rows[first + (count / 2) - 1] < place});
  return first + (rows[first] < place ? 1 : 0);
}

constexpr std::ptrdiff_t places_per_block = 8;

bool same_block(const RowPlace* a, const RowPlace* b) {
  std::array<std::uint64_t, places_per_block / 2> left{};
  std::array<std::uint64_t, places_per_block / 2> right{};
  std::memcpy(left.data(), a, sizeof left);
  std::memcpy(right.data(), b, sizeof right);
  std::uint64_t differing = 0;
  for (std::size_t i = 0; i < left.size(); ++i) differing |= left[i] ^ right[i];
  return differing == 0;
}

/// Lists what is in only one of two ascending lists, which are mostly the same.
void find_turns(std::span<const RowPlace> before, std::span<const RowPlace> after,
                std::vector<RowPlace>& turns) {
  turns.clear();
  const RowPlace* was = before.data();
  const RowPlace* is = after.data();
  const RowPlace* const was_end = was + before.size();
  const RowPlace* const is_end = is + after.size();
  while (was != was_end && is != is_end) {
    while (std::min(was_end - was, is_end - is) > places_per_block && same_block(was, is)) {
      was += places_per_block;
      is += places_per_block;
    }
    // Counted without a branch, as where they part is anyone's guess.
    if (std::min(was_end - was, is_end - is) > places_per_block) {
      unsigned differing = 0;
      for (unsigned i = 0; i < places_per_block; ++i) differing |= (was[i] != is[i] ? 1U : 0U) << i;
      const int same = std::countr_zero(differing);
      was += same;
      is += same;
    }
    const RowPlace left = *was;
    const RowPlace right = *is;
    if (left != right) turns.push_back(std::min(left, right));
    was += left <= right ? 1 : 0;
    is += right <= left ? 1 : 0;
  }
  turns.insert(turns.end(), was, was_end);
  turns.insert(turns.end(), is, is_end);
}

template <class T>
void drop_before(std::vector<T>& oldest_first, SnapshotNumber snapshot) {
  auto kept = oldest_first.begin();
  while (kept != oldest_first.end() && kept->snapshot < snapshot) ++kept;
  oldest_first.erase(oldest_first.begin(), kept);
}

}  // namespace

Baselines::Baselines(const Sections& sections) : sections_(&sections) {
  parts_.reserve(usual_unacknowledged);
}

void Baselines::forget() {
  latest_snapshot_ = acknowledged_ = no_snapshot;
  latest_.clear();
  parts_.clear();
  turns_.clear();
  held_.clear();
  ranges_.clear();
}

void Baselines::drop_unusable(SnapshotNumber snapshot) {
  const SnapshotNumber oldest = std::max(acknowledged_, snapshot - sections_->oldest_baseline);
  drop_before(parts_, oldest);
  drop_before(turns_, oldest + 1);
  drop_before(held_, oldest);
  // A budget that was tight for a moment should not cost memory for good.
  if (held_.empty()) held_.shrink_to_fit();
  std::erase_if(destroyed_, [oldest](const Stamped& row) { return row.snapshot <= oldest; });
}

void Baselines::note_destroyed(SnapshotNumber snapshot, std::span<const RowPlace> places) {
  drop_unusable(snapshot);
  if (places.empty()) return;
  destroyed_.reserve(usual_destroyed);
  for (const RowPlace place : places) destroyed_.push_back({place, snapshot});
  std::ranges::sort(destroyed_, {}, &Stamped::place);
}

void Baselines::compare(SnapshotNumber snapshot, std::span<const RowPlace> rows,
                        bool sure_to_arrive, Comparison& found) const {
  found.items.clear();
  find_turns(latest_, rows, found.turns);
  const RowPlace end = sections_->end;
  // One that was cut short covers only its first places.
  if (sure_to_arrive && !parts_.empty() && parts_.back().end == end)
    return compare_range(snapshot, {0, latest_snapshot_}, end, rows, found);
  if (ranges_.empty()) return compare_range(snapshot, {0, acknowledged_}, end, rows, found);
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const RowPlace next = i + 1 < ranges_.size() ? ranges_[i + 1].place : end;
    compare_range(snapshot, ranges_[i], next, rows.first(find_from(rows, 0, next)), found);
  }
}

std::span<const RowPlace> Baselines::turns_since(Stamped from, RowPlace end,
                                                 Comparison& found) const {
  std::span<const RowPlace> newest = found.turns;
  if (from.place > 0 || end < sections_->end) newest = between(newest, from.place, end);
  if (turns_.empty() || turns_.back().snapshot <= from.snapshot) return newest;

  std::vector<RowPlace>& all = found.scratch;
  all.assign(newest.begin(), newest.end());
  for (const auto& [place, snapshot] : turns_) {
    if (snapshot > from.snapshot && place >= from.place && place < end) all.push_back(place);
  }
  std::ranges::sort(all);
  // Two turns of a place undo each other.
  std::size_t kept = 0;
  for (const RowPlace place : std::span<const RowPlace>{all}) {
    if (kept > 0 && all[kept - 1] == place) {
      --kept;
    } else {
      all[kept++] = place;
    }
  }
  return {all.data(), kept};
}

std::span<const Baselines::Held> Baselines::held_in(Stamped from, RowPlace end) const {
  const auto all = between<Held>(held_, from.snapshot, from.snapshot + 1, &Held::snapshot);
  return between(all, from.place, end, &Held::place);
}

void Baselines::compare_range(SnapshotNumber snapshot, Stamped from, RowPlace end,
                              std::span<const RowPlace> rows, Comparison& found) const {
  std::uint32_t r = from.place > 0 ? find_from(rows, 0, from.place) : 0;
  const bool usable =
      from.snapshot != no_snapshot && snapshot - from.snapshot <= sections_->oldest_baseline;
  const auto age = static_cast<std::int32_t>(usable ? snapshot - from.snapshot : 0);
  auto turns = usable ? turns_since(from, end, found) : rows.subspan(r);
  auto held = usable ? held_in(from, end) : std::span<const Held>{};
  auto gone = between<Stamped>(destroyed_, from.place, end, &Stamped::place);
  std::vector<Item>& items = found.items;
  items.push_back({from.place, Item::Kind::baseline, age});

  for (;;) {
    const RowPlace next_turn = turns.empty() ? end : turns[0];
    const RowPlace next_held = held.empty() ? end : held[0].place;
    const RowPlace next_gone = gone.empty() ? end : gone[0].place;
    const RowPlace place = std::min({next_turn, next_held, next_gone});
    // Most rows are simply still there.
    const auto past =
        place == end ? static_cast<std::uint32_t>(rows.size()) : find_from(rows, r, place);
    if (past > r) items.push_back({rows[r], Item::Kind::update, age, r, past - r});
    if (place == end) return;

    r = past;
    const bool in_view = r < rows.size() && rows[r] == place;
    const bool in_base = in_view != (place == next_turn);
    std::int32_t row_age = age;
    if (place == next_turn) turns = turns.subspan(1);
    if (place == next_held) {
      row_age =
          static_cast<std::int32_t>(std::min<SnapshotNumber>(age + held[0].age, greatest_age));
      held = held.subspan(1);
    }
    if (in_view) {
      items.push_back({place, in_base ? Item::Kind::update : Item::Kind::entered, row_age, r++});
    } else if (place != next_gone) {
      items.push_back({place, Item::Kind::left, row_age});
    } else if (gone[0].snapshot > from.snapshot) {
      items.push_back({place, in_base ? Item::Kind::destroyed : Item::Kind::fleeting, row_age});
    }
    if (place == next_gone) gone = gone.subspan(1);
  }
}

void Baselines::record(SnapshotNumber snapshot, std::span<const RowPlace> rows, bool all_sent,
                       std::span<const SentPart> parts, Comparison& sent) {
  if (!all_sent) {
    sent.scratch.clear();
    for (const Item& item : sent.items) {
      const bool held = item.kind == Item::Kind::held;
      if (held) held_.push_back({snapshot, item.place, item.age});
      if (held || item.kind == Item::Kind::update || item.kind == Item::Kind::entered)
        sent.scratch.push_back(item.place);
    }
    rows = sent.scratch;
    find_turns(latest_, rows, sent.turns);
  }
  // With no earlier snapshot to go back to, how this one differs does not matter.
  if (!parts_.empty() && !sent.turns.empty()) {
    turns_.reserve(usual_turns);
    for (const RowPlace place : sent.turns) turns_.push_back({place, snapshot});
  }
  parts_.insert(parts_.end(), parts.begin(), parts.end());
  latest_snapshot_ = snapshot;
  if (sent.turns.empty()) return;
  // With room for a view to grow, as it does when its viewer walks into a crowd.
  if (latest_.capacity() < rows.size()) latest_.reserve((2 * rows.size()) + usual_turns);
  latest_.assign(rows.begin(), rows.end());
}

const SentPart* Baselines::acknowledge(Link::Sequence sequence) {
  const auto part = std::ranges::find(parts_, sequence, &SentPart::sequence);
  if (part == parts_.end()) return nullptr;
  if (ranges_.empty() && part->begin == 0 && part->end == sections_->end) {
    acknowledged_ = std::max(acknowledged_, part->snapshot);
    return &*part;
  }

  if (ranges_.empty()) ranges_.push_back({0, acknowledged_});
  next_ranges_.clear();
  const auto add = [this](RowPlace begin, RowPlace end, SnapshotNumber snapshot) {
    const bool continues = !next_ranges_.empty() && next_ranges_.back().snapshot == snapshot;
    if (begin < end && !continues) next_ranges_.push_back({begin, snapshot});
  };
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const auto [begin, snapshot] = ranges_[i];
    const RowPlace end = i + 1 < ranges_.size() ? ranges_[i + 1].place : sections_->end;
    add(begin, std::min(end, part->begin), snapshot);
    add(std::max(begin, part->begin), std::min(end, part->end), std::max(snapshot, part->snapshot));
    add(std::max(begin, part->end), end, snapshot);
  }
  std::swap(ranges_, next_ranges_);
  acknowledged_ = std::ranges::min(ranges_, {}, &Stamped::snapshot).snapshot;
  if (ranges_.size() == 1) ranges_.clear();
  return &*part;
}

}  // namespace tandem::detail
