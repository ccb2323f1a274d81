#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tandem/net/remote.hpp>

#include "client/udp_connection.hpp"
#include "datagrams/signalling.hpp"
#include "tls/trust.hpp"
#include "web/url.hpp"
#include "web/web.hpp"

namespace tandem::host {

/// Opens connections to one game on one server, for any number of clients.
class Dialler {
 public:
  /// Throws UsageError for bad options, and another error if the host cannot be found.
  Dialler(EventLoop& loop, const RemoteOptions& options, std::string_view game);

  EventLoop& loop() const { return loop_; }
  bool uses_streams() const { return url_.scheme != Scheme::udp; }
  bool uses_datagrams() const { return datagrams_; }
  /// Those of a host with several. The calls below take any number for one of them.
  const std::vector<Address>& addresses() const { return addresses_; }

  Stream& open_stream(std::size_t address, const RoomRequest& room, Duration patience,
                      Caller& caller);
  /// Throws if the system has no socket to give.
  Connection& open_datagrams(std::size_t address, const RoomRequest& room, Duration patience,
                             const std::optional<Directions>& told, Caller& caller);

  /// Those that are still saying goodbye included.
  std::size_t open_streams() const { return web_.websockets(); }

 private:
  EventLoop& loop_;
  ServerUrl url_;
  bool datagrams_;
  std::string game_;
  Trust trust_;
  std::vector<Address> addresses_;
  WebClient web_;
  Roster<UdpConnection> udp_;
};

}  // namespace tandem::host
