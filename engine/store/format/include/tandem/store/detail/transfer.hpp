#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include <tandem/sim/detail/info.hpp>
#include <tandem/store/detail/store.hpp>

// What `store check`, `store export` and `store import` do, for any store.
namespace tandem::detail {

inline constexpr std::size_t max_export_line_bytes = std::size_t{64} << 20;

struct StoredWorld {
  std::string name;
  const ServerInfo* server;
};

struct StoreTally {
  std::uint64_t players = 0;
  std::uint64_t chunks = 0;
  std::vector<std::string> problems;  ///< One line each; the first 100, then how many more.
};

/// Called after each record, unless it is empty.
using Progress = std::function<void(const StoreTally&)>;

/// Reads every record. What is wrong goes in `problems`. To find a row that is in two records, it
/// reads a world again for about every `rows_in_memory` of its rows, at 16 bytes each.
StoreTally check_store(Store& store, std::span<const StoredWorld> worlds, const Progress& progress,
                       std::size_t rows_in_memory = std::size_t{1} << 22);

/// As JSON Lines, as of one moment. A record that cannot be read goes in `problems`. Throws
/// StoreError if a world is refused, or the store or the stream fails.
StoreTally export_store(Store& store, std::span<const StoredWorld> worlds, std::ostream& out,
                        const Progress& progress);

/// All or nothing, and only into worlds that have no records. Throws StoreError with the line's
/// number.
StoreTally import_store(Store& store, std::span<const StoredWorld> worlds, std::istream& in,
                        const Progress& progress);

}  // namespace tandem::detail
