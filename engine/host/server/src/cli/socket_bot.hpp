#pragma once

#include <cstdio>
#include <optional>
#include <string>

#include <tandem/rig/bot_client.hpp>

#include "client/line.hpp"

namespace tandem::host {

/// Gives a BotClient its clock and real connections.
class SocketBot {
 public:
  /// What the bots of one run share.
  struct Group {
    Dialler& dialler;
    const detail::ServerInfo& server;
    bool idle = false;  ///< They leave their input neutral, and send no commands.
    /// May be null. It gets a line for each snapshot: the bot's number, the milliseconds on the
    /// system's monotonic clock, the snapshot's tick, and the transport.
    std::FILE* arrivals = nullptr;
    int settled = 0;  ///< Have got a seat, or failed to.
    int ended = 0;
  };

  /// Connects at `start`.
  SocketBot(Group& group, int number, RoomRequest room, Time start);

  void leave();

  bool got_seat() const { return sessions_ > 0; }
  /// Why it got no seat, or lost it.
  const std::optional<std::string>& problem() const { return problem_; }
  /// These only if it got a seat.
  const ClientStats& stats() const { return client_->stats(); }
  std::string_view last_transport() const { return transport_; }

 private:
  void begin();
  void follow_client();
  void end();

  Group& group_;
  int number_;
  RoomRequest room_;
  std::optional<BotClient> bot_;
  std::optional<Client> idler_;
  Client* client_ = nullptr;  ///< Of either, once it has begun.
  std::optional<Line> line_;
  int sessions_ = 0;
  Tick newest_snapshot_ = 0;
  std::string_view transport_;
  bool asked_back_ = false;  ///< The server has said that it is stopping.
  bool ended_ = false;
  std::optional<std::string> problem_;
  Alarm start_;
};

}  // namespace tandem::host
