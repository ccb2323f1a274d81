#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// Hashes a world by columns, so that a recording can tell which fields have gone astray. A column
/// is one field of one table, or which rows a table has. Of a bulk table there is only the latter,
/// as its values would take too long: key frames cover those.
class ColumnHasher {
 public:
  /// Valid until the next call.
  std::span<const std::uint64_t> hash(const World& world);

  static std::uint64_t total(std::span<const std::uint64_t> columns);
  /// Such as "Ship.pos" or "Ship (its rows)", in the same order.
  static std::vector<std::string> names(std::span<const TableInfo> tables);

 private:
  std::vector<std::uint64_t> columns_;
};

}  // namespace tandem::detail
