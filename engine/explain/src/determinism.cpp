#include <tandem/explain/detail/determinism.hpp>

#include <tandem/replay/detail/difference.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// Mixes in each row that `now` has and `before` has not, or has otherwise.
std::uint64_t hash_changes(const TableData& before, const TableData& now, std::uint64_t hash) {
  for (std::size_t i = 0; i < now.size(); ++i) {
    const RowHead& head = now.head(i);
    const bool in_place = i < before.size() && before.head(i).id == head.id;
    const std::size_t was = in_place ? i : before.find(head.id);
    if (was != TableData::absent && before.head(was).owner == head.owner &&
        equal_objects(now.layout(), before.row(was), now.row(i))) {
      continue;
    }
    hash = hash_object(now.layout(), now.row(i), mix(mix(hash, head.id.bits), head.owner.number));
  }
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Id id = before.head(i).id;
    if ((i >= now.size() || now.head(i).id != id) && now.find(id) == TableData::absent)
      hash = mix(hash, id.bits);
  }
  return hash;
}

World restored_copy(const World& world) {
  World copy = world;
  std::vector<std::int32_t> values;
  for (TableData& table : copy.tables) {
    const Layout& layout = table.layout();
    values.resize(layout.leaves.size());
    for (std::size_t i = 0; !table.info().bulk && i < table.size(); ++i) {
      flatten(layout, table.row(i), values.data());
      std::memcpy(table.edit(i), layout.initial.data(), layout.size);
      unflatten(layout, values.data(), table.edit(i));
    }
  }
  return copy;
}

}  // namespace

void Effects::settled(const Simulation& simulation) {
  const World& world = simulation.world();
  std::uint64_t counters =
      mix(mix(world.next_id, world.secret.drawn()), simulation.messages_posted());
  counters = mix(counters, static_cast<std::uint64_t>(world.speed.steps));
  std::uint64_t hash = counters != std::exchange(counters_, counters) ? counters : 0;
  for (std::size_t t = 0; t < last_.size(); ++t) {
    if (last_[t].has_rows_of(world.tables[t])) continue;
    hash = hash_changes(last_[t], world.tables[t], hash);
    last_[t] = world.tables[t];
  }
  effects_.push_back({simulation.call().rule, hash});
}

const RuleInfo* Effects::first_unlike(const Effects& other) const {
  for (std::size_t i = 0; i < std::min(effects_.size(), other.effects_.size()); ++i) {
    if (effects_[i].hash == other.effects_[i].hash) continue;
    return effects_[i].rule != nullptr ? effects_[i].rule : other.effects_[i].rule;
  }
  return nullptr;
}

std::optional<Nondeterminism> step_twice(const ServerInfo& server, Simulation& simulation,
                                         World& world, const Arrivals& arrivals) {
  World copy = restored_copy(world);
  Effects first(world);
  Effects second(copy);
  simulation.step(world, arrivals, &first);
  Simulation{server}.step(copy, arrivals, &second);
  const RuleInfo* rule = first.first_unlike(second);
  if (rule == nullptr) return std::nullopt;

  Nondeterminism found{world.tick, server.name_of(rule)};
  if (const std::optional<RowDifference> row = compare_worlds(world, copy)) {
    const Layout& layout = world.tables[row->table].layout();
    found.field = layout.name;
    if (row->leaf != RowDifference::whole_row) found.field.append(".").append(row->field(layout));
  }
  return found;
}

}  // namespace tandem::detail
