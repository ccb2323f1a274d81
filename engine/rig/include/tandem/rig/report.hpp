#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include <tandem/explain/detail/explanation.hpp>
#include <tandem/room/client_stats.hpp>

namespace tandem {

/// What a group of clients went through.
struct Report {
  std::uint64_t snapshots = 0;
  double visible_rows = 0;  ///< Mean per snapshot, with the inputs of others that it predicts from.
  double bytes_down_per_client_s = 0;
  double busiest_bytes_down_s = 0;  ///< Of the one client with the most.
  double bytes_up_per_client_s = 0;
  std::uint64_t checked = 0;
  std::uint64_t mismatches = 0;
  std::uint64_t corrections = 0;
  std::uint64_t other_corrections = 0;
  double input_margin_ms = 0;
  double longest_gap_ms = 0;
  /// Of those corrections that the server has explained.
  std::map<std::string, std::uint64_t> causes;
  std::map<std::string, std::uint64_t> other_causes;
};

namespace detail {

Report summarise(std::span<const ClientCounters> clients);
void add_causes(const MissStats& misses, Report& report);

}  // namespace detail
}  // namespace tandem
