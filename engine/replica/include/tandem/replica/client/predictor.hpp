#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <tandem/replica/wire/input_code.hpp>
#include <tandem/replica/wire/miss_report.hpp>
#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// Runs the shared rules ahead of the server, on the rows that this client predicts. Each confirmed
/// world is replayed up to the input tick; until that is done, the old prediction carries on.
class Predictor {
 public:
  /// A client may have this many commands that the server has not yet applied.
  static constexpr std::size_t max_pending_commands = 128;
  static constexpr int max_steps_per_update = 256;

  /// The world at the last two ticks, which the display blends.
  struct Line {
    World before;
    World now;
    Trail trail;
  };

  struct Update {
    int steps = 0;
    bool replaced = false;  ///< `line` is a new prediction, and `superseded` the old.
    bool capped = false;
  };

  Predictor(const GameInfo& game, PlayerId me, const InputTape& inputs);

  /// Whether the game has anything to predict.
  bool active() const { return active_; }

  bool has_room_for_command() const { return commands_.size() < max_pending_commands; }
  /// Like the server, it applies a command at its tick or after the one before, whichever is later.
  void add_command(Tick tick, std::size_t type, const void* command);

  /// The server has applied this many commands, by a wrapping count.
  void retire_commands(std::uint8_t commands_applied);
  /// Lists how the prediction of that tick differed from the server's word.
  std::span<const Mistake> check(const World& world);
  /// For one of those, before `confirm`. Nothing if the prediction began too long before.
  std::optional<MissReport> report(const Mistake& mistake);
  /// Takes the server's word.
  void confirm(const World& world);
  /// The input clock went back, and what was predicted from later input is void.
  void rewind();

  /// Predicts up to `target`. Of a replay it does only enough to gain once `out_of_time` says so.
  Update advance(Tick target, const std::function<bool()>& out_of_time);

  bool ready() const { return ready_; }
  const World& confirmed() const { return confirmed_; }
  const Line& line() const { return line_; }
  const Line& superseded() const { return replay_; }

  /// Rows whose end was predicted, per table. Whoever shows them clears them.
  std::vector<TableData>& destroyed() { return destroyed_; }

 private:
  struct Command {
    Tick tick;
    std::size_t type;
    std::vector<std::byte> value;
  };
  struct Record {
    Tick tick = -1;
    Tick base = -1;
    std::vector<TableData> tables;
  };

  void begin_replay();
  /// `commands` is the line's own list of those that it has yet to apply.
  void step(Line& line, std::vector<Command>& commands, bool keep_before);
  void record(const World& world, Tick base);
  Record& record_of(Tick tick);
  void compare(const TableData& predicted, const World& truth, std::size_t table);

  const GameInfo* game_;
  PlayerId me_;
  const InputTape* inputs_;
  bool active_;
  Simulation simulation_;
  Arrivals arrivals_;

  World confirmed_;
  Line line_, replay_;
  bool ready_ = false;
  bool replay_due_ = false;
  bool replaying_ = false;

  std::vector<Command> commands_;  ///< Not yet applied by the server.
  std::vector<Command> line_commands_, replay_commands_;
  std::uint8_t commands_applied_ = 0;
  std::vector<Record> records_;  ///< The predicted rows at snapshot ticks still to be confirmed.
  std::vector<Mistake> mistakes_;
  std::vector<TableData> destroyed_;
};

}  // namespace tandem::detail
