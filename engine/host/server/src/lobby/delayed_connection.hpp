#pragma once

#include <tandem/link/weather.hpp>

#include "connection.hpp"
#include "io/roster.hpp"

namespace tandem::detail::host {

/// Puts a simulated network in front of a real connection.
class DelayedConnection final : public Connection, Receiver {
 public:
  DelayedConnection(EventLoop& loop, Roster<DelayedConnection>& roster, Connection& inner,
                    const Weather& weather);

  void deliver_to(Receiver& receiver) override { receiver_ = &receiver; }
  void send(Bytes datagram) override;
  bool congested() const override { return inner_.congested(); }
  bool is_stream() const override { return inner_.is_stream(); }
  bool loses_nothing() const override { return only_delays(weather_) && inner_.loses_nothing(); }
  std::string_view origin() const override { return inner_.origin(); }
  void send_text(std::string_view text) override { inner_.send_text(text); }
  void close(std::string_view reason) override;

 private:
  void on_datagram(Bytes datagram, Time now) override;
  void on_closed(std::string_view reason) override;
  void pass_on_arrivals();
  void await_next_arrival();
  void retire();

  Roster<DelayedConnection>& roster_;
  Connection& inner_;
  Weather weather_;
  Receiver* receiver_ = nullptr;
  DelayLine incoming_;
  DelayLine outgoing_;
  Alarm arrival_;
};

}  // namespace tandem::detail::host
