#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include <tandem/core/queue.hpp>
#include <tandem/explain/detail/explanation.hpp>
#include <tandem/replay/detail/tape.hpp>
#include <tandem/replica/wire/miss_report.hpp>

namespace tandem::detail {

/// A client's report of a misprediction, with what only its connection knows.
struct MissCase {
  struct Command {
    static constexpr Tick not_yet = INT64_MAX;

    Tick stamped;
    Tick applied;
    std::size_t type;
    std::vector<std::byte> value;
  };

  MissReport report;
  /// The player's, in order, that the server had not applied by the report's base.
  std::vector<Command> commands;
  std::vector<std::int64_t> late_inputs;
};

/// Explains reported misses, one at a time, by running their ticks again from a room's tape.
class Detective {
 public:
  struct Case {
    PlayerId player;
    std::variant<MissCase, StallReport::Guess> miss;
  };

  /// `capacity` is how many may wait.
  Detective(const ServerInfo& server, const Tape& tape, MissStats& stats, std::size_t capacity,
            std::function<void(const Explanation&)> on_explained);
  Detective(const Detective&) = delete;
  Detective& operator=(const Detective&) = delete;
  ~Detective();

  void open(Case reported);

  /// Does a little: one tick of the whole world, or the reasoning that follows those. False if
  /// there is nothing to do for now. If a rule throws, that miss is given up.
  bool work(bool may_begin = true);

 private:
  struct Work;

  bool carry_on(bool may_begin);
  void begin();
  void reason();
  void close(const Explanation* explanation, std::uint64_t MissStats::* otherwise = nullptr);

  const ServerInfo* server_;
  const Tape* tape_;
  MissStats* stats_;
  std::size_t capacity_;
  std::function<void(const Explanation&)> on_explained_;
  Queue<Case> waiting_;
  std::unique_ptr<Work> work_;
  bool interrupted_ = false;
};

}  // namespace tandem::detail
