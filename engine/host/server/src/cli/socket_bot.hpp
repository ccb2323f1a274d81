#pragma once

#include <functional>
#include <optional>
#include <string>

#include <tandem/rig/bot_client.hpp>

#include "web/web.hpp"

namespace tandem::host {

/// Gives a BotClient its clock and a real connection.
class SocketBot final : Caller {
 public:
  /// What the bots of one run share.
  struct Group {
    EventLoop& loop;
    WebClient& web;
    const detail::ServerInfo& server;
    Duration connect_time;  ///< From dialling to a seat.
    bool idle = false;      ///< They leave their input neutral, and send no commands.
    int settled = 0;        ///< Have got a seat, or failed to.
    int ended = 0;
  };

  /// Connects to `target` at `start`.
  SocketBot(Group& group, std::string name, std::string target, Time start);

  void leave();

  bool got_seat() const { return got_seat_; }
  /// Why it ended, unless that was by leaving its seat.
  const std::optional<std::string>& problem() const { return problem_; }
  /// Only if it got a seat.
  const ClientStats& stats() { return client_->stats(); }

 private:
  void on_alarm();
  void on_open(Connection& connection) override;
  void on_datagram(Bytes datagram, Time now) override;
  void on_closed(std::string_view reason) override;
  void follow_client();
  void end(std::optional<std::string_view> problem);

  Group& group_;
  std::string name_;
  std::string target_;
  Time give_up_at_;
  Connection* connection_ = nullptr;
  std::optional<BotClient> bot_;
  std::optional<Client> idler_;
  Client* client_ = nullptr;  ///< Of either, once the connection is open.
  bool got_seat_ = false;
  bool ended_ = false;
  std::optional<std::string> problem_;
  Alarm alarm_;
};

}  // namespace tandem::host
