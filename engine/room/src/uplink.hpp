#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <tandem/link/detail/clocks.hpp>
#include <tandem/replica/wire/input_code.hpp>

namespace tandem::detail {

/// Samples a client's input by its input clock, and repeats each until it is acknowledged or stale.
class Uplink {
 public:
  explicit Uplink(const GameInfo& game);

  const InputTape& tape() const { return tape_; }

  /// The last tick that has its input.
  Tick tick() const { return tick_; }
  InputNumber number_at(Tick tick) const { return tick / interval_; }
  /// The input clock's reading at which there is more to do.
  double next_due() const { return static_cast<double>(next_ * interval_) - 1; }

  struct Sampled {
    bool any = false;
    bool rewound = false;  ///< The clock jumped back, and later inputs were discarded.
  };
  Sampled sample(const Clocks& clocks, const std::function<void(void*)>& sample_input);

  /// The input has not changed for half a second.
  bool steady() const;

  void send(Link& link, const Clocks& clocks, Time now);
  void acknowledge(Link::Sequence sequence);

  /// When that input was due to leave, if it is recent.
  std::optional<Time> departure(InputNumber number) const;

 private:
  struct Departure {
    InputNumber number = -1;
    Time due{};
    Link::Sequence sequence = -1;
  };

  const GameInfo* game_;
  Tick interval_;
  InputTape tape_;
  Tick tick_ = -1;
  InputNumber next_ = 0;
  InputNumber acknowledged_ = -1;
  InputNumber last_sampled_ = -1;
  InputNumber changed_ = 0;  ///< The latest that differed from the one before.
  std::vector<Departure> departures_;
  BitWriter payload_;
};

}  // namespace tandem::detail
