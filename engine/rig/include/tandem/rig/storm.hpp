#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <tandem/rig/network.hpp>

namespace tandem::detail {

struct StormOptions {
  std::uint64_t seed = 1;
  Duration length = 20s;  ///< Before it heals.
  /// The first is the one to try, and the rest are where its portals may lead. Of its options,
  /// those that are not at their defaults are kept, and the others are drawn.
  std::vector<RigGame> games;
  /// All that the process has allocated. Without it, a room's size goes unchecked.
  std::function<std::size_t()> heap_bytes;
};

struct StormResult {
  std::string
      checker;  ///< The one that failed: views, secrets, commands, stock, memory, seats or rules.
  std::string problem;  ///< Empty if none did.
  /// How often each fault struck, and each check was made.
  std::map<std::string, std::uint64_t> counts;
  double memory_share = 0;  ///< The most that a room took of what it may.
  std::uint64_t state_hash = 0;
};

/// Plays through faults that are drawn from the seed, heals them, and checks what is left: see
/// docs/storms.md. The same arguments give the same result.
StormResult storm(const StormOptions& options);

}  // namespace tandem::detail
