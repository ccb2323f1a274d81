#pragma once

#include <string_view>

#include "lobby/lobby.hpp"
#include "web/web.hpp"

namespace tandem::detail::host {

/// Answers the inspector's page. docs/debugging.md lists its routes.
class Inspector {
 public:
  Inspector(const ServerConfig& server, const Lobby& lobby, Hindsight& hindsight)
      : server_(server), lobby_(lobby), hindsight_(hindsight) {}

  /// `route` is what follows /inspect/.
  Response get(std::string_view route, std::string_view query);

 private:
  /// A game, and one of its rooms or all.
  struct Scope;

  Response state(const Scope& scope, std::uint64_t after);
  /// Saves what the rooms are about to forget of their misses.
  void keep_replays(const Scope& scope);
  Response replay_of_miss(const Scope& scope, std::uint64_t number);
  Response stored(const std::string& name);

  const ServerConfig& server_;
  const Lobby& lobby_;
  Hindsight& hindsight_;
};

}  // namespace tandem::detail::host
