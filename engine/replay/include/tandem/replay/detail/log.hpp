#pragma once

// All that enters a world, tick by tick, and hashes of what results. Ticks with neither take no
// bits.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/replay/detail/checks.hpp>
#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// The log of the ticks after `begin`, up to `end`.
struct Stretch {
  /// Bounds the time that a few bytes can make a replay take.
  static constexpr Tick most_ticks = Tick{1} << 20;

  Tick begin = 0;
  Tick end = 0;
  Bytes bytes;
  std::size_t bits = 0;
};

enum class CheckKind : std::uint8_t { none, brief, columns };

class LogWriter {
 public:
  LogWriter(const ServerInfo& server, const World& first);

  /// The stretch that follows begins after that tick.
  void restart(Tick begin) { last_entry_ = begin; }
  /// Once the world holds the input of its next tick. `after_step` must follow.
  void before_step(const World& world, const Arrivals& arrivals, CheckKind check, BitWriter& out);
  void after_step(const World& world, BitWriter& out);

 private:
  void write_inputs(const TableData& now, BitWriter& out);
  void write_arrivals(const Arrivals& arrivals, BitWriter& out) const;
  void write_journeys(const Arrivals& arrivals, BitWriter& out) const;
  void write_writes(const World& world, const Arrivals& arrivals, BitWriter& out);

  const ServerInfo* server_;
  bool follows_input_;
  TableData inputs_;  ///< As the last tick left them.
  std::vector<std::byte> base_;
  Tick last_entry_;
  CheckKind check_ = CheckKind::none;
  ColumnHasher hasher_;
};

/// A place in a log. It stays good while its stretch grows.
struct LogCursor {
  Tick stretch = -1;
  Tick last_entry = 0;
  std::size_t bit = 0;
};

/// Runs a world through a log.
class LogReader {
 public:
  enum class Outcome : std::uint8_t { unchecked, agrees, differs, malformed };

  explicit LogReader(const ServerInfo& server) : server_(&server), simulation_(server) {}

  /// Runs the tick after the world's, which `stretch` must cover. A world may join a stretch only
  /// at its beginning.
  Outcome step(World& world, const Stretch& stretch, LogCursor& cursor,
               StepObserver* observer = nullptr);

  /// Of the last step, if it had a check of columns: those that differed.
  bool checked_columns() const { return checked_columns_; }
  const std::vector<std::size_t>& astray() const { return astray_; }

  Simulation& simulation() { return simulation_; }

 private:
  void read_inputs(BitReader& in, World& world);
  void read_arrivals(BitReader& in, const World& world);
  void read_restored(BitReader& in);
  void read_journeys(BitReader& in);
  void read_writes(BitReader& in, const World& world);
  /// It lasts until the next step.
  const void* read_message(const Layout& layout, BitReader& in);
  Outcome read_check(BitReader& in, CheckKind kind, const World& world);

  const ServerInfo* server_;
  Simulation simulation_;
  Arrivals arrivals_;
  std::vector<Arrivals::Write> writes_;
  std::deque<std::vector<SavedRow>> restored_;
  std::deque<std::vector<std::byte>> messages_;
  ColumnHasher hasher_;
  bool checked_columns_ = false;
  std::vector<std::size_t> astray_;
};

}  // namespace tandem::detail
