#include "datagrams/port_peer.hpp"

#include <algorithm>

#include "io/process.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration challenge_interval = 50ms;

}  // namespace

PortPeer::PortPeer(PortContext& port) : port_(port), check_(port.loop, [this] { check_alive(); }) {
  ++port_.opening;
  check_.set(clock_now() + port.opening_time);
}

void PortPeer::count_against(std::string origin, Quotas::Pass pass) {
  origin_ = std::move(origin);
  pass_ = std::move(pass);
}

void PortPeer::begin_dtls(Ssl ssl, const Route& from) {
  route_ = from;
  dtls_.emplace(port_.loop, std::move(ssl), static_cast<Dtls::Owner&>(*this), port_.drops).start();
}

void PortPeer::receive_dtls(const Route& from, Bytes packet) {
  // Nothing protects a handshake but its address.
  if (!dtls_->established() && !may_shake_hands(from)) {
    ++port_.drops.unknown;
    return;
  }
  arriving_from_ = &from;
  dtls_->receive(packet);
}

void PortPeer::on_record(Bytes content, bool newest) {
  // Only what is authentic counts, or anyone could have a player thrown out.
  if (!finished_ && !packets_.take(port_.packets, clock_now())) {
    if (port_.quotas != nullptr) port_.quotas->count(Limit::packets);
    return on_ended("it sent too much");
  }
  note_alive();
  on_content(content);
  // Only the newest: whoever copies a packet and races it here must not be able to do so with all.
  if (newest && !finished_ && *arriving_from_ != route_) {
    follow(*arriving_from_, content.size() + Dtls::overhead);
  }
}

void PortPeer::follow(const Route& to, std::size_t bytes) {
  if (!move_ || move_->to != to) {
    move_ = {to};
    fill_with_random(move_->nonce);
  }
  move_->allowance += bytes;
  if (clock_now() >= move_->next_challenge) challenge(move_->nonce);
}

void PortPeer::send_unverified(Bytes packet) {
  if (packet.size() > move_->allowance) return;
  move_->allowance -= packet.size();
  move_->next_challenge = clock_now() + challenge_interval;
  port_.socket.send(move_->to, packet);
}

void PortPeer::accept_response(Bytes nonce) {
  if (!move_ || !std::ranges::equal(nonce, move_->nonce)) return;
  route_ = move_->to;
  move_.reset();
}

void PortPeer::open(std::string_view target) {
  open_ = true;
  --port_.opening;
  check_.set(clock_now() + liveness_interval);
  port_.on_open(target, *this, route_.remote);
}

void PortPeer::deliver(Bytes datagram) {
  if (receiver_ != nullptr) receiver_->on_datagram(datagram, clock_now());
}

void PortPeer::check_alive() {
  silent_checks_ = std::exchange(heard_, false) ? 0 : silent_checks_ + 1;
  if (!open_ || silent_checks_ > most_silent_checks) return on_ended("timed out");
  check_.set(clock_now() + liveness_interval);
}

void PortPeer::on_ended(std::string_view reason) {
  Receiver* receiver = receiver_;
  close(reason);
  if (receiver != nullptr) receiver->on_closed(reason);
}

void PortPeer::close(std::string_view /*reason*/) {
  if (std::exchange(finished_, true)) return;
  receiver_ = nullptr;
  check_.cancel();
  if (!open_) --port_.opening;
  on_closing();
  if (dtls_) dtls_->close();
  port_.on_finished(*this);
}

}  // namespace tandem::detail::host
