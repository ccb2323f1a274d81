#pragma once

#include <span>
#include <string>

#include <tandem/rig/simulate.hpp>

namespace tandem::detail {
struct StoreTally;
}

namespace tandem::host {

struct GameRooms;
struct ServerConfig;

struct BotsResult {
  Report report;
  int connected = 0;  ///< Got a seat.
  int refused = 0;    ///< Never did.
  int dropped = 0;    ///< Got one and lost it.
};

/// One JSON object, or the same as a table for people.
void print_report(const BotsResult& result, bool as_json);
void print_report(const SimulationResult& result, bool as_json);
void print_report(const detail::StoreTally& tally, bool as_json);

/// The body of /state.
std::string state_json(const ServerConfig& server, std::span<const GameRooms> games);
/// A message of /state/ws.
std::string head_counts_json(std::span<const GameRooms> games);

}  // namespace tandem::host
