#include "cli/socket_bot.hpp"

#include <fmt/core.h>

#include "io/process.hpp"

namespace tandem::host {

SocketBot::SocketBot(Group& group, int number, RoomRequest room, Time start)
    : group_(group),
      number_(number),
      room_(std::move(room)),
      start_(group.dialler.loop(), [this] { begin(); }) {
  start_.set(start);
}

void SocketBot::begin() {
  const ClientOptions options{.name = fmt::format("Bot {}", number_), .timeout = 1min};
  const Time now = clock_now();
  client_ = group_.idle ? &idler_.emplace(*group_.server.game, options, now)
                        : &bot_.emplace(group_.server, options, system_random(), now).client();
  line_.emplace(group_.dialler, room_, *client_, [this] { follow_client(); });
}

void SocketBot::follow_client() {
  const ClientStats& now = stats();
  if (client_->status() == ClientStatus::closed) {
    const bool unreached = client_->ending() == Ending::lost && !line_->problem().empty();
    problem_ = unreached ? line_->problem() : client_->ending_text();
    return end();
  }
  if (const int before = std::exchange(sessions_, now.sessions); before == 0) {
    group_.settled += sessions_ > 0 ? 1 : 0;
  } else if (sessions_ > before && !asked_back_ && !group_.server.persistent()) {
    problem_ = "The room had forgotten it.";
  }
  asked_back_ = !client_->ending_text().empty();
  if (client_->transport() != nullptr) transport_ = line_->transport();
  if (std::exchange(newest_snapshot_, now.newest_snapshot) != now.newest_snapshot &&
      group_.arrivals != nullptr) {
    fmt::print(group_.arrivals, "{} {:.3f} {} {}\n", number_, to_ms(clock_now()), newest_snapshot_,
               transport_);
  }
}

void SocketBot::leave() {
  if (ended_) return;
  if (!got_seat()) {
    problem_ = "stopped before it had a seat";
  } else if (client_->status() == ClientStatus::reconnecting) {
    problem_ = asked_back_ ? client_->ending_text() : "The connection was lost.";
  }
  if (client_ != nullptr) client_->leave();
  end();
}

void SocketBot::end() {
  if (std::exchange(ended_, true)) return;
  start_.cancel();
  if (line_) line_->hang_up();
  if (!got_seat()) ++group_.settled;
  ++group_.ended;
}

}  // namespace tandem::host
