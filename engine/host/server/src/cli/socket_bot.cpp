#include "cli/socket_bot.hpp"

#include <algorithm>

#include "io/process.hpp"

namespace tandem::host {

SocketBot::SocketBot(Group& group, std::string name, std::string target, Time start)
    : group_(group),
      name_(std::move(name)),
      target_(std::move(target)),
      give_up_at_(start + group.connect_time),
      alarm_(group.loop, [this] { on_alarm(); }) {
  alarm_.set(start);
}

void SocketBot::on_alarm() {
  if (!bot_) return group_.web.connect(target_, *this);
  const Time now = clock_now();
  if (!got_seat_ && now >= give_up_at_) return end("the server gave no seat in time");
  bot_->client().update(now);
  follow_client();
}

void SocketBot::on_open(Connection& connection) {
  if (ended_) return connection.close("");
  connection_ = &connection;
  bot_.emplace(group_.server, connection, ClientOptions{.name = name_}, system_random(),
               clock_now());
  follow_client();
}

void SocketBot::on_datagram(Bytes datagram, Time now) {
  bot_->client().receive(datagram, now);
  follow_client();
}

void SocketBot::on_closed(std::string_view reason) {
  connection_ = nullptr;
  end(reason);
}

void SocketBot::follow_client() {
  const Client& client = bot_->client();
  if (client.status() == ClientStatus::closed) return end(client.ending_text());
  if (client.status() == ClientStatus::playing && !std::exchange(got_seat_, true)) ++group_.settled;
  alarm_.set(got_seat_ ? client.next_update() : std::min(client.next_update(), give_up_at_));
}

void SocketBot::leave() {
  if (connection_ != nullptr) bot_->client().leave();
  if (!got_seat_) return end("stopped before it had a seat");
  end(std::nullopt);
}

void SocketBot::end(std::optional<std::string_view> problem) {
  if (std::exchange(ended_, true)) return;
  problem_ = problem;
  alarm_.cancel();
  if (connection_ != nullptr) std::exchange(connection_, nullptr)->close("");
  if (!got_seat_) ++group_.settled;
  ++group_.ended;
}

}  // namespace tandem::host
