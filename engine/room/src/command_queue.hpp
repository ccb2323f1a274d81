#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/explain/detail/detective.hpp>

namespace tandem::detail {

/// A player's commands that wait for their ticks, in order.
class CommandQueue {
 public:
  /// A new command of that type, to be filled in. The caller keeps to its own limit.
  void* add(Tick tick, std::size_t type, const Layout& layout);

  /// Starts with what the player's previous session left waiting. `applied` does not count those.
  void inherit(CommandQueue& earlier);

  /// Lists those that are due. They stay valid until `finish_tick`.
  void take_due(Tick tick, PlayerId sender, Arrivals& arrivals);
  void finish_tick();

  bool empty() const { return waiting_.empty(); }
  std::size_t size() const { return waiting_.size(); }
  std::uint8_t applied() const { return applied_; }

  /// Those that the server ran after that tick, and those that wait. Nothing if they are too many.
  std::optional<std::vector<MissCase::Command>> since(Tick tick) const;

 private:
  static constexpr std::size_t remembered = 32;

  Queue<MissCase::Command> waiting_;
  Queue<MissCase::Command> done_;
  Tick forgotten_until_ = -1;
  std::size_t taken_ = 0;
  std::size_t inherited_ = 0;
  std::uint8_t applied_ = 0;
};

}  // namespace tandem::detail
