#pragma once

#include <algorithm>

#include <tandem/link/transport.hpp>
#include <tandem/link/weather.hpp>

namespace tandem::detail {

/// A simulated network between a client's session and its transports. While it is calm, it holds
/// nothing up.
class Handicap final : public Transport {
 public:
  explicit Handicap(Transport& real) : real_(&real) {}

  void set(const Weather& weather) { weather_ = weather; }
  /// What is on its way belongs to a session that is over.
  void clear() {
    for (DelayLine* line : {&up_, &down_}) {
      while (line->pop(Time::max(), datagram_)) {
      }
    }
  }

  void send(Bytes datagram) override {
    is_calm(weather_) ? real_->send(datagram) : up_.push(datagram, weather_, now_);
  }
  bool congested() const override { return real_->congested(); }

  /// Whether it has taken a datagram that has come in, to hand it out later or never.
  bool holds_up(Bytes datagram, Time now) {
    now_ = now;
    if (!is_calm(weather_)) down_.push(datagram, weather_, now);
    return !is_calm(weather_);
  }

  /// Sends what is due, and gives the next datagram that is due to come in; or null.
  const Buffer* pass(Time now) {
    now_ = now;
    while (up_.pop(now, datagram_)) real_->send(datagram_);
    return down_.pop(now, datagram_) ? &datagram_ : nullptr;
  }
  Time next_due() const { return std::min(up_.next_arrival(), down_.next_arrival()); }

 private:
  Transport* real_;
  Weather weather_;
  DelayLine up_{1};
  DelayLine down_{2};
  Time now_{};
  Buffer datagram_;
};

}  // namespace tandem::detail
