#include "rtc/rtc_peer.hpp"

#include <fmt/core.h>

#include "io/process.hpp"

namespace tandem::detail::host {

RtcPeer::RtcPeer(PortContext& port, Sctp& sctp, Description offer, const Fingerprint& ours,
                 std::string target)
    : PortPeer(port),
      target_(std::move(target)),
      channel_(sctp.make_channel(*this)),
      theirs_(std::move(offer)),
      ours_{.ufrag = fmt::format("{:016x}", system_random()),
            .password = fmt::format("{:016x}{:016x}", system_random(), system_random()),
            .fingerprint = ours,
            .mid = theirs_.mid,
            .sctp_port = channel_->local_port()} {}

bool RtcPeer::receive_stun(const Route& from, const StunMessage& message,
                           std::size_t packet_bytes) {
  if (!message.is_signed_with(message.is_request ? ours_.password : theirs_.password)) return false;
  if (!message.is_request) {
    accept_response(message.transaction);
    return true;
  }
  // These go on while the page is frozen.
  note_alive();
  const Buffer response = stun_response(message.transaction, from.remote, ours_.password);
  if (response.size() <= packet_bytes) port().socket.send(from, response);
  return true;
}

void RtcPeer::challenge(const Nonce& nonce) {
  send_unverified(stun_request(nonce, theirs_.ufrag + ":" + ours_.ufrag, theirs_.password));
}

void RtcPeer::on_established() {
  if (!channel_->start(theirs_.sctp_port)) abandon("SCTP failed to start");
}

void RtcPeer::on_message(Bytes message) {
  if (!is_open()) open(target_);
  deliver(message);
}

}  // namespace tandem::detail::host
