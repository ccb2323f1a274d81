#include "lobby/delayed_connection.hpp"

#include <algorithm>

#include "io/process.hpp"

namespace tandem::detail::host {

DelayedConnection::DelayedConnection(EventLoop& loop, Roster<DelayedConnection>& roster,
                                     Connection& inner, const Weather& weather)
    : roster_(roster),
      inner_(inner),
      weather_(weather),
      incoming_(system_random()),
      outgoing_(system_random()),
      arrival_(loop, [this] { pass_on_arrivals(); }) {
  inner_.deliver_to(*this);
}

void DelayedConnection::send(Bytes datagram) {
  outgoing_.push(datagram, weather_, clock_now());
  await_next_arrival();
}

void DelayedConnection::on_datagram(Bytes datagram, Time now) {
  incoming_.push(datagram, weather_, now);
  await_next_arrival();
}

void DelayedConnection::pass_on_arrivals() {
  const Time now = clock_now();
  Buffer datagram;
  while (outgoing_.pop(now, datagram)) inner_.send(datagram);
  while (receiver_ != nullptr && incoming_.pop(now, datagram))
    receiver_->on_datagram(datagram, now);
  if (receiver_ != nullptr) await_next_arrival();
}

void DelayedConnection::await_next_arrival() {
  arrival_.set(std::min(incoming_.next_arrival(), outgoing_.next_arrival()));
}

void DelayedConnection::close(std::string_view reason) {
  // The room's last words are among these.
  for (Buffer datagram; outgoing_.pop(Time::max(), datagram);) inner_.send(datagram);
  inner_.close(reason);
  retire();
}

void DelayedConnection::on_closed(std::string_view reason) {
  receiver_->on_closed(reason);
  retire();
}

void DelayedConnection::retire() {
  receiver_ = nullptr;
  arrival_.cancel();
  roster_.retire(*this);
}

}  // namespace tandem::detail::host
