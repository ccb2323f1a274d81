#pragma once

#include <memory>
#include <vector>

#include <tandem/core/crew.hpp>

#include "reception.hpp"

namespace tandem::detail {

/// Tells a room's members what each tick brought: its events, and its snapshot if one is due.
class Broadcaster {
 public:
  Broadcaster(const ServerInfo& server, const Member::Context& room, Reception& reception);

  /// Idle clients get a snapshot just often enough to keep their baselines alive.
  Tick heartbeat_ticks() const;

  void send_events(const Simulation& simulation);
  /// `changed` is the latest tick in which the world may have. `crew` may be null.
  void send_snapshots(Simulation& simulation, World& world, Tick changed, Crew* crew, Time now);

  /// By type, to all members, ever.
  std::span<const std::uint64_t> event_bytes() const { return event_bytes_; }

 private:
  void share_out(Crew& crew, const Replicator::Turn& first);

  const ServerInfo* server_;
  const Member::Context* room_;
  Reception* reception_;
  Time next_checksum_ = Time::min();
  std::vector<Member*> viewers_;
  /// In which each hand of a crew but the first runs the game's interest and filters.
  std::vector<std::unique_ptr<Simulation>> spare_simulations_;
  BitWriter message_;
  std::vector<std::uint64_t> event_bytes_;
};

}  // namespace tandem::detail
