#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// How one row differs between two worlds.
struct RowDifference {
  static constexpr std::size_t whole_row = SIZE_MAX;

  std::size_t table = 0;
  Id id;
  std::size_t leaf = whole_row;  ///< The first that differs; or only one world has the row.
  /// In the field's own unit. For a whole row, 1 where it is and 0 where it is not.
  double in_a = 0;
  double in_b = 0;

  /// Such as "pos.x", or "(the row)".
  std::string field(const Layout& layout) const;
};

/// Null if the world has no such row.
const void* find_row(const World& world, std::size_t table, Id id);

/// Either row may be null.
std::optional<RowDifference> compare_rows(const Layout& layout, const void* a, const void* b);
/// The first, in the order of tables, ids and fields. Owners and audiences do not count.
std::optional<RowDifference> compare_worlds(const World& a, const World& b);

/// Sets what no field list covers, such as an array's unused elements, as a loaded row has it.
void normalise(const Layout& layout, void* row);

/// With up to three decimals, and no library that a browser would have to download.
std::string decimal(double value);

}  // namespace tandem::detail
