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

void Selector::begin(const ServerInfo& server, const Sections& sections,
                     std::span<const Ledger> ledgers) {
  server_ = &server;
  sections_ = &sections;
  ledgers_ = ledgers;
  tables_.resize(std::max(tables_.size(), ledgers.size()));
  filled_.clear();
  filled_.reserve(ledgers.size());
  std::size_t capacity = 0;
  for (std::size_t t = 0; t < ledgers.size(); ++t) {
    capacity += ledgers[t].capacity();
    if (t < first_game_table || ledgers[t].size() == 0) continue;
    Table& table = *filled_.emplace_back(&tables_[t]);
    table.index = t;
    table.has_ranged_rows = !ledgers[t].ranged_rows().empty();
    table.grid.clear();
  }
  places_.resize(std::max(places_.size(), capacity + SlotSet::overrun));
  exact_.reserve(2 * capacity);
  selection_.destroyed.reserve(capacity);
  candidates_.reserve(capacity);
}

const Selection& Selector::select(Simulation& simulation, World& world, PlayerId viewer,
                                  std::span<const RowPlace> previous) {
  simulation.inspect(world);
  const Interest interest =
      server_->interest != nullptr ? server_->interest(simulation, viewer) : Interest::everything();
  exact_.clear();
  selection_.destroyed.clear();
  selection_.bulk.clear();
  selection_.focus = focus_of(viewer, interest);
  candidates_.clear();

  for (Table* table : filled_) {
    const std::size_t t = table->index;
    own_ = ledgers_[t].rows_of(viewer);
    find_visible(*table, interest, simulation, world, viewer);
    if (ledgers_[t].info().bulk) {
      table->visible.for_each([&](Slot slot) { selection_.bulk.push_back(place_of(t, slot)); });
    } else {
      take_destroyed(*table, viewer, previous);
      propose_exact(*table);
    }
  }
  std::ranges::sort(selection_.destroyed);

  take_exact(viewer, previous);
  RowPlace* end = std::ranges::copy(exact_, places_.data()).out;
  for (const Table* table : filled_) {
    const std::size_t section = sections_->drawn_of_table[table->index];
    if (section != Sections::none) end = table->visible.list(place_of(section), end);
  }
  selection_.rows = {places_.data(), end};
  return selection_;
}

Vec Selector::focus_of(PlayerId viewer, const Interest& interest) const {
  for (const Ledger& ledger : ledgers_) {
    if (!ledger.info().placed() || ledger.rows_of(viewer).empty()) continue;
    return ledger.place(ledger.rows_of(viewer)[0].slot);
  }
  const Vec middle = (interest.low + interest.high) / 2;
  return std::isfinite(middle.x + middle.y) ? middle : Vec{};
}

void Selector::find_in_range(Table& table, const Interest& interest) const {
  const Ledger& ledger = ledgers_[table.index];
  const TableInfo& info = ledger.info();
  const GridBox box = box_in_steps(info, interest);
  if (std::max(box.low_x, box.low_y) == -far && std::min(box.high_x, box.high_y) == far)
    return table.visible.add_all(ledger.ranged_rows());

  if (table.grid.empty()) {
    table.grid.reserve(ledger.capacity());
    if (info.cell_side > 0) {
      ledger.ranged_rows().for_each([&](Slot slot) {
        const Cell cell = ledger.row(slot).head.id.cell();
        table.grid.add({cell.x, cell.y, slot});
      });
    } else {
      const StoredLeaf x{info.position[0]};
      const StoredLeaf y{info.position[1]};
      ledger.ranged_rows().for_each([&](Slot slot) {
        const auto* row = static_cast<const std::byte*>(ledger.value(slot));
        table.grid.add(
            info.bulk ? RowGrid::Point{info.position[0].load(row), info.position[1].load(row), slot}
                      : RowGrid::Point{x.load(row), y.load(row), slot});
      });
    }
  }
  table.grid.find(box, table.visible);
}

void Selector::find_visible(Table& table, const Interest& interest, Simulation& simulation,
                            World& world, PlayerId viewer) {
  const Ledger& ledger = ledgers_[table.index];
  SlotSet& visible = table.visible;
  visible = ledger.public_rows();
  if (table.has_ranged_rows) find_in_range(table, interest);
  if (const int team = ledger.team_rows().empty() ? 0 : team_of(world, viewer); team != 0) {
    for (const Slot slot : ledger.team_rows()) {
      visible.add_if(slot, team_of(world, ledger.row(slot).head.owner) == team);
    }
  }
  for (const Ledger::Owned& own : own_) {
    visible.add_if(own.slot, ledger.row(own.slot).head.audience != Audience::nobody);
  }
  if (const Filter filter = server_->filters[table.index]) {
    visible.for_each([&](Slot slot) {
      simulation.inspect(world, ledger.row(slot).head);
      if (!filter(simulation, ledger.value(slot), viewer)) visible.remove(slot);
    });
  }
}

void Selector::take_destroyed(Table& table, PlayerId viewer, std::span<const RowPlace> previous) {
  const Ledger& ledger = ledgers_[table.index];
  for (const Slot slot : ledger.destroyed_rows()) {
    if (!table.visible.has(slot)) continue;
    table.visible.remove(slot);
    const RowPlace exact = place_of(sections_->exact_of_table[table.index], slot);
    const bool was_exact = ledger.row(slot).head.owner == viewer || contains(previous, exact);
    selection_.destroyed.push_back(
        was_exact ? exact : place_of(sections_->drawn_of_table[table.index], slot));
  }
}

void Selector::propose_exact(const Table& table) {
  const auto propose = [&](Slot slot) {
    candidates_.push_back({place_of(sections_->exact_of_table[table.index], slot), 0});
  };
  if (ledgers_[table.index].info().predict == Predict::visible)
    return table.visible.for_each(propose);
  for (const Ledger::Owned& own : own_) {
    if (table.visible.has(own.slot)) propose(own.slot);
  }
}

double Selector::rank_of(RowPlace place, PlayerId viewer,
                         std::span<const RowPlace> previous) const {
  const Ledger& ledger = ledgers_[sections_->all[section_of(place)].table];
  const Ledger::Row& row = ledger.row(slot_of(place));
  const Vec away = ledger.info().placed() ? ledger.place(slot_of(place)) - selection_.focus : Vec{};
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
    tables_[table].visible.remove(slot_of(candidate.place));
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
