#pragma once

#include <string>
#include <vector>

#include "datagrams/port_peer.hpp"
#include "rtc/data_channel.hpp"
#include "rtc/sdp.hpp"
#include "rtc/stun.hpp"

namespace tandem::detail::host {

/// The server's end of a browser's data channel. It is an ICE-lite agent: it answers the browser's
/// checks, and makes one of its own only to verify an address that the browser has moved to.
class RtcPeer final : public PortPeer, DataChannel::Owner {
 public:
  /// `target` is where it goes once it is open.
  RtcPeer(PortContext& port, Sctp& sctp, Description offer, const Fingerprint& ours,
          std::string target);

  const Description& ours() const { return ours_; }
  const Description& theirs() const { return theirs_; }

  /// False unless the message shows that its sender knows the passwords.
  bool receive_stun(const Route& from, const StunMessage& message, std::size_t packet_bytes);

  void send(Bytes datagram) override { channel_->send(datagram); }
  bool congested() const override { return channel_->backed_up(); }

  /// Those that the port takes for this peer's, oldest first.
  std::vector<Address> addresses;

 private:
  void on_established() override;
  void on_content(Bytes content) override { channel_->receive(content); }
  void challenge(const Nonce& nonce) override;
  /// A browser may go on from another of its addresses, which has passed a check.
  bool may_shake_hands(const Route& /*from*/) const override { return true; }
  void on_closing() override { channel_->close(); }

  void send_sctp(Bytes packet) override { dtls().send(packet); }
  void on_message(Bytes message) override;
  void on_channel_ended(std::string_view reason) override { abandon(reason); }

  std::string target_;
  std::unique_ptr<DataChannel> channel_;
  Description theirs_;
  Description ours_;
};

}  // namespace tandem::detail::host
