#include <tandem/sim/detail/outside.hpp>

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

void Writes::clear() {
  writes_.clear();
  places_.clear();
  values_.clear();
  furthest_ = {0, 0};
}

void Writes::add(const World& world, std::size_t table, Id id, const void* row) {
  const TableData& rows = world.tables[table];
  const std::size_t index = rows.find(id);
  if (index == TableData::absent) return;
  bool differs = false;
  for_each_difference(rows.layout(), rows.row(index), row, [&](auto...) { differs = true; });
  const auto is_that_row = [&](const Arrivals::Write& write) {
    return write.table == table && write.index == index;
  };
  const bool is_furthest = std::pair{table, index} > furthest_;
  if (!differs && (is_furthest || std::ranges::none_of(writes_, is_that_row))) return;
  if (is_furthest) furthest_ = {table, index};
  writes_.push_back({table, index});
  places_.push_back(values_.add(row, rows.layout().size));
}

std::span<const Arrivals::Write> Writes::list() {
  for (std::size_t i = 0; i < writes_.size(); ++i) writes_[i].value = values_.get(places_[i]);
  return writes_;
}

}  // namespace tandem::detail
