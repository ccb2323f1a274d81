#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::detail::host {

/// What a server in a network says of the others, as JSON text on a game's WebSocket.
struct Referral {
  /// With the longest URLs, these fit in one message.
  static constexpr std::size_t most_servers = 8;

  std::string go;                    ///< Ask that one instead, as `placed`. This one then hangs up.
  std::vector<std::string> servers;  ///< Try these if this one stops answering.

  std::string text() const;
  /// Empty for any other message.
  static Referral read(std::string_view text);
};

}  // namespace tandem::detail::host
