#include "uplink.hpp"

#include <algorithm>
#include <cmath>

#include <tandem/schema/detail/operations.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

Uplink::Uplink(const GameInfo& game)
    : game_(&game),
      interval_(game.settings.ticks_per_input()),
      tape_(game),
      departures_(static_cast<std::size_t>(tape_.reach())) {}

Uplink::Sampled Uplink::sample(const Clocks& clocks,
                               const std::function<void(void*)>& sample_input) {
  const Tick tick = std::max<Tick>(static_cast<Tick>(std::floor(clocks.input_tick())) + 1, 0);
  const InputNumber newest = tick / interval_;
  Sampled sampled{.rewound = tick < tick_};
  tick_ = tick;
  if (sampled.rewound) {
    tape_.erase_after(newest);
    std::fill(departures_.begin(), departures_.end(), Departure{});
    next_ = newest + 1;
    acknowledged_ = std::min(acknowledged_, newest);
  }

  // After a pause, inputs that can no longer arrive in time are skipped, here as on the server.
  const auto still_useful = static_cast<InputNumber>(clocks.stale_tick()) / interval_ + 1;
  const double lag_ticks = clocks.input_tick() + 1 - clocks.display_tick();
  const ViewLag lag = lag_ticks / game_->settings.tick_rate;
  for (next_ = std::max(next_, std::min(still_useful, newest)); next_ <= newest; ++next_) {
    auto* held = static_cast<std::byte*>(tape_.record(next_));
    if (game_->compensates_lag()) std::memcpy(held, &lag, sizeof lag);
    if (sample_input) sample_input(held + game_->input_offset);
    const auto* before = static_cast<const std::byte*>(tape_.find(last_sampled_));
    const std::size_t offset = game_->input_offset;
    if (before == nullptr || !equal_objects(*game_->input, before + offset, held + offset))
      changed_ = next_;
    last_sampled_ = next_;
    departures_[static_cast<std::size_t>(next_) % departures_.size()] = {
        .number = next_, .due = clocks.time_of_input_tick(next_due())};
    sampled.any = true;
  }
  return sampled;
}

bool Uplink::steady() const {
  return (next_ - changed_) * interval_ > game_->settings.tick_rate / 2;
}

void Uplink::send(Link& link, const Clocks& clocks, Time now) {
  const InputNumber newest = next_ - 1;
  const auto fresh =
      static_cast<InputNumber>(std::ceil(clocks.stale_tick() / static_cast<double>(interval_)));
  payload_.clear();
  tape_.write(std::max(fresh, acknowledged_ + 1), newest, payload_);
  departures_[static_cast<std::size_t>(newest) % departures_.size()].sequence =
      link.send(&payload_, now);
}

void Uplink::acknowledge(Link::Sequence sequence) {
  for (InputNumber n = next_ - 1; n > std::max(acknowledged_, next_ - tape_.reach()); --n) {
    const Departure& sent = departures_[static_cast<std::size_t>(n) % departures_.size()];
    if (sent.number == n && sent.sequence == sequence) acknowledged_ = n;
  }
}

std::optional<Time> Uplink::departure(InputNumber number) const {
  const Departure& sent = departures_[static_cast<std::size_t>(number) % departures_.size()];
  return number >= 0 && sent.number == number ? std::optional{sent.due} : std::nullopt;
}

}  // namespace tandem::detail
