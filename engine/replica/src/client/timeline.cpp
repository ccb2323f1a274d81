#include <tandem/replica/client/timeline.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

bool id_below(const Track& track, Id id) { return track.id < id; }

}  // namespace

void Track::add(const Section& section, Tick tick, const std::int32_t* state) {
  const Layout& layout = *section.info->layout;
  row_size_ = layout.size;
  auto place_in_time = samples_.end();
  while (place_in_time != samples_.begin() && (place_in_time - 1)->tick >= tick) --place_in_time;
  if (place_in_time != samples_.end() && place_in_time->tick == tick) return;

  const auto index = place_in_time - samples_.begin();
  samples_.insert(place_in_time,
                  {.tick = tick,
                   .owner = {static_cast<std::uint16_t>(state[section.owner_leaf()])},
                   .warps = static_cast<std::uint8_t>(state[section.warps_leaf()]),
                   .exact = section.exact});
  std::byte* added =
      &*rows_.insert(rows_.begin() + (index * static_cast<std::ptrdiff_t>(row_size_)),
                     layout.initial.begin(), layout.initial.end());
  section.to_row(state, added);
  begins = std::min(begins, tick);
  if (tick != newest().tick) return;

  ahead_.assign(added, added + row_size_);
  for (const std::uint32_t i : section.tunable) {
    const Leaf& leaf = layout.leaves[i];
    const std::int64_t rate =
        std::int64_t{state[section.leaves.size() + i]} * section.leaves[i].draw_step;
    if (rate != 0 && leaf.blends())
      leaf.store(ahead_.data(), confine(leaf, leaf.load(added) + rate));
  }
}

void Track::forget_before(Tick horizon) {
  const std::size_t surplus = samples_.size() - std::min(samples_.size(), max_samples);
  const auto count =
      static_cast<std::ptrdiff_t>(std::max(index_at(static_cast<double>(horizon)), surplus));
  samples_.erase(samples_.begin(), samples_.begin() + count);
  rows_.erase(rows_.begin(), rows_.begin() + (count * static_cast<std::ptrdiff_t>(row_size_)));
}

void Track::restart() {
  samples_.clear();
  rows_.clear();
  begins = never;
  spawned = false;
  displayed = false;
}

std::size_t Track::index_at(double tick) const {
  std::size_t index = 0;
  while (index + 1 < samples_.size() && static_cast<double>(samples_[index + 1].tick) <= tick)
    ++index;
  return index;
}

const Track::Sample& Track::read(const Layout& layout, double tick, const Reach& reach,
                                 void* out) const {
  const std::size_t index = index_at(tick);
  const Sample& from = samples_[index];
  const double since = std::max(tick - static_cast<double>(from.tick), 0.0);
  if (index + 1 == samples_.size()) {
    const double t = std::min(since, reach.furthest) / reach.ticks_per_snapshot;
    blend_objects(layout, row(index), ahead_.data(), t, out);
  } else {
    const Sample& to = samples_[index + 1];
    const double t = to.warps == from.warps ? since / static_cast<double>(to.tick - from.tick) : 0;
    blend_objects(layout, row(index), row(index + 1), t, out);
  }
  return from;
}

Timeline::Timeline(const Sections& sections)
    : sections_(&sections), tracks_(sections.game->tables.size()) {}

Track& Timeline::track_of(const DecodedPart::Row& row) {
  std::vector<Track>& tracks = tracks_[sections_->all[section_of(row.place)].table];
  auto track = std::lower_bound(tracks.begin(), tracks.end(), row.id, id_below);
  // A key that is used again gets another slot.
  for (; track != tracks.end() && track->id == row.id; ++track) {
    if (track->slot == slot_of(row.place)) return *track;
    if (track->begins > sections_->tick_of(row.as_of)) break;
  }
  return *tracks.emplace(track, row.id, slot_of(row.place));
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
            &part.states[row.state]);
  track.forget_before(horizon);
}

void Timeline::note_destroyed(const DecodedPart& part, const DecodedPart::Destroyed& gone) {
  Track& track = track_of(gone.row);
  if (track.destroyed) return;
  track.destroyed = true;
  track.ends = gone.tick;
  track.spawned |= gone.row.spawned;
  track.add(sections_->all[section_of(gone.row.place)], gone.tick, &part.states[gone.row.state]);
}

void Timeline::add(const DecodedPart& part, Tick horizon) {
  for (const DecodedPart::Row& row : part.rows) note_row(part, row, horizon);
  for (const DecodedPart::Destroyed& gone : part.destroyed) note_destroyed(part, gone);

  // An ended track stays until no datagram that is still accepted can speak of its row.
  const Tick tick = sections_->tick_of(part.snapshot);
  const Tick forgotten =
      std::min(horizon, tick - sections_->tick_of(2 * sections_->oldest_baseline));
  for (std::vector<Track>& tracks : tracks_) {
    for (Track& track : tracks) {
      const bool covered = !part.rebuilding && track.place >= part.begin && track.place < part.end;
      if (covered && !track.destroyed && track.listed < tick)
        track.ends = std::min(track.ends, tick);
    }
    if (part.index != 0) continue;
    std::erase_if(tracks, [forgotten](const Track& track) { return track.ends < forgotten; });
  }
}

Track* Timeline::find(std::size_t table, Id id, Slot slot) {
  std::vector<Track>& tracks = tracks_[table];
  Track* latest = nullptr;
  for (auto track = std::lower_bound(tracks.begin(), tracks.end(), id, id_below);
       track != tracks.end() && track->id == id; ++track) {
    latest = &*track;
    if (track->slot == slot) break;
  }
  return latest;
}

void Timeline::fill(World& world, Tick tick, PlayerId client) const {
  for (std::size_t t = 0; t < tracks_.size(); ++t) {
    TableData& table = world.tables[t];
    if (table.info().bulk) continue;
    table.clear();
    for (const Track& track : tracks_[t]) {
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
