#include "datagrams/port.hpp"

#include "datagrams/udp_format.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

/// A browser checks from each of its interfaces.
constexpr std::size_t most_addresses_of_a_browser = 8;

// RFC 7983.
bool is_stun(Bytes packet) { return packet[0] <= 3; }
bool is_dtls(Bytes packet) { return packet[0] >= 20 && packet[0] <= 63; }

}  // namespace

DatagramPort::DatagramPort(EventLoop& loop, Descriptor socket, std::unique_ptr<Sctp> sctp,
                           const Certificates& certificates, const PortLimits& limits,
                           decltype(PortContext::on_open) on_open)
    : certificates_(certificates),
      limits_(limits),
      number_(Address::local_of(socket).port()),
      socket_(loop, std::move(socket), [this](const Route& from, Bytes it) { receive(from, it); }),
      context_{.loop = loop,
               .socket = socket_,
               .opening_time = limits.opening_time,
               .packets = limits.packets,
               .quotas = limits.quotas,
               .on_open = std::move(on_open),
               .on_finished = [this](PortPeer& peer) { retire(peer); }},
      cookies_(socket_),
      sctp_(std::move(sctp)),
      udp_peers_(loop),
      rtc_peers_(loop) {
  socket_.enlarge_buffers();
}

PortStats DatagramPort::stats() const {
  return {udp_peers_.size(), rtc_peers_.size(), context_.opening, context_.drops};
}

bool DatagramPort::full() const {
  return udp_peers_.size() + rtc_peers_.size() >= limits_.peers ||
         context_.opening >= limits_.opening;
}

Quotas::Pass DatagramPort::admit(std::string_view origin) {
  Quotas* quotas = limits_.quotas;
  if (quotas == nullptr) return std::make_shared<char>();
  const Time now = clock_now();
  Quotas::Pass pass =
      quotas->take_request(origin, now) ? quotas->open_connection(origin, now) : nullptr;
  context_.drops.refused += pass ? 0 : 1;
  return pass;
}

void DatagramPort::receive(const Route& from, Bytes packet) {
  if (packet.size() > udp_header_bytes) {
    if (packet[0] == udp_mark) return receive_native(from, packet);
    if (is_stun(packet)) return receive_stun(from, packet);
    if (is_dtls(packet)) return receive_from_browser(from, packet);
  }
  ++context_.drops.malformed;
}

void DatagramPort::receive_native(const Route& from, Bytes packet) {
  const std::uint64_t id = read_number(packet.subspan(1, sizeof id));
  packet = packet.subspan(udp_header_bytes);
  if (const auto found = by_id_.find(id); found != by_id_.end()) {
    return found->second->receive_dtls(from, packet);
  }
  if (full() && Dtls::is_hello(packet)) {
    ++context_.drops.refused;
    return;
  }
  Ssl ssl = verify(certificates_.for_udp(), from, id, packet);
  if (!ssl) return;
  // Not before the cookie has shown that the address is theirs.
  std::string origin = origin_of(from.remote);
  Quotas::Pass pass = admit(origin);
  if (!pass) return;
  UdpPeer& peer = udp_peers_.add(context_, id);
  peer.count_against(std::move(origin), std::move(pass));
  by_id_.emplace(id, &peer);
  peer.begin_dtls(std::move(ssl), from);
}

Ssl DatagramPort::verify(SSL_CTX& context, const Route& from, std::uint64_t connection,
                         Bytes packet) {
  if (!Dtls::is_hello(packet)) {
    ++context_.drops.unknown;
    return nullptr;
  }
  Cookies::Outcome outcome = cookies_.check(context, from, connection, packet);
  if (!outcome.verified && !outcome.answered) ++context_.drops.malformed;
  return std::move(outcome.verified);
}

void DatagramPort::receive_stun(const Route& from, Bytes packet) {
  const std::optional<StunMessage> message = StunMessage::read(packet);
  if (!message) {
    ++context_.drops.malformed;
    return;
  }
  const auto find = [](const auto& peers, const auto& key) {
    const auto found = peers.find(key);
    return found == peers.end() ? nullptr : found->second;
  };
  const std::string_view ufrag = message->username.substr(0, message->username.find(':'));
  RtcPeer* peer = message->is_request ? find(by_ufrag_, ufrag) : find(by_address_, from.remote);
  if (peer == nullptr) {
    ++context_.drops.unknown;
  } else if (peer->receive_stun(from, *message, packet.size())) {
    link(from.remote, *peer);
  } else {
    ++context_.drops.tampered;
  }
}

void DatagramPort::link(const Address& address, RtcPeer& peer) {
  RtcPeer*& holder = by_address_[address];
  // A peer keeps the address that it is using, or a check with a forged source could cut it off.
  if (holder == &peer || (holder != nullptr && holder->address() == address)) return;
  if (holder != nullptr) std::erase(holder->addresses, address);
  holder = &peer;
  peer.addresses.push_back(address);
  if (peer.addresses.size() <= most_addresses_of_a_browser) return;
  // Nor may copies of a check, sent from elsewhere, push out the address that is in use.
  const auto oldest = peer.addresses.begin() + (peer.addresses.front() == peer.address() ? 1 : 0);
  by_address_.erase(*oldest);
  peer.addresses.erase(oldest);
}

void DatagramPort::receive_from_browser(const Route& from, Bytes packet) {
  const auto found = by_address_.find(from.remote);
  if (found == by_address_.end()) {
    ++context_.drops.unknown;
    return;
  }
  RtcPeer& peer = *found->second;
  if (peer.has_dtls()) return peer.receive_dtls(from, packet);
  Ssl ssl = verify(certificates_.for_rtc(), from, peer.ours().sctp_port, packet);
  if (!ssl) return;
  require_fingerprint(*ssl, peer.theirs().fingerprint);
  peer.begin_dtls(std::move(ssl), from);
}

std::optional<Description> DatagramPort::expect(Description offer, std::string target,
                                                std::string origin) {
  if (!sctp_) return std::nullopt;
  if (full() || rtc_peers_.size() >= DataChannel::most) {
    ++context_.drops.refused;
    return std::nullopt;
  }
  Quotas::Pass pass = admit(origin);
  if (!pass) return std::nullopt;
  RtcPeer& peer =
      rtc_peers_.add(context_, *sctp_, std::move(offer),
                     Certificates::fingerprint(certificates_.for_rtc()), std::move(target));
  peer.count_against(std::move(origin), std::move(pass));
  by_ufrag_.emplace(peer.ours().ufrag, &peer);
  return peer.ours();
}

void DatagramPort::forget(const std::string& ufrag) {
  const auto found = by_ufrag_.find(ufrag);
  if (found != by_ufrag_.end()) found->second->abandon("the page has asked for another");
}

void DatagramPort::retire(PortPeer& peer) {
  if (auto* native = dynamic_cast<UdpPeer*>(&peer)) {
    by_id_.erase(native->id());
    return udp_peers_.retire(*native);
  }
  auto& browser = dynamic_cast<RtcPeer&>(peer);
  by_ufrag_.erase(browser.ours().ufrag);
  for (const Address& address : browser.addresses) by_address_.erase(address);
  rtc_peers_.retire(browser);
}

void DatagramPort::stop() {
  constexpr std::string_view reason = "the server is stopping";
  for (PortPeer* peer : udp_peers_.members()) peer->abandon(reason);
  for (PortPeer* peer : rtc_peers_.members()) peer->abandon(reason);
  socket_.close();
}

}  // namespace tandem::detail::host
