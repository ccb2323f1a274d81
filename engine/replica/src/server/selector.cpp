#include <tandem/replica/server/selector.hpp>

#include <algorithm>
#include <cmath>

namespace tandem::detail {
namespace {

/// Beyond any position, in steps.
constexpr std::int64_t far = std::int64_t{1} << 32;

GridBox box_in_steps(const TableInfo& table, const Interest& interest) {
  // A box with a NaN edge is empty.
  const auto low = [](double steps) { return saturate(steps, -far, far, far); };
  const auto high = [](double steps) { return saturate(steps, -far, far, -far); };
  if (table.cell_side > 0) {
    const Vec from = interest.low / table.cell_side;
    const Vec to = interest.high / table.cell_side;
    return {low(std::floor(from.x)), low(std::floor(from.y)), high(std::floor(to.x)),
            high(std::floor(to.y))};
  }
  const double x_steps = table.position[0].steps_per_unit;
  const double y_steps = table.position[1].steps_per_unit;
  return {low(std::ceil(interest.low.x * x_steps)), low(std::ceil(interest.low.y * y_steps)),
          high(std::floor(interest.high.x * x_steps)), high(std::floor(interest.high.y * y_steps))};
}

int team_of(const World& world, PlayerId player) {
  const Seat* seat = world.seat(player);
  return seat != nullptr ? seat->team.value() : 0;
}

bool contains(std::span<const RowPlace> places, RowPlace place) {
  return std::binary_search(places.begin(), places.end(), place);
}

}  // namespace

Selector::Selector(const ServerInfo& server, const Sections& sections, std::span<Ledger> ledgers)
    : server_(&server),
      sections_(&sections),
      ledgers_(ledgers),
      visible_(ledgers.size()),
      listed_(ledgers.size()) {}

const Selection& Selector::select(Simulation& simulation, World& world, PlayerId viewer,
                                  std::span<const RowPlace> previous) {
  simulation.inspect(world);
  const Interest interest =
      server_->interest != nullptr ? server_->interest(simulation, viewer) : Interest::everything();
  std::size_t capacity = 0;
  for (const Ledger& ledger : ledgers_) capacity += ledger.capacity();
  places_.resize(capacity + 1);
  exact_.clear();
  exact_.reserve(2 * capacity);
  selection_.destroyed.clear();
  selection_.destroyed.reserve(capacity);
  selection_.bulk.clear();
  selection_.focus = focus_of(viewer, interest);
  candidates_.clear();
  candidates_.reserve(capacity);

  for (std::size_t t = first_game_table; t < ledgers_.size(); ++t) {
    own_ = ledgers_[t].rows_of(viewer);
    find_visible(t, interest, simulation, world, viewer);
    if (ledgers_[t].info().bulk) {
      visible_[t].for_each([&](Slot slot) { selection_.bulk.push_back(place_of(t, slot)); });
    } else {
      take_destroyed(t, viewer, previous);
      propose_exact(t);
    }
  }
  std::sort(selection_.destroyed.begin(), selection_.destroyed.end());

  take_exact(viewer, previous);
  std::ranges::copy(exact_, places_.begin());
  std::size_t end = exact_.size();
  for (std::size_t t = first_game_table; t < ledgers_.size(); ++t) {
    if (!ledgers_[t].info().bulk) end = list_drawn(t, end);
  }
  selection_.rows = {places_.data(), end};
  return selection_;
}

std::size_t Selector::list_drawn(std::size_t table, std::size_t begin) {
  // Where everyone sees the same rows, they are listed once.
  Listed& listed = listed_[table];
  if (begin == listed.begin && visible_[table] == listed.rows) return listed.end;
  const RowPlace after = places_[listed.end];
  const RowPlace* end =
      visible_[table].list(place_of(sections_->drawn_of_table[table]), &places_[begin]);
  // Listing writes a little past its end, where later tables' stretches are.
  if (end == &places_[listed.end]) {
    places_[listed.end] = after;
  } else {
    for (std::size_t later = table + 1; later < listed_.size(); ++later)
      listed_[later].begin = SIZE_MAX;
  }
  std::swap(listed.rows, visible_[table]);
  listed.begin = begin;
  listed.end = static_cast<std::size_t>(end - places_.data());
  return listed.end;
}

Vec Selector::focus_of(PlayerId viewer, const Interest& interest) const {
  for (const Ledger& ledger : ledgers_) {
    if (!ledger.info().placed() || ledger.rows_of(viewer).empty()) continue;
    const Ledger::Row& row = ledger.row(ledger.rows_of(viewer)[0].slot);
    return ledger.info().place(row.head.id, row.value);
  }
  const Vec middle = (interest.low + interest.high) / 2;
  return std::isfinite(middle.x + middle.y) ? middle : Vec{};
}

void Selector::find_visible(std::size_t table, const Interest& interest, Simulation& simulation,
                            World& world, PlayerId viewer) {
  Ledger& ledger = ledgers_[table];
  SlotSet& visible = visible_[table];
  visible = ledger.public_rows();
  if (!ledger.grid().empty()) {
    const GridBox box = box_in_steps(ledger.info(), interest);
    if (std::max(box.low_x, box.low_y) == -far && std::min(box.high_x, box.high_y) == far) {
      visible.add_all(ledger.ranged_rows());
    } else {
      ledger.grid().find(box, visible);
    }
  }
  if (const int team = ledger.team_rows().empty() ? 0 : team_of(world, viewer); team != 0) {
    for (const Slot slot : ledger.team_rows()) {
      visible.add_if(slot, team_of(world, ledger.row(slot).head.owner) == team);
    }
  }
  for (const Ledger::Owned& own : own_) {
    visible.add_if(own.slot, ledger.row(own.slot).head.audience != Audience::nobody);
  }
  if (const Filter filter = server_->filters[table]) {
    visible.for_each([&](Slot slot) {
      simulation.inspect(world, ledger.row(slot).head);
      if (!filter(simulation, ledger.row(slot).value, viewer)) visible.remove(slot);
    });
  }
}

void Selector::take_destroyed(std::size_t table, PlayerId viewer,
                              std::span<const RowPlace> previous) {
  for (const Slot slot : ledgers_[table].destroyed_rows()) {
    if (!visible_[table].has(slot)) continue;
    visible_[table].remove(slot);
    const RowPlace exact = place_of(sections_->exact_of_table[table], slot);
    const bool was_exact =
        ledgers_[table].row(slot).head.owner == viewer || contains(previous, exact);
    selection_.destroyed.push_back(was_exact ? exact
                                             : place_of(sections_->drawn_of_table[table], slot));
  }
}

void Selector::propose_exact(std::size_t table) {
  const auto propose = [&](Slot slot) {
    candidates_.push_back({place_of(sections_->exact_of_table[table], slot), 0});
  };
  if (ledgers_[table].info().predict == Predict::visible) return visible_[table].for_each(propose);
  for (const Ledger::Owned& own : own_) {
    if (visible_[table].has(own.slot)) propose(own.slot);
  }
}

double Selector::rank_of(RowPlace place, PlayerId viewer,
                         std::span<const RowPlace> previous) const {
  const Ledger& ledger = ledgers_[sections_->all[section_of(place)].table];
  const Ledger::Row& row = ledger.row(slot_of(place));
  const Vec away = ledger.info().placed()
                       ? ledger.info().place(row.head.id, row.value) - selection_.focus
                       : Vec{};
  // A row keeps its rank a little beyond where it gained it, as each change sends it whole.
  const double remoteness = dot(away, away) * (contains(previous, place) ? 0.5 : 1);
  return row.head.owner == viewer ? -1 / (1 + remoteness) : remoteness;
}

void Selector::take_exact(PlayerId viewer, std::span<const RowPlace> previous) {
  const auto cap = static_cast<std::size_t>(server_->game->settings.predicted_rows);
  if (candidates_.size() > cap) {
    for (Candidate& each : candidates_) each.rank = rank_of(each.place, viewer, previous);
    std::nth_element(candidates_.begin(), candidates_.begin() + static_cast<std::ptrdiff_t>(cap),
                     candidates_.end(), [](const Candidate& a, const Candidate& b) {
                       return a.rank != b.rank ? a.rank < b.rank : a.place < b.place;
                     });
    candidates_.resize(cap);
  }
  for (const Candidate& candidate : candidates_) {
    const std::size_t table = sections_->all[section_of(candidate.place)].table;
    visible_[table].remove(slot_of(candidate.place));
    exact_.push_back(candidate.place);

    const PlayerId owner = ledgers_[table].row(slot_of(candidate.place)).head.owner;
    if (!owner || owner == viewer) continue;
    for (const Ledger::Owned& input : ledgers_[input_table].rows_of(owner)) {
      exact_.push_back(place_of(sections_->exact_of_table[input_table], input.slot));
    }
  }
  std::sort(exact_.begin(), exact_.end());
  exact_.erase(std::unique(exact_.begin(), exact_.end()), exact_.end());
}

}  // namespace tandem::detail
