#include <tandem/replica/server/baselines.hpp>

#include <algorithm>
#include <cstring>

namespace tandem::detail {
namespace {

template <class T, class PlaceOf>
std::span<const T> between(std::span<const T> list, RowPlace begin, RowPlace end, PlaceOf place) {
  const auto first = std::partition_point(list.begin(), list.end(),
                                          [&](const T& item) { return place(item) < begin; });
  return {first, std::partition_point(first, list.end(),
                                      [&](const T& item) { return place(item) < end; })};
}

/// How many places below `limit` both lists begin with.
std::uint32_t common_start(std::span<const RowPlace> a, std::span<const RowPlace> b,
                           RowPlace limit) {
  const std::size_t most = std::min(a.size(), b.size());
  constexpr std::uint32_t block = 8;
  std::uint32_t same = 0;
  while (same + block <= most && a[same + block - 1] < limit &&
         std::memcmp(&a[same], &b[same], block * sizeof(RowPlace)) == 0)
    same += block;
  while (same < most && a[same] == b[same] && a[same] < limit) ++same;
  return same;
}

}  // namespace

Baselines::Baselines(const Sections& sections) : sections_(&sections) {
  ranges_.reserve(8);
  next_ranges_.reserve(8);
  destroyed_.reserve(32);
  forget();
}

void Baselines::forget() {
  in_use_ = 0;
  ranges_.assign(1, {0, no_snapshot});
}

std::span<const RowPlace> Baselines::latest() const {
  return in_use_ > 0 ? views_[in_use_ - 1].rows : std::span<const RowPlace>{};
}

SnapshotNumber Baselines::acknowledged() const {
  if (ranges_.empty()) return no_snapshot;  // A game without tables has no places.
  return std::ranges::min(ranges_, {}, &Stamped::snapshot).snapshot;
}

void Baselines::drop_unusable(SnapshotNumber snapshot) {
  const SnapshotNumber oldest = std::max(acknowledged(), snapshot - sections_->oldest_baseline);

  const auto used_end = views_.begin() + static_cast<std::ptrdiff_t>(in_use_);
  const auto kept = std::find_if(
      views_.begin(), used_end, [oldest](const SentView& view) { return view.snapshot >= oldest; });
  in_use_ = static_cast<std::size_t>(used_end - kept);
  std::rotate(views_.begin(), kept, used_end);
  std::erase_if(destroyed_, [oldest](const Stamped& row) { return row.snapshot <= oldest; });
}

void Baselines::note_destroyed(SnapshotNumber snapshot, std::span<const RowPlace> places) {
  drop_unusable(snapshot);
  if (places.empty()) return;
  for (const RowPlace place : places) destroyed_.push_back({place, snapshot});
  std::sort(destroyed_.begin(), destroyed_.end(),
            [](const Stamped& a, const Stamped& b) { return a.place < b.place; });
}

void Baselines::compare(SnapshotNumber snapshot, std::span<const RowPlace> rows,
                        std::vector<Item>& items) const {
  items.clear();
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const RowPlace end = i + 1 < ranges_.size() ? ranges_[i + 1].place : sections_->end;
    compare_range(snapshot, ranges_[i], end, between(rows, 0, end, std::identity{}), items);
  }
}

void Baselines::compare_range(SnapshotNumber snapshot, Stamped from, RowPlace end,
                              std::span<const RowPlace> rows, std::vector<Item>& items) const {
  const auto place_in = [](const Stamped& stamped) { return stamped.place; };
  std::span<const RowPlace> base;
  std::span<const Stamped> held;
  std::int32_t age = 0;
  for (std::size_t i = 0; i < in_use_; ++i) {
    if (views_[i].snapshot != from.snapshot) continue;
    base = between<RowPlace>(views_[i].rows, from.place, end, std::identity{});
    held = between<Stamped>(views_[i].held, from.place, end, place_in);
    age = static_cast<std::int32_t>(snapshot - from.snapshot);
  }
  const auto gone = between<Stamped>(destroyed_, from.place, end, place_in);
  items.push_back({from.place, Item::Kind::baseline, age});

  auto r = static_cast<std::uint32_t>(between(rows, 0, from.place, std::identity{}).size());
  std::size_t b = 0;
  std::size_t h = 0;
  std::size_t g = 0;
  for (;;) {
    // Most rows are simply still there.
    const RowPlace next_held = h < held.size() ? held[h].place : end;
    const RowPlace next_gone = g < gone.size() ? gone[g].place : end;
    const RowPlace limit = std::min(next_held, next_gone);
    const std::uint32_t same = common_start(rows.subspan(r), base.subspan(b), limit);
    if (same > 0) items.push_back({rows[r], Item::Kind::update, age, r, same});
    r += same;
    b += same;

    const RowPlace next_row = r < rows.size() ? rows[r] : end;
    const RowPlace next_base = b < base.size() ? base[b] : end;
    const RowPlace place = std::min({next_row, next_base, next_gone});
    if (place == end) return;
    std::int32_t row_age = age;
    if (place == next_held) {
      row_age = static_cast<std::int32_t>(std::min(snapshot - held[h++].snapshot, greatest_age));
    }
    r += place == next_row ? 1 : 0;
    b += place == next_base ? 1 : 0;
    if (place == next_row) {
      items.push_back(
          {place, place == next_base ? Item::Kind::update : Item::Kind::entered, row_age, r - 1});
    } else if (place != next_gone) {
      items.push_back({place, Item::Kind::left, row_age});
    } else if (gone[g++].snapshot > from.snapshot) {
      items.push_back(
          {place, place == next_base ? Item::Kind::destroyed : Item::Kind::fleeting, row_age});
    }
  }
}

void Baselines::record(SnapshotNumber snapshot, std::span<const RowPlace> rows,
                       const std::vector<Item>* items, std::span<const SentPart> parts,
                       std::size_t most_rows) {
  if (in_use_ == views_.size()) views_.emplace_back();
  SentView& view = views_[in_use_++];
  view.snapshot = snapshot;
  view.parts.reserve(4);
  view.parts.assign(parts.begin(), parts.end());
  view.held.clear();
  // With room for a view to grow, as it does when its viewer walks into a crowd.
  constexpr std::size_t usual_rows = 1024;
  if (view.rows.capacity() < rows.size()) {
    view.rows.reserve(std::min(std::max(usual_rows, 2 * rows.size()), most_rows));
  }
  if (items == nullptr) return view.rows.assign(rows.begin(), rows.end());

  view.rows.clear();
  for (const Item& item : *items) {
    const bool held = item.kind == Item::Kind::held;
    if (held) view.held.push_back({item.place, snapshot - item.age});
    if (held || item.kind == Item::Kind::update || item.kind == Item::Kind::entered) {
      view.rows.push_back(item.place);
    }
  }
}

Baselines::Acknowledged Baselines::acknowledge(Link::Sequence sequence) {
  for (std::size_t v = 0; v < in_use_; ++v) {
    const SentView& view = views_[v];
    const auto part =
        std::find_if(view.parts.begin(), view.parts.end(),
                     [sequence](const SentPart& p) { return p.sequence == sequence; });
    if (part == view.parts.end()) continue;

    next_ranges_.clear();
    const auto add = [this](RowPlace begin, RowPlace end, SnapshotNumber snapshot) {
      const bool continues = !next_ranges_.empty() && next_ranges_.back().snapshot == snapshot;
      if (begin < end && !continues) next_ranges_.push_back({begin, snapshot});
    };
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      const auto [begin, snapshot] = ranges_[i];
      const RowPlace end = i + 1 < ranges_.size() ? ranges_[i + 1].place : sections_->end;
      add(begin, std::min(end, part->begin), snapshot);
      add(std::max(begin, part->begin), std::min(end, part->end),
          std::max(snapshot, view.snapshot));
      add(std::max(begin, part->end), end, snapshot);
    }
    std::swap(ranges_, next_ranges_);
    return {view.snapshot, part->books};
  }
  return {};
}

}  // namespace tandem::detail
