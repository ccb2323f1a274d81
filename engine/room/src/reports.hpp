#pragma once

#include <limits>

#include <tandem/explain/detail/detective.hpp>
#include <tandem/replica/wire/input_code.hpp>
#include <tandem/replica/wire/tokens.hpp>

#include "command_queue.hpp"

namespace tandem::detail {

/// Takes one client's reports of its mistakes, which it does not trust, within limits.
class Reports {
 public:
  struct Source {
    PlayerId player;
    const GameInfo* game;
    const InputTape* inputs;
    const CommandQueue* commands;
    Tick tick;
    bool unlimited;
  };

  /// From after the message's kind. Fails `in` if it is malformed.
  void read(ToServer kind, BitReader& in, const Source& source, MissStats& stats,
            Detective* detective);

  std::uint64_t corrections() const { return corrections_; }

 private:
  /// Takes that many ticks from an allowance that grows by one a tick, and gives how many it had.
  static Tick draw(Tick& spent_until, Tick wanted, Tick most, Tick now);

  std::uint64_t corrections_ = 0;
  Tick reports_until_ = std::numeric_limits<Tick>::min();  ///< It starts with some saved up.
  Tick own_until_ = 0;
  Tick others_until_ = 0;
  Tick stalled_until_ = 0;
};

}  // namespace tandem::detail
