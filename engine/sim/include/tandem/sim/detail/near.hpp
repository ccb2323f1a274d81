#pragma once

#include <vector>

#include <tandem/sim/detail/derived.hpp>
#include <tandem/sim/detail/strips.hpp>
#include <tandem/sim/tables.hpp>

namespace tandem::detail {

/// The rows within `reach`, in id order.
template <class Row>
std::vector<Entry<const Row>> rows_near(const TableData& table, DerivedValues& derived, Vec centre,
                                        double reach) {
  const Rows<const Row> rows{table};
  std::vector<Entry<const Row>> found;
  const auto consider = [&](std::size_t i) {
    if (within(position_of_row(rows[i].row), centre, reach)) found.push_back(rows[i]);
  };
  if (rows.size() < Strips::fewest_points) {
    for (std::size_t i = 0; i < rows.size(); ++i) consider(i);
  } else {
    const auto point = [&](std::size_t i) { return position_of_row(rows[i].row); };
    for (const std::size_t i : derived.strips(table, point).within(centre, reach)) consider(i);
  }
  return found;
}

}  // namespace tandem::detail
