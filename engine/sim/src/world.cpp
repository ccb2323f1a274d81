#include <tandem/sim/detail/world.hpp>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

const Seat* World::seat(PlayerId player) const {
  const TableData& seats = tables[player_table];
  const std::size_t index = seats.find(Id::of(player));
  return index == TableData::absent ? nullptr : static_cast<const Seat*>(seats.row(index));
}

const void* World::held_input(PlayerId player) const {
  const TableData& inputs = tables[input_table];
  const std::size_t index = inputs.find(Id::of(player));
  return index == TableData::absent ? inputs.layout().initial.data() : inputs.row(index);
}

void World::hold_input(PlayerId player, const void* held) {
  tables[input_table].put({.id = Id::of(player), .owner = player, .audience = Audience::nobody},
                          held);
}

bool World::input_differs(PlayerId player, const void* held) const {
  bool differs = false;
  for_each_difference(tables[input_table].layout(), held_input(player), held,
                      [&](std::size_t leaf, std::int32_t, std::int32_t) { differs |= leaf > 0; });
  return differs;
}

std::uint64_t World::hash() const {
  std::uint64_t hash = mix(seed, static_cast<std::uint64_t>(tick));
  hash = mix(mix(hash, static_cast<std::uint64_t>(speed.steps)),
             static_cast<std::uint64_t>(speed.carry));
  hash = mix(mix(hash, next_id), secret.drawn());
  for (const TableData& table : tables) hash = table.hash(hash);
  return history.hash(hash);
}

}  // namespace tandem::detail
