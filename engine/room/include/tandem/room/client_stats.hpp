#pragma once

#include <cstdint>
#include <string>

#include <tandem/core/ids.hpp>

namespace tandem {

enum class ClientStatus : std::uint8_t { connecting, playing, reconnecting, closed };

/// How a client's connection and prediction are doing.
struct ClientStats {
  int sessions = 0;  ///< More than one if the room has forgotten this client, as after a restart.

  Duration rtt{};
  Duration jitter{};
  double loss = 0;  ///< Of what this client sends, from 0 to 1.
  std::uint64_t bytes_down = 0;
  std::uint64_t bytes_up = 0;

  std::uint64_t snapshots = 0;   ///< Those of which anything arrived.
  std::uint64_t checked = 0;     ///< Checksums of the decoded view,
  std::uint64_t mismatches = 0;  ///< and those that failed.
  /// Snapshots that corrected a predicted row, after the first second: an own row, or another.
  std::uint64_t corrections = 0;
  std::uint64_t other_corrections = 0;
};

namespace detail {

struct ClientCounters : ClientStats {
  PlayerId player;

  // The three clocks, in ticks.
  double server_tick = 0;
  double input_tick = 0;
  double display_tick = 0;
  double pace = 1;  ///< The share of the game's tick rate that the server keeps up.
  std::uint64_t resyncs = 0;

  Duration time_connected{};
  Tick newest_snapshot = 0;
  std::uint64_t visible_rows = 0;  ///< Summed over snapshots.
  Duration longest_gap{};          ///< Between two snapshots.

  Duration input_margin_sum{};  ///< How early input reached the server, sampled once a snapshot.
  std::uint64_t input_margin_samples = 0;

  std::uint64_t misses = 0;          ///< Fields and rows that were mispredicted.
  std::uint64_t steps = 0;           ///< Ticks simulated, replays included.
  std::uint64_t capped_replays = 0;  ///< Updates that left part of a replay for the next.

  std::uint64_t frames = 0;
  std::uint64_t extrapolated_frames = 0;
};

/// One mispredicted field, or a row that should or should not have been there.
struct Miss {
  Tick tick = 0;
  Id row;
  std::string table;
  std::string field;  ///< Such as "pos.x"; or "(missing)" or "(extra)" for a whole row.
  double size = 0;    ///< True minus predicted, in the field's own unit.
  bool own = false;
};

}  // namespace detail
}  // namespace tandem
