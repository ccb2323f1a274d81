#pragma once

#include <deque>

#include <tandem/room/client.hpp>
#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// Nothing hidden leaks: each row that a client has decoded was its to know at that tick.
class SecretCheck {
 public:
  explicit SecretCheck(const ServerInfo& server)
      : server_(&server), simulation_(server), view_(server.game->tables) {}

  /// After each tick. It keeps a few snapshots' worlds.
  void note(const World& world, const Settings& settings);
  /// A new room's ticks may repeat the last one's.
  void forget() { worlds_.clear(); }
  /// True if the client has a snapshot of one of those, later than `checked`, which then moves on.
  bool check(Client& client, Tick& checked);

 private:
  const ServerInfo* server_;
  Simulation simulation_;
  std::deque<World> worlds_;
  World view_;
};

}  // namespace tandem::detail
