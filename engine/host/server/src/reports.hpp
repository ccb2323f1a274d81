#pragma once

#include <map>
#include <string>
#include <vector>

#include <tandem/rig/simulate.hpp>
#include <tandem/schema/json.hpp>

namespace tandem::detail {
struct StoreTally;
}

namespace tandem::detail::host {

class DatagramPort;
class Lobby;
struct ServerConfig;

struct BotsResult {
  Report report;
  int connected = 0;                      ///< Got a seat.
  int refused = 0;                        ///< Never did.
  int dropped = 0;                        ///< Got one and lost it.
  int rejoined = 0;                       ///< Began a new session, as after a restart.
  std::map<std::string, int> transports;  ///< How many were on each at the end.
  /// Of each crossing of a portal: from the last snapshot on one side to the first on the other.
  std::vector<Duration> crossings;
  int detours = 0;  ///< Times that a bot on its travels lost its way, and began again at home.
};

/// One JSON object, or the same as a table for people.
void print_object(const Json& report, bool as_json);
void print_report(const BotsResult& result, bool as_json);
void print_report(const SimulationResult& result, bool as_json);
void print_report(const detail::StoreTally& tally, bool as_json);

/// The body of /state. `port` may be null.
std::string state_json(const ServerConfig& server, const Lobby& lobby, const DatagramPort* port);
/// A message of /state/ws.
std::string head_counts_json(const Lobby& lobby);

}  // namespace tandem::detail::host
