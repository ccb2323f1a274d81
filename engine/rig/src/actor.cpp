#include <tandem/rig/detail/actor.hpp>

#include <algorithm>
#include <utility>

#include <tandem/link/detail/handshake.hpp>

namespace tandem::detail {

void Actor::End::send(Bytes datagram) {
  const Actor& actor = *wire->actor;
  if (wire->severed || (!wire->stream && actor.datagrams_blocked)) return;
  if (actor.tap && !actor.tap(direction, datagram)) return;
  line.push(datagram, direction == Direction::up ? actor.up_weather : actor.down_weather,
            *actor.now_);
}

bool Actor::End::congested() const {
  return direction == Direction::down && wire->actor->congested;
}

bool Actor::End::loses_nothing() const {
  const Actor& actor = *wire->actor;
  return wire->stream && actor.sure_streams && only_delays(actor.down_weather);
}

Actor::Actor(const GameInfo& game, Room& room, Journal& journal, const Time& now,
             std::uint64_t seed, ClientOptions options)
    : room_(&room),
      journal_(&journal),
      now_(&now),
      joined_(now),
      seed_(seed),
      client_(game, wired(std::move(options)), now),
      next_frame_(now) {
  dial(true);
}

ClientOptions Actor::wired(ClientOptions options) {
  options.sample_input = [this](void* input) {
    if (sample_input) sample_input(input);
  };
  return options;
}

Time Actor::client_time() const { return *now_ + ((*now_ - joined_) * drift_ppm / 1'000'000); }

Time Actor::true_time(Time shown) const {
  if (drift_ppm == 0 || shown == Time::max()) return shown;
  // Late and never early, whichever way the two divisions round.
  return joined_ + ((shown - joined_) * 1'000'000 / (1'000'000 + drift_ppm)) + 3us;
}

void Actor::dial(bool stream) {
  Wire& wire = wires_.emplace_back(*this, stream);
  wire.connection = room_->connect(wire.down, *now_);
  journal_->connect(*now_);
  client_.attach(wire.up);
}

void Actor::redial() {
  const Time now = *now_;
  if (now < redials_from || !client_.wants_stream()) {
    dialled_ = Time::max();
  } else if (dialled_ == Time::max()) {
    // The handshakes of TCP and WebSocket.
    dialled_ = now + up_weather.rtt + down_weather.rtt;
  } else if (now >= dialled_) {
    dialled_ = Time::max();
    dial(true);
  }
}

Time Actor::next_due() const {
  Time due =
      std::min({true_time(client_.next_update()), on_frame ? next_frame_ : Time::max(), dialled_});
  for (const Wire& wire : wires_) due = std::min(due, wire.down.line.next_arrival());
  return std::max(due, frozen_until);
}

void Actor::run() {
  const Time now = *now_;
  if (now < frozen_until) return;
  const Time shown = client_time();
  bool heard = false;
  wires_.remove_if([&](Wire& wire) {
    for (; wire.down.line.pop(now, datagram_); heard = true)
      client_.receive(wire.up, datagram_, shown);
    const bool over =
        wire.connection == 0 && !wire.severed && wire.down.line.next_arrival() == Time::max();
    if (over) client_.detach(wire.up);
    return over;
  });
  if (wires_.empty() && redials_from == Time::max()) client_.give_up();
  redial();
  if (on_frame && now >= next_frame_) {
    next_frame_ = now + frame_interval;
    on_frame(client_.frame(shown));
  } else if (heard || shown >= client_.next_update()) {
    client_.update(shown);
  }
}

Time Actor::next_arrival_at_room() const {
  Time arrival = Time::max();
  for (const Wire& wire : wires_) arrival = std::min(arrival, wire.up.line.next_arrival());
  return arrival;
}

void Actor::deliver_to_room() {
  for (Wire& wire : wires_) {
    while (wire.up.line.pop(*now_, datagram_)) deliver(wire, datagram_);
  }
}

void Actor::deliver(const Wire& wire, Bytes datagram) {
  journal_->receive(wire.connection, datagram, *now_);
  room_->receive(wire.connection, datagram, *now_);
}

void Actor::inject(Direction way, Bytes datagram) {
  if (wires_.empty()) return;
  if (way == Direction::up) return deliver(wires_.back(), datagram);
  client_.receive(wires_.back().up, datagram, client_time());
}

void Actor::cut() {
  BitWriter out;
  Goodbye{static_cast<std::uint8_t>(Ending::left), {}}.write(out);
  sever();
  inject(Direction::up, out.data());
  drop();
  client_.give_up();
}

void Actor::drop() {
  for (Wire& wire : wires_) {
    journal_->disconnect(wire.connection, *now_);
    room_->disconnect(wire.connection, *now_);
    client_.detach(wire.up);
  }
  wires_.clear();
}

void Actor::sever() {
  for (Wire& wire : wires_) wire.severed = true;
}

}  // namespace tandem::detail
