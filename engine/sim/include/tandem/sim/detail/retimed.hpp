#pragma once

#include <memory>

#include <tandem/sim/detail/info.hpp>

namespace tandem::detail {

/// A game's description with another snapshot rate.
struct Retimed {
  Retimed(const ServerInfo& original, int snapshot_rate) : game(*original.game), server(original) {
    game.settings.snapshot_rate = snapshot_rate;
    server.game = &game;
  }

  GameInfo game;
  ServerInfo server;
};

/// Null if that is the game's own rate, or no rate that it can have.
inline std::unique_ptr<const Retimed> retimed(const ServerInfo& server, int snapshot_rate) {
  const Settings& own = server.game->settings;
  if (snapshot_rate == own.snapshot_rate || !own.allows_snapshot_rate(snapshot_rate)) return {};
  return std::make_unique<const Retimed>(server, snapshot_rate);
}

}  // namespace tandem::detail
