#pragma once

#include <array>
#include <cstdint>

namespace tandem::detail {

/// A secret that a room gives each player. Whoever shows it is that player again.
using ResumeToken = std::array<std::uint64_t, 2>;

/// Lets one player through a portal, once. All zeros is one that its holder has used.
using Ticket = std::array<std::uint64_t, 2>;

/// Asks for an earlier place in a room. If that cannot be had, the client gets a new one.
struct Resume {
  ResumeToken token{};
  /// Even if another connection still has it: that one is then ended.
  bool take_over = true;
};

}  // namespace tandem::detail
