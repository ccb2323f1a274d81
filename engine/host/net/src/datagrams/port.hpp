#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "datagrams/udp_peer.hpp"
#include "io/roster.hpp"
#include "rtc/rtc_peer.hpp"
#include "tls/certificates.hpp"
#include "tls/cookies.hpp"

namespace tandem::detail::host {

struct PortLimits {
  std::size_t peers = 0;
  std::size_t opening = 0;  ///< Of those, how many may be in their handshake.
  Duration opening_time{};
  Rate packets = any_rate;   ///< Of one peer.
  Quotas* quotas = nullptr;  ///< Null: no limits on addresses.
};

struct PortStats {
  std::size_t udp = 0;
  std::size_t rtc = 0;
  std::size_t opening = 0;  ///< Among those two.
  Drops dropped;
};

/// The server's UDP port, which native clients and browsers share. It sorts packets by their first
/// byte, and keeps nothing for a sender who has not shown a cookie or a password.
class DatagramPort {
 public:
  /// Without `sctp`, it takes no browsers.
  DatagramPort(EventLoop& loop, Descriptor socket, std::unique_ptr<Sctp> sctp,
               const Certificates& certificates, const PortLimits& limits,
               decltype(PortContext::on_open) on_open);

  std::uint16_t number() const { return number_; }
  Fingerprint udp_fingerprint() const { return Certificates::fingerprint(certificates_.for_udp()); }
  PortStats stats() const;

  /// Awaits the browser that made this offer, and gives our side of it. Nothing at a limit.
  std::optional<Description> expect(Description offer, std::string target, std::string origin = "");
  /// Ends the browser's connection for which `expect` gave that ufrag, if it is still there.
  void forget(const std::string& ufrag);

  /// Ends every connection, and takes no more.
  void stop();

 private:
  void receive(const Route& from, Bytes packet);
  void receive_native(const Route& from, Bytes packet);
  void receive_stun(const Route& from, Bytes packet);
  void receive_from_browser(const Route& from, Bytes packet);
  Ssl verify(SSL_CTX& context, const Route& from, std::uint64_t connection, Bytes packet);
  void link(const Address& address, RtcPeer& peer);
  void retire(PortPeer& peer);
  bool full() const;
  /// Null, and counted, if that origin has had its share.
  Quotas::Pass admit(std::string_view origin);

  const Certificates& certificates_;
  PortLimits limits_;
  std::uint16_t number_;
  UdpSocket socket_;
  PortContext context_;
  Cookies cookies_;
  std::unique_ptr<Sctp> sctp_;
  // Trees, not hash tables: the keys are a stranger's choice.
  std::map<std::uint64_t, UdpPeer*> by_id_;
  std::map<std::string, RtcPeer*, std::less<>> by_ufrag_;
  std::map<Address, RtcPeer*> by_address_;
  Roster<UdpPeer> udp_peers_;
  Roster<RtcPeer> rtc_peers_;
};

}  // namespace tandem::detail::host
