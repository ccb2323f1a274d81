#pragma once

#include <map>
#include <span>
#include <string>

#include <tandem/rig/simulate.hpp>
#include <tandem/schema/json.hpp>

namespace tandem::detail {
struct StoreTally;
}

namespace tandem::host {

class DatagramPort;
struct GameRooms;
struct ServerConfig;

struct BotsResult {
  Report report;
  int connected = 0;                      ///< Got a seat.
  int refused = 0;                        ///< Never did.
  int dropped = 0;                        ///< Got one and lost it.
  int rejoined = 0;                       ///< Began a new session, as after a restart.
  std::map<std::string, int> transports;  ///< How many were on each at the end.
};

/// One JSON object, or the same as a table for people.
void print_object(const Json& report, bool as_json);
void print_report(const BotsResult& result, bool as_json);
void print_report(const SimulationResult& result, bool as_json);
void print_report(const detail::StoreTally& tally, bool as_json);

/// The body of /state. `port` may be null.
std::string state_json(const ServerConfig& server, std::span<const GameRooms> games,
                       const DatagramPort* port);
/// A message of /state/ws.
std::string head_counts_json(std::span<const GameRooms> games);

}  // namespace tandem::host
