#include <tandem/sim/detail/history.hpp>

#include <algorithm>

#include <tandem/core/random.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// What row `index` of `before` is on its way to.
const void* later(const TableData& before, const TableData& after, std::size_t index) {
  const RowHead& head = before.head(index);
  const std::size_t found = after.find(head.id);
  const bool continuous = found != TableData::absent && after.head(found).warps == head.warps;
  return continuous ? after.row(found) : before.row(index);
}

Vec position_steps(const TableData& table, const void* row) {
  return {table.info().position[0].load(row), table.info().position[1].load(row)};
}

void find_legs(const TableData& before, const TableData& after, std::vector<Leg>& legs) {
  legs.clear();
  for (std::size_t i = 0; i < before.size() && before.info().position != nullptr; ++i) {
    const Vec from = position_steps(before, before.row(i));
    legs.push_back({from, position_steps(before, later(before, after, i)) - from});
  }
}

void index(const TableData& table, const std::vector<Leg>& legs, Whereabouts& whereabouts) {
  double longest = 0;
  for (const Leg& leg : legs) longest = std::max(longest, dot(leg.way, leg.way));
  whereabouts.longest_leg = maths::sqrt(longest);
  whereabouts.indexed = table.info().position != nullptr && table.size() >= Strips::fewest_points;
  if (!whereabouts.indexed) return;
  whereabouts.strips.assign(table.size(),
                            [&](std::size_t i) { return position_steps(table, table.row(i)); });
}

}  // namespace

void Rewound::read(std::size_t index, void* row) const {
  const void* from = before->row(index);
  blend_objects(before->layout(), from, t > 0 ? later(*before, *after, index) : from, t, row);
}

std::size_t Rewound::next_within(std::size_t index, Vec centre, double reach) const {
  const double steps_per_unit = before->info().position->steps_per_unit;
  const auto first_near = [&](auto position_of) {
    const std::size_t end = before->size();
    while (index < end &&
           !within(position_of(index), centre * steps_per_unit, reach * steps_per_unit))
      ++index;
    return index;
  };
  if (t > 0) return first_near([this](std::size_t i) { return legs[i].from + legs[i].way * t; });
  return first_near([this](std::size_t i) { return position_steps(*before, before->row(i)); });
}

std::vector<std::uint32_t> Rewound::all_within(Vec centre, double reach) const {
  const double steps_per_unit = before->info().position->steps_per_unit;
  centre = centre * steps_per_unit;
  reach *= steps_per_unit;
  if (t == 0) return strips->within(centre, reach);
  std::vector<std::uint32_t> found = strips->within(centre, reach + longest_leg + 1);
  std::erase_if(found, [&](std::uint32_t i) {
    return !within(legs[i].from + legs[i].way * t, centre, reach);
  });
  return found;
}

void History::record(Tick tick, const std::vector<TableData>& tables, const Settings& settings) {
  const auto kept = [](const TableData& table) { return table.info().lag == Lag::compensated; };
  if (std::none_of(tables.begin(), tables.end(), kept)) return;

  // One recording at or before the horizon stays, to blend from.
  const Tick horizon = tick - (Tick{settings.rewind_ms} * settings.tick_rate / 1000) - 1;
  std::shared_ptr<Recording> recording;
  while (recordings_.size() >= 2 && recordings_[1]->tick <= horizon) {
    if (recordings_[0].use_count() == 1) recording = recordings_[0];
    recordings_.erase(recordings_.begin());
  }
  if (!recording) {
    recording = std::make_shared<Recording>();
    for (const TableData& table : tables) recording->tables.emplace_back(table.info());
    recording->legs.resize(tables.size());
    recording->whereabouts.resize(tables.size());
  }

  recording->tick = tick;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    if (!kept(tables[t])) continue;
    TableData& copy = recording->tables[t];
    copy = tables[t];
    for (std::size_t i = 0; i < copy.size() && !copy.info().bulk; ++i) {
      round_to_draw_grid(copy.layout(), copy.edit(i));
    }
    if (!recordings_.empty()) find_legs(recordings_.back()->tables[t], copy, recording->legs[t]);
    index(copy, recording->legs[t], recording->whereabouts[t]);
  }
  recordings_.push_back(std::move(recording));
}

Rewound History::at(const TableData& present, std::size_t table, Tick tick,
                    double ticks_before) const {
  if (recordings_.empty()) return {&present, &present, 0};
  const auto age = [&](std::size_t i) { return static_cast<double>(tick - recordings_[i]->tick); };
  std::size_t before = 0;
  while (before + 1 < recordings_.size() && age(before + 1) >= ticks_before) ++before;
  const TableData* first = &recordings_[before]->tables[table];
  const Whereabouts& then = recordings_[before]->whereabouts[table];
  const Strips* strips = then.indexed ? &then.strips : nullptr;
  if (before + 1 == recordings_.size() || age(before) <= ticks_before) {
    return {.before = first, .after = first, .strips = strips};
  }
  const Recording& next = *recordings_[before + 1];
  return {first,
          &next.tables[table],
          (age(before) - ticks_before) / (age(before) - age(before + 1)),
          next.legs[table].data(),
          strips,
          next.whereabouts[table].longest_leg};
}

void History::copy_apart(const History& other) {
  recordings_.resize(other.size());
  for (std::size_t i = 0; i < size(); ++i) {
    if (recordings_[i].use_count() != 1) recordings_[i] = std::make_shared<Recording>();
    *recordings_[i] = *other.recordings_[i];
  }
}

std::uint64_t History::hash(std::uint64_t hash) const {
  for (const auto& recording : recordings_) {
    hash = mix(hash, static_cast<std::uint64_t>(recording->tick));
    for (const TableData& table : recording->tables) hash = table.hash(hash);
  }
  return hash;
}

}  // namespace tandem::detail
