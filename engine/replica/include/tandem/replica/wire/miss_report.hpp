#pragma once

// What a client tells the server of its mistakes. It is never answered, and the server believes no
// more of it than it can check.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// One field that was predicted wrongly, or a row that should or should not have been there.
struct Mistake {
  static constexpr std::size_t missing_row = SIZE_MAX;
  static constexpr std::size_t extra_row = SIZE_MAX - 1;

  Tick tick = 0;
  std::size_t table = 0;
  Id id;
  std::size_t leaf = 0;
  std::int32_t predicted = 0;  ///< In the leaf's steps.
  std::int32_t truth = 0;
  bool own = false;

  bool of_whole_row() const { return leaf >= extra_row; }
};

/// A hash of a row after a rule has changed it.
struct Mark {
  Tick tick = 0;
  std::uint32_t rule = 0;
  std::uint8_t hash = 0;

  bool operator==(const Mark&) const = default;
};

/// What a prediction has done since the confirmed tick that it started from: which rule left each
/// of the player's own rows how, and what those rules looked at.
class Trail final : public StepObserver {
 public:
  /// A report covers no more ticks, inputs or marks than these.
  static constexpr Tick most_ticks = 64;
  static constexpr std::size_t most_marks = 48;

  void begin(Tick base, PlayerId me);
  Tick base() const { return base_; }
  /// Runs the world's next tick, and notes it if that is among the first.
  void step(Simulation& simulation, World& world, const Arrivals& arrivals);

  std::vector<Mark> marks_of(std::size_t table, Id id, Tick until) const;
  /// See `Simulation::tables_read`.
  std::uint32_t tables_read(Tick until) const;

 private:
  struct Entry {
    Mark mark;
    std::size_t table;
    Id id;
  };

  void invoked(const Simulation& simulation, const void* row) override;

  Tick base_ = -1;
  PlayerId me_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> reads_;  ///< Up to each tick.
};

/// Hashes of all that a prediction from this world can depend on, given the tables that it read.
struct ViewHashes {
  std::uint32_t tables = 0;
  std::uint16_t history = 0;  ///< 0 if it was not read.

  static ViewHashes of(const World& view, std::uint32_t tables_read);
};

/// Corrections since the last report, that one's own included.
struct Corrections {
  static constexpr std::uint32_t most = 4095;

  std::uint32_t own = 0;
  std::uint32_t others = 0;

  void write(BitWriter& out) const;
  static Corrections read(BitReader& in);
};

struct MissReport {
  Mistake mistake;
  Tick base = 0;  ///< The confirmed tick that the prediction started from.
  std::uint32_t tables_read = 0;
  std::optional<ViewHashes> view;  ///< Of that tick, unless the client no longer had it.
  /// A HeldInput for each input number from that of the tick after `base` to the mistake's.
  std::vector<std::byte> inputs;
  std::vector<Mark> marks;

  void write(const GameInfo& game, BitWriter& out) const;
  /// Fails `in` if it is malformed. `near` is the server's tick.
  static MissReport read(const GameInfo& game, Tick near, BitReader& in);

  const void* input_at(const GameInfo& game, Tick tick) const;
};

/// The display has had to guess where rows were going.
struct StallReport {
  /// A guess that a later snapshot proved wrong.
  struct Guess {
    std::size_t table = 0;
    Id id;
    std::size_t leaf = 0;
    Tick from = 0;  ///< The newest that it had of the row,
    Tick tick = 0;  ///< and the one that it was showing.
    std::int32_t shown = 0;
    std::int32_t truth = 0;
  };

  static constexpr std::uint32_t most_ms = 60'000;

  /// Since the last report: how often it ran out of snapshots, and for how long in all.
  std::uint32_t stalls = 0;
  std::uint32_t ms = 0;
  std::optional<Guess> worst;

  void write(const GameInfo& game, BitWriter& out) const;
  static StallReport read(const GameInfo& game, Tick near, BitReader& in);
};

}  // namespace tandem::detail
