#include "datagrams/udp_peer.hpp"

#include "datagrams/udp_format.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {

void UdpPeer::send(Bytes datagram) { send_message(dtls(), UdpMessage::datagram, datagram); }

void UdpPeer::on_content(Bytes content) {
  const Bytes rest = content.subspan(1);
  switch (static_cast<UdpMessage>(content[0])) {
    case UdpMessage::datagram: return deliver(rest);
    case UdpMessage::response: return accept_response(rest);
    case UdpMessage::open:
      send_message(dtls(), UdpMessage::opened);
      if (!is_open()) open(text_of(rest));
      return;
    default: abandon("it sent an unknown message");
  }
}

void UdpPeer::challenge(const Nonce& nonce) {
  challenging_ = true;
  send_message(dtls(), UdpMessage::challenge, nonce);
  challenging_ = false;
}

void UdpPeer::send_packet(Bytes packet) {
  challenging_ ? send_unverified(packet) : PortPeer::send_packet(packet);
}

}  // namespace tandem::detail::host
