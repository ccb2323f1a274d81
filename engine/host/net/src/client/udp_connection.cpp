#include "client/udp_connection.hpp"

#include "io/process.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration open_interval = 200ms;

}  // namespace

// The socket is not connected, so that the system picks a source for each packet, and the
// connection outlives an address. Whoever else sends to it lacks the keys.
UdpConnection::UdpConnection(EventLoop& loop, Roster<UdpConnection>& roster, const Address& server,
                             Ssl ssl, std::string target, Duration patience, Caller& caller)
    : roster_(roster),
      server_{server},
      target_(std::move(target)),
      caller_(&caller),
      receiver_(&caller),
      socket_(loop, open_socket(server, SOCK_DGRAM),
              [this](const Route& from, Bytes packet) {
                if (dtls_.established() || from.remote == server_.remote) dtls_.receive(packet);
              }),
      dtls_(loop, std::move(ssl), *this, drops_),
      give_up_at_(clock_now() + patience),
      check_(loop, [this] { check(); }) {
  fill_with_random(std::span(header_).subspan(1));
  check_.set(Time::min());
}

void UdpConnection::check() {
  const Time now = clock_now();
  if (caller_ != nullptr) {
    if (now >= give_up_at_) return on_ended("no answer over UDP");
    check_.set(now + open_interval);
    if (!std::exchange(started_, true)) return dtls_.start();
  } else {
    check_.set(now + liveness_interval);
    silent_checks_ = std::exchange(heard_, false) ? 0 : silent_checks_ + 1;
    if (silent_checks_ > most_silent_checks) return on_ended("timed out");
    if (silent_checks_ == 0) return;
  }
  send_message(dtls_, UdpMessage::open, bytes_of(target_));
}

void UdpConnection::on_record(Bytes content, bool /*newest*/) {
  heard_ = true;
  if (Caller* caller = std::exchange(caller_, nullptr)) caller->on_open();
  if (receiver_ == nullptr) return;
  const auto kind = static_cast<UdpMessage>(content[0]);
  if (kind == UdpMessage::datagram) receiver_->on_datagram(content.subspan(1), clock_now());
  if (kind == UdpMessage::challenge) send_message(dtls_, UdpMessage::response, content.subspan(1));
}

void UdpConnection::on_ended(std::string_view reason) {
  Receiver* receiver = receiver_;
  close(reason);
  if (receiver != nullptr) receiver->on_closed(reason);
}

void UdpConnection::close(std::string_view /*reason*/) {
  receiver_ = caller_ = nullptr;
  check_.cancel();
  dtls_.close();
  socket_.close();
  roster_.retire(*this);
}

}  // namespace tandem::detail::host
