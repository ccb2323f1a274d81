#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tandem/net/remote.hpp>

#include "client/udp_connection.hpp"
#include "datagrams/signalling.hpp"
#include "tls/trust.hpp"
#include "web/url.hpp"
#include "web/web.hpp"

namespace tandem::detail::host {

/// Opens connections to one game on one server, for any number of clients.
class Dialler {
 public:
  /// Throws UsageError for bad options, and another error if the host cannot be found.
  Dialler(EventLoop& loop, const RemoteOptions& options, std::string_view game);

  /// The same for another server or game. It lasts as long as the first Dialler, which keeps up to
  /// `most_others`. An empty `server` is this one. It throws as the constructor does.
  Dialler& to(const std::string& server, std::string_view game);
  static constexpr std::size_t most_others = 256;

  /// Without the game.
  const std::string& server() const { return options_.url; }
  const std::string& game() const { return game_; }
  EventLoop& loop() const { return loop_; }
  bool uses_streams() const { return url_.scheme != Scheme::udp; }
  bool uses_datagrams() const { return options_.datagrams; }
  /// Those of a host with several. The calls below take any number for one of them.
  const std::vector<Address>& addresses() const { return addresses_; }

  Stream& open_stream(std::size_t address, const RoomRequest& room, Duration patience,
                      Caller& caller);
  /// Throws if the system has no socket to give.
  Connection& open_datagrams(std::size_t address, const RoomRequest& room, Duration patience,
                             const std::optional<Directions>& told, Caller& caller);

  /// Those that are still saying goodbye included, and those of the others.
  std::size_t open_streams() const;

 private:
  EventLoop& loop_;
  ServerUrl url_;
  RemoteOptions options_;
  std::string game_;
  Trust trust_;
  std::vector<Address> addresses_;
  WebClient web_;
  Roster<UdpConnection> udp_;
  Dialler* first_ = this;
  std::map<std::string, std::unique_ptr<Dialler>> others_;
};

}  // namespace tandem::detail::host
