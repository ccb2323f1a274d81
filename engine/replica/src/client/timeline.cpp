#include <tandem/replica/client/timeline.hpp>

#include <algorithm>
#include <cstring>

namespace tandem::detail {
namespace {

constexpr std::uint16_t usual_samples = 8;
constexpr std::size_t most_slots_remembered = 1U << 14;

/// The first whose id is not below that. It has no branch that a processor could mispredict.
std::vector<Timeline::Filed>::iterator first_from(std::vector<Timeline::Filed>& filed, Id id) {
  const Timeline::Filed* first = filed.data();
  for (std::size_t count = filed.size(); count > 0; count /= 2)
    first += (count - (count / 2)) * static_cast<std::size_t>(first[count / 2].id.bits < id.bits);
  return filed.begin() + (first - filed.data());
}

}  // namespace

void Track::begin(Id row_id, Slot row_slot) {
  restart();
  id = row_id;
  slot = row_slot;
  place = 0;
  listed = -1;
  ends = never;
  destroyed = false;
}

void Track::copy_record(const Sample* from, void* to) const {
  std::memcpy(to, from, record_length_ * sizeof(Sample));
}

void Track::grow(const Layout& layout) {
  const auto in_samples = [](std::size_t bytes) {
    return (bytes + sizeof(Sample) - 1) / sizeof(Sample);
  };
  const std::size_t rate_bytes =
      std::min(layout.leaves.size(), max_tunable_leaves) * sizeof(std::int32_t);
  Track larger;
  larger.record_length_ = static_cast<std::uint16_t>(1 + in_samples(layout.size));
  larger.capacity_ = std::max<std::uint16_t>(2 * capacity_, usual_samples);
  const std::size_t length =
      (std::size_t{larger.capacity_} * larger.record_length_) + in_samples(rate_bytes);
  larger.store_.resize(length);
  for (std::size_t i = 0; i < count_; ++i) copy_record(record(i), larger.record(i));
  if (count_ > 0) std::memcpy(larger.rates(), rates(), rate_bytes);
  store_ = std::move(larger.store_);
  record_length_ = larger.record_length_;
  capacity_ = larger.capacity_;
  first_ = 0;
}

void Track::add(const Section& section, Tick tick, const std::int32_t* state, Tick horizon) {
  if (count_ == capacity_) {
    for (; count_ == max_samples || (count_ > 1 && sample(1).tick <= horizon); --count_) ++first_;
    if (count_ == capacity_) grow(*section.info->layout);
  }
  std::size_t index = count_;
  if (count_ > 0 && tick <= newest_tick_) {
    while (index > 0 && sample(index - 1).tick >= tick) --index;
    if (sample(index).tick == tick) return;
  }
  for (std::size_t later = count_++; later > index; --later)
    copy_record(record(later - 1), record(later));
  Sample* added = record(index);
  *added = {.tick = tick,
            .owner = {static_cast<std::uint16_t>(state[section.owner_leaf()])},
            .warps = static_cast<std::uint8_t>(state[section.warps_leaf()]),
            .exact = section.exact};
  section.to_row(state, added + 1);
  begins = std::min(begins, tick);
  if (index + 1 < count_) return;

  section_ = &section;
  newest_tick_ = tick;
  const std::int32_t* all_rates = state + section.leaves.size();
  std::int32_t* rate = rates();
  for (const std::uint32_t i : section.tunable) *rate++ = all_rates[i];
}

void Track::restart() {
  count_ = 0;
  begins = never;
  spawned = false;
  displayed = false;
}

std::size_t Track::index_at(double tick) const {
  std::size_t index = count_ - 1U;
  while (index > 0 && static_cast<double>(sample(index).tick) > tick) --index;
  return index;
}

const Track::Sample& Track::read(const Layout& layout, double tick, const Reach& reach,
                                 void* out) const {
  const std::size_t index = index_at(tick);
  const Sample& from = sample(index);
  const double since = std::max(tick - static_cast<double>(from.tick), 0.0);
  if (index + 1 < count_) {
    const Sample& to = sample(index + 1);
    const double t = to.warps == from.warps ? since / static_cast<double>(to.tick - from.tick) : 0;
    blend_objects(layout, row(index), row(index + 1), t, out);
    return from;
  }

  std::memcpy(out, row(index), layout.size);
  const double t = std::min(since, reach.furthest) / reach.ticks_per_snapshot;
  const std::int32_t* rate = rates();
  for (const std::uint32_t i : section_->tunable) {
    const Leaf& leaf = layout.leaves[i];
    const std::int32_t start = leaf.load(out);
    const std::int64_t step = std::int64_t{*rate++} * section_->leaves[i].draw_step;
    const std::int64_t change = difference(leaf, start, confine(leaf, start + step));
    // A timer that has gained was restarted.
    if (leaf.blends() && (leaf.kind != Kind::timer || change < 0))
      leaf.store(out, confine(leaf, start + nearest(static_cast<double>(change) * t)));
  }
  return from;
}

Timeline::Timeline(const Sections& sections)
    : sections_(&sections), tables_(sections.game->tables.size()) {}

Track& Timeline::track_of(const DecodedPart::Row& row) {
  Table& table = tables_[sections_->all[section_of(row.place)].table];
  const std::size_t key = slot_of(row.place) % most_slots_remembered;
  if (key >= table.by_slot.size()) table.by_slot.resize(key + 1);
  Track*& known = table.by_slot[key];
  if (known == nullptr || known->slot != slot_of(row.place) || known->id != row.id)
    known = &look_up(table, row);
  return *known;
}

Track& Timeline::look_up(Table& table, const DecodedPart::Row& row) {
  auto filed = first_from(table.filed, row.id);
  // A key that is used again gets another slot.
  for (; filed != table.filed.end() && filed->id == row.id; ++filed) {
    if (filed->track->slot == slot_of(row.place)) return *filed->track;
    if (filed->track->begins > sections_->tick_of(row.as_of)) break;
  }
  if (table.spare.empty())
    table.spare.push_back(all_.emplace_back(std::make_unique<Track>()).get());
  Track& track = *table.spare.back();
  table.spare.pop_back();
  track.begin(row.id, slot_of(row.place));
  table.filed.insert(filed, {row.id, &track});
  return track;
}

void Timeline::note_row(const DecodedPart& part, const DecodedPart::Row& row, Tick horizon) {
  const Tick tick = sections_->tick_of(part.snapshot);
  Track& track = track_of(row);
  if (!track.destroyed && tick >= track.ends) {
    if (track.ends <= horizon) track.restart();
    track.ends = Track::never;
  }
  if (tick >= track.listed) {
    track.listed = tick;
    track.place = row.place;
  }
  track.spawned |= row.spawned;
  track.add(sections_->all[section_of(row.place)], sections_->tick_of(row.as_of),
            &part.states[row.state], horizon);
}

void Timeline::note_destroyed(const DecodedPart& part, const DecodedPart::Destroyed& gone,
                              Tick horizon) {
  Track& track = track_of(gone.row);
  if (track.destroyed) return;
  track.destroyed = true;
  track.ends = gone.tick;
  track.spawned |= gone.row.spawned;
  track.add(sections_->all[section_of(gone.row.place)], gone.tick, &part.states[gone.row.state],
            horizon);
}

void Timeline::add(const DecodedPart& part, Tick horizon) {
  for (const DecodedPart::Row& row : part.rows) note_row(part, row, horizon);
  for (const DecodedPart::Destroyed& gone : part.destroyed) note_destroyed(part, gone, horizon);
  end_missing(part, horizon);
}

void Timeline::end_missing(const DecodedPart& part, Tick horizon) {
  // An ended track stays until no datagram that is still accepted can speak of its row.
  const Tick tick = sections_->tick_of(part.snapshot);
  const Tick forgotten =
      std::min(horizon, tick - sections_->tick_of(2 * sections_->oldest_baseline));
  for (Table& table : tables_) {
    std::erase_if(table.filed, [&](const Filed& filed) {
      Track& track = *filed.track;
      const bool covered = !part.rebuilding && track.place >= part.begin && track.place < part.end;
      if (covered && !track.destroyed && track.listed < tick)
        track.ends = std::min(track.ends, tick);
      const bool over = part.index == 0 && track.ends < forgotten;
      if (over) table.spare.emplace_back(filed.track)->slot = max_slots;
      return over;
    });
  }
}

Track* Timeline::find(std::size_t table, Id id, Slot slot) {
  std::vector<Filed>& all = tables_[table].filed;
  Track* latest = nullptr;
  for (auto filed = first_from(all, id); filed != all.end() && filed->id == id; ++filed) {
    latest = filed->track;
    if (latest->slot == slot) break;
  }
  return latest;
}

void Timeline::fill(World& world, Tick tick, PlayerId client) const {
  for (std::size_t t = 0; t < tables_.size(); ++t) {
    TableData& table = world.tables[t];
    if (table.info().bulk) continue;
    table.clear();
    for (const Filed& filed : tables_[t].filed) {
      const Track& track = *filed.track;
      if (track.begins > tick || track.ends <= tick) continue;
      const std::size_t index = track.index_at(static_cast<double>(tick));
      const Track::Sample& sample = track.sample(index);
      const bool simulated =
          sample.exact && sample.tick == tick && predicted_by(table.info(), sample.owner, client);
      table.put(
          {.id = track.id, .owner = sample.owner, .warps = sample.warps, .simulated = simulated},
          track.row(index));
    }
  }
}

}  // namespace tandem::detail
