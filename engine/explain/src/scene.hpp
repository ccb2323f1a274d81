#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tandem/explain/detail/explanation.hpp>
#include <tandem/replay/detail/tape.hpp>

namespace tandem::detail {

struct RowKey {
  std::size_t table = 0;
  Id id;

  bool operator==(const RowKey&) const = default;
};

/// The part of a row that is being explained.
struct Aspect {
  static constexpr std::size_t everything = SIZE_MAX;
  static constexpr std::size_t existence = SIZE_MAX - 1;

  RowKey row;
  const Layout* layout = nullptr;
  std::size_t leaf = everything;

  /// Either may be null, for no row.
  bool same(const void* a, const void* b) const;
  bool same(const std::vector<std::byte>& a, const std::vector<std::byte>& b) const {
    return same(a.empty() ? nullptr : a.data(), b.empty() ? nullptr : b.data());
  }
  bool same(const World& a, const World& b) const;
};

/// Notes each change to one row during a tick, and who made it.
class RowWatch final : public StepObserver {
 public:
  struct Write {
    const RuleInfo* rule;  ///< Null for timers and loads.
    Id by;                 ///< The other row that sent the message, or that the rule was handed.
    PlayerId sender;
    bool admitting;
    std::vector<std::byte> before, after;  ///< Empty while there is no such row.

    /// Whether it changed a field in which these two, of which either may be null, differ.
    bool touches(const Layout& layout, const void* a, const void* b) const;
  };

  RowWatch(const World& world, RowKey row) : row_(row), value_(value_in(world)) {}

  std::vector<Write> writes;

 private:
  std::vector<std::byte> value_in(const World& world) const;
  void invoked(const Simulation& simulation, const void* row) override;
  void settled(const Simulation& simulation) override { look(simulation, {}); }
  void look(const Simulation& simulation, Id handed);

  RowKey row_;
  std::vector<std::byte> value_;
};

/// What really happened in a few ticks: the server's world at each, from running them again.
class Scene {
 public:
  /// `start` is the tape's, at or before `first`.
  Scene(const ServerInfo& server, const Tape& tape, const World& start, Tick first, Tick last);

  /// Runs one more tick, which the tape must have. It may go on past the last.
  LogReader::Outcome advance();
  Tick reached() const { return world_.tick; }

  const ServerInfo& server() const { return *server_; }
  Tick first() const { return first_; }
  Tick last() const { return last_; }
  /// For ticks from the first to the last, once they are reached.
  World& at(Tick tick) { return moments_[static_cast<std::size_t>(tick - first_)].world; }
  Simulation& simulation() { return reader_.simulation(); }

  /// Runs one of them, but not the first, yet again.
  void rerun(Tick tick, StepObserver& observer);
  std::vector<RowWatch::Write> writes(Tick tick, RowKey row);

  /// By any table that has the id, the shared and placed ones first. Nothing if none has.
  std::optional<RowKey> key_of(Id id, Tick tick);
  /// As of that tick, or the nearest at which the row exists.
  Explanation::Row name(RowKey row, Tick tick);
  std::optional<Vec> place(RowKey row, Tick tick);
  /// Of a row that the player owns.
  std::optional<Vec> place(PlayerId player, Tick tick);

 private:
  struct Moment {
    World world;
    LogCursor cursor;
  };

  /// Null if it is at none of the ticks.
  const TableData* table_with(RowKey row, Tick near);
  void keep();

  const ServerInfo* server_;
  const Tape* tape_;
  Tick first_;
  Tick last_;
  LogReader reader_;
  World world_;
  LogCursor cursor_;
  std::vector<Moment> moments_;
};

}  // namespace tandem::detail
