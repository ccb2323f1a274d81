// Spawns, removals and other changes to tables. They wait until the rule's pass is over.
#include <tandem/sim/detail/simulation.hpp>

#include <algorithm>

namespace tandem::detail {

Id Simulation::spawn(std::size_t table, PlayerId owner, const void* row) {
  Id id = call_.rule->shared && owner ? predictable_id(table, owner) : Id{};
  if (!id && !client_) id = id_in(IdSpace::server, world_->next_id++);
  if (!id && !client_) id = id_in(IdSpace::server, world_->next_id++);  // It wrapped to "none".
  if (id) put(table, id, owner, row);
  return id;
}

Id Simulation::predictable_id(std::size_t table, PlayerId owner) {
  auto ordinal = std::find_if(ordinals_.begin(), ordinals_.end(), [&](const Ordinal& o) {
    return o.owner == owner && o.table == table;
  });
  if (ordinal == ordinals_.end()) ordinal = ordinals_.insert(ordinal, {owner, table, 0});
  if (ordinal->next == 1U << SpawnId::ordinal_bits) return {};
  return SpawnId{world_->tick, owner, static_cast<std::uint32_t>(table), ordinal->next++}.pack();
}

void Simulation::put(std::size_t table, Id id, PlayerId owner, const void* row) {
  const TableInfo& info = world_->tables[table].info();
  const bool predicted =
      info.predict == Predict::visible || (info.predict == Predict::owned && owner == client_);
  if (client_ && !predicted) return;
  changes_.push_back({.kind = Change::Kind::put,
                      .head = {.id = id, .owner = owner, .audience = info.audience},
                      .table = table,
                      .value = change_values_.add(row, info.layout->size)});
}

void Simulation::destroy(Id id) { changes_.push_back({Change::Kind::destroy, {.id = id}}); }

void Simulation::teleport(Id id) { changes_.push_back({Change::Kind::teleport, {.id = id}}); }

void Simulation::set_owner(Id id, PlayerId owner) {
  changes_.push_back({Change::Kind::owner, {.id = id, .owner = owner}});
}

void Simulation::set_audience(std::size_t table, Id id, Audience audience) {
  changes_.push_back({Change::Kind::audience, {.id = id, .audience = audience}, table});
}

void Simulation::apply_changes() {
  for (const Change& change : changes_) apply(change);
  changes_.clear();
  change_values_.clear();
  remove_doomed();
  notify();
}

void Simulation::apply(const Change& change) {
  if (change.kind == Change::Kind::destroy) return doomed_.push_back(change.head.id);
  if (change.kind == Change::Kind::put) {
    // A key that this pass destroyed and then filled again begins a new life.
    const bool keyed = space_of(change.head.id) >= IdSpace::cell;
    if (keyed && std::find(doomed_.begin(), doomed_.end(), change.head.id) != doomed_.end()) {
      remove_doomed();
    }
    TableData& table = world_->tables[change.table];
    const void* value = change_values_.get(change.value);
    if (const std::size_t index = table.find(change.head.id); index != TableData::absent) {
      table.head(index).owner = change.head.owner;
      table.assign(index, value);
    } else if (table.size() < max_rows_per_table) {
      table.put(change.head, value);
    } else {
      ++overflows_;
    }
    return;
  }

  for (std::size_t t = first_game_table; t < world_->tables.size(); ++t) {
    const std::size_t index = world_->tables[t].find(change.head.id);
    if (index == TableData::absent) continue;
    RowHead& head = world_->tables[t].head(index);
    if (change.kind == Change::Kind::owner) head.owner = change.head.owner;
    if (change.kind == Change::Kind::teleport) head.warps = (head.warps + 1) & RowHead::last_warp;
    if (change.kind == Change::Kind::audience && t == change.table) {
      head.audience = change.head.audience;
    }
  }
}

void Simulation::withdraw(std::span<const Arrivals::Withdrawn> rows) {
  if (rows.empty()) return;
  for (std::size_t t = first_game_table; t < world_->tables.size(); ++t) {
    TableData& table = world_->tables[t];
    doomed_indexes_.clear();
    for (const auto& [id, from] : rows) {
      if (t != from && table.info().saved != Saved::no) continue;
      const std::size_t index = table.find(id);
      if (index != TableData::absent) doomed_indexes_.push_back(index);
    }
    std::ranges::sort(doomed_indexes_);
    doomed_indexes_.erase(std::ranges::unique(doomed_indexes_).begin(), doomed_indexes_.end());
    table.erase(doomed_indexes_);
  }
}

void Simulation::restore(const Arrivals::Restored& restored) {
  for (const SavedRow& row : restored.rows) {
    TableData& table = world_->tables[row.table];
    const Id id = row.id == Id::of(PlayerId{}) ? Id::of(restored.owner) : row.id;
    // A saved row is never turned away at the table's limit, which would lose it.
    const std::size_t index =
        table.put({.id = id, .owner = restored.owner, .audience = row.audience}, row.value);
    for (const Leaf* player : table.info().players) {
      if (player->load(table.row(index)) != 0) player->store(table.edit(index), 0);
    }
  }
}

void Simulation::remove_doomed() {
  if (doomed_.empty()) return;
  any_destroyed_ = true;
  // Rows mostly go in id order. For the rest a heap will do, at a fraction of std::sort's code.
  if (!std::ranges::is_sorted(doomed_)) {
    std::ranges::make_heap(doomed_);
    std::ranges::sort_heap(doomed_);
  }
  doomed_.erase(std::unique(doomed_.begin(), doomed_.end()), doomed_.end());
  for (std::size_t t = first_game_table; t < world_->tables.size(); ++t) {
    TableData& table = world_->tables[t];
    doomed_indexes_.clear();
    for (const Id id : doomed_) {
      const std::size_t index = table.find(id);
      if (index == TableData::absent) continue;
      doomed_indexes_.push_back(index);
      destroyed_[t].append(table, index);
    }
    table.erase(doomed_indexes_);
  }
  doomed_.clear();
}

}  // namespace tandem::detail
