#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tandem/replica/server/baselines.hpp>
#include <tandem/replica/server/code_cache.hpp>

namespace tandem::detail {

/// Estimates how many bits each field takes, from a sample of the snapshots that are sent. Codes
/// are shared between viewers and copied blindly, so the only way to tell is to read them again.
class TrafficMeter {
 public:
  struct Table {
    std::vector<std::uint64_t> leaves;  ///< Their changes.
    std::uint64_t whole_rows = 0;       ///< Rows that came, went, jumped or changed hands.
  };

  explicit TrafficMeter(const GameInfo& game);

  /// One viewer's snapshot, which stands for `weight` of them.
  void sample(std::span<CodeCache> codes, std::span<const RowPlace> rows,
              std::span<const Item> items, std::uint64_t weight);

  const Table& table(std::size_t index) const { return tables_[index]; }

 private:
  void sample_update(CodeCache& codes, Slot slot, std::int64_t age, std::uint64_t weight);

  std::vector<Table> tables_;
  BitWriter code_;
  std::vector<std::size_t> bits_;
};

}  // namespace tandem::detail
