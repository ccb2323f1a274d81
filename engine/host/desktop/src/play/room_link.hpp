#pragma once

#include <memory>
#include <string_view>

#include <tandem/room/client.hpp>

#include "options.hpp"
#include "play/join_request.hpp"

namespace tandem::detail::desktop {

/// What carries a client's datagrams to its room, and keeps its time.
class RoomLink {
 public:
  RoomLink() = default;
  RoomLink(const RoomLink&) = delete;
  RoomLink& operator=(const RoomLink&) = delete;
  virtual ~RoomLink() = default;

  virtual Time now() = 0;
  /// Once. The client must outlive the link.
  virtual void open(Client& client) = 0;
  /// Does the I/O and the updates that are due, and never blocks. While it gives false, the link is
  /// still opening, and nothing else may use the client. Throws std::runtime_error if it cannot
  /// open.
  virtual bool poll() = 0;
  /// Until there is something to poll for.
  virtual void wait(Duration at_most) = 0;
  /// Only a room in this process stops.
  virtual void pause(bool /*paused*/) {}

  virtual std::string_view transport() const = 0;
  /// Why the latest attempt to connect failed, or empty.
  virtual std::string_view problem() const { return {}; }
};

/// To the game's own room, in this process.
std::unique_ptr<RoomLink> make_solo_link(const detail::ServerInfo& server);
std::unique_ptr<RoomLink> make_remote_link(const JoinRequest& request, const Options& options);

}  // namespace tandem::detail::desktop
