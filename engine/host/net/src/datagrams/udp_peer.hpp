#pragma once

#include <cstdint>

#include "datagrams/port_peer.hpp"

namespace tandem::detail::host {

/// The server's end of a native client's connection, which is known by its id, not its address.
class UdpPeer final : public PortPeer {
 public:
  UdpPeer(PortContext& port, std::uint64_t id) : PortPeer(port), id_(id) {}

  std::uint64_t id() const { return id_; }
  void send(Bytes datagram) override;

 private:
  void on_content(Bytes content) override;
  void challenge(const Nonce& nonce) override;
  void send_packet(Bytes packet) override;

  std::uint64_t id_;
  bool challenging_ = false;
};

}  // namespace tandem::detail::host
