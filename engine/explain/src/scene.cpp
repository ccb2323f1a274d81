#include "scene.hpp"

#include <algorithm>

#include <tandem/replay/detail/difference.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

bool Aspect::same(const void* a, const void* b) const {
  if (a == nullptr || b == nullptr) return a == b;
  if (leaf == everything) return equal_objects(*layout, a, b);
  return leaf == existence || layout->leaves[leaf].load(a) == layout->leaves[leaf].load(b);
}

bool Aspect::same(const World& a, const World& b) const {
  return same(find_row(a, row.table, row.id), find_row(b, row.table, row.id));
}

bool RowWatch::Write::touches(const Layout& layout, const void* a, const void* b) const {
  if (before.empty() || after.empty()) return true;
  if (a == nullptr || b == nullptr) return false;
  bool touched = false;
  for_each_difference(layout, a, b, [&](std::size_t i, std::int32_t, std::int32_t) {
    touched |= layout.leaves[i].load(before.data()) != layout.leaves[i].load(after.data());
  });
  return touched;
}

std::vector<std::byte> RowWatch::value_in(const World& world) const {
  const auto* bytes = static_cast<const std::byte*>(find_row(world, row_.table, row_.id));
  if (bytes == nullptr) return {};
  return {bytes, bytes + world.tables[row_.table].layout().size};
}

void RowWatch::invoked(const Simulation& simulation, const void* /*row*/) {
  // Only such a rule changes the world at once.
  const Simulation::Call& call = simulation.call();
  if (call.rule->authority || call.rule->message != nullptr) look(simulation, call.id);
}

void RowWatch::look(const Simulation& simulation, Id handed) {
  const World& world = simulation.world();
  const void* before = value_.empty() ? nullptr : value_.data();
  if (!compare_rows(world.tables[row_.table].layout(), before,
                    find_row(world, row_.table, row_.id)))
    return;
  const Simulation::Call& call = simulation.call();
  const bool is_handler = call.rule != nullptr && call.rule->message != nullptr;
  Id by = is_handler ? call.source : Id{};
  if ((!by || by == row_.id) && handed) by = handed;
  std::vector<std::byte> after = value_in(world);
  writes.push_back({call.rule, by == row_.id ? Id{} : by, is_handler ? call.sender : PlayerId{},
                    simulation.admitting(), std::exchange(value_, after), after});
}

Scene::Scene(const ServerInfo& server, const Tape& tape, const World& start, Tick first, Tick last)
    : server_(&server), tape_(&tape), first_(first), last_(last), reader_(server), world_(start) {
  moments_.reserve(static_cast<std::size_t>(last - first + 1));
  keep();
}

void Scene::keep() {
  if (world_.tick >= first_ && world_.tick <= last_) moments_.push_back({world_, cursor_});
}

LogReader::Outcome Scene::advance() {
  const LogReader::Outcome outcome =
      reader_.step(world_, tape_->stretch_after(world_.tick), cursor_);
  keep();
  return outcome;
}

void Scene::rerun(Tick tick, StepObserver& observer) {
  Moment moment = moments_[static_cast<std::size_t>(tick - 1 - first_)];
  reader_.step(moment.world, tape_->stretch_after(tick - 1), moment.cursor, &observer);
}

std::vector<RowWatch::Write> Scene::writes(Tick tick, RowKey row) {
  RowWatch watch(at(tick - 1), row);
  rerun(tick, watch);
  return std::move(watch.writes);
}

const TableData* Scene::table_with(RowKey row, Tick near) {
  for (Tick away = 0; away <= last_ - first_; ++away) {
    for (const Tick tick : {near - away, near + away}) {
      if (tick < first_ || tick > last_) continue;
      const TableData& table = at(tick).tables[row.table];
      if (table.find(row.id) != TableData::absent) return &table;
    }
  }
  return nullptr;
}

std::optional<RowKey> Scene::key_of(Id id, Tick tick) {
  std::optional<RowKey> found;
  for (std::size_t t = first_game_table; id && t < server_->tables.size(); ++t) {
    if (table_with({t, id}, tick) == nullptr) continue;
    if (server_->tables[t].placed() && (!found || t < server_->game->tables.size()))
      return RowKey{t, id};
    if (!found) found = {t, id};
  }
  // A row that was born and gone within one tick is in no world, but its id says what it was.
  const std::size_t table = SpawnId::unpack(id).table;
  if (!found && space_of(id) == IdSpace::predicted && table < server_->tables.size())
    found = {table, id};
  return found;
}

Explanation::Row Scene::name(RowKey row, Tick tick) {
  Explanation::Row named{server_->tables[row.table].layout->name, row.id};
  if (const TableData* table = table_with(row, tick)) {
    named.owner = table->head(table->find(row.id)).owner;
  } else if (space_of(row.id) == IdSpace::predicted) {
    named.owner = SpawnId::unpack(row.id).owner;
  }
  return named;
}

std::optional<Vec> Scene::place(RowKey row, Tick tick) {
  const TableData* table = server_->tables[row.table].placed() ? table_with(row, tick) : nullptr;
  if (table == nullptr) return std::nullopt;
  return table->info().place(row.id, table->row(table->find(row.id)));
}

std::optional<Vec> Scene::place(PlayerId player, Tick tick) {
  for (const TableData& table : at(tick).tables) {
    const std::size_t index = table.info().placed() ? table.find(player) : TableData::absent;
    if (index != TableData::absent)
      return table.info().place(table.head(index).id, table.row(index));
  }
  return std::nullopt;
}

}  // namespace tandem::detail
