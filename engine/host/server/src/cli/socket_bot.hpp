#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include <tandem/host/program.hpp>
#include <tandem/rig/bot_client.hpp>

#include "client/line.hpp"

namespace tandem::detail::host {

/// Gives a BotClient its clock and real connections, and another for each portal that it goes
/// through.
class SocketBot {
 public:
  /// What the bots of one run share.
  struct Group {
    Dialler& dialler;
    std::span<const HostedGame> games;
    bool idle = false;    ///< They leave their input neutral, and send no commands.
    bool travel = false;  ///< See `Sight::travels`.
    /// May be null. It gets a line for each snapshot: the bot's number, the milliseconds on the
    /// system's monotonic clock, the snapshot's tick, and the transport.
    std::FILE* arrivals = nullptr;
    int settled = 0;  ///< Have got a seat, or failed to.
    int ended = 0;
    // These two are as in BotsResult.
    std::vector<Duration> crossings;
    int detours = 0;
    std::vector<std::string> servers;  ///< All that any of them has heard of.
  };

  /// Connects at `start`.
  SocketBot(Group& group, int number, RoomRequest room, Time start);

  void leave();

  bool got_seat() const { return got_seat_; }
  bool rejoined() const { return rejoined_; }
  /// Why it got no seat, or lost it.
  const std::optional<std::string>& problem() const { return problem_; }
  /// Once it has ended: of each game in which it had a seat.
  const std::vector<ClientCounters>& stays() const { return stays_; }
  std::string_view last_transport() const { return transport_; }

 private:
  void begin();
  void follow_client();
  void follow_snapshots();
  void follow_ending();
  /// These two begin another stay, or throw with the reason why not.
  void go_through(std::string_view text);
  void start_over();
  void end_stay();
  void end();

  Group& group_;
  int number_;
  Dialler* dialler_;
  RoomRequest room_;
  ClientOptions options_;
  const detail::ServerInfo* server_ = nullptr;
  std::optional<BotClient> bot_;
  std::optional<Client> idler_;
  Client* client_ = nullptr;  ///< Of either, during a stay.
  std::optional<Line> line_;
  std::vector<ClientCounters> stays_;
  int sessions_ = 0;
  Tick newest_snapshot_ = 0;
  Time last_snapshot_{};
  std::string_view transport_;
  bool got_seat_ = false;
  bool rejoined_ = false;
  bool travelled_ = false;
  bool crossing_ = false;    ///< It has left a seat by a portal, and has no snapshot from the next.
  bool asked_back_ = false;  ///< The server has said that it is stopping.
  bool ended_ = false;
  std::optional<std::string> problem_;
  Alarm start_;
};

}  // namespace tandem::detail::host
