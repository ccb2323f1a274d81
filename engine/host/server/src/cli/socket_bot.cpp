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
  if (client_ == nullptr) return group_.web.connect(target_, *this);
  const Time now = clock_now();
  if (!got_seat_ && now >= give_up_at_) return end("the server gave no seat in time");
  client_->update(now);
  follow_client();
}

void SocketBot::on_open(Connection& connection) {
  if (ended_) return connection.close("");
  connection_ = &connection;
  const ClientOptions options{.name = name_};
  const Time now = clock_now();
  client_ = group_.idle
                ? &idler_.emplace(*group_.server.game, connection, options, now)
                : &bot_.emplace(group_.server, connection, options, system_random(), now).client();
  follow_client();
}

void SocketBot::on_datagram(Bytes datagram, Time now) {
  client_->receive(datagram, now);
  follow_client();
}

void SocketBot::on_closed(std::string_view reason) {
  connection_ = nullptr;
  end(reason);
}

void SocketBot::follow_client() {
  const Client& client = *client_;
  if (client.status() == ClientStatus::closed) return end(client.ending_text());
  if (client.status() == ClientStatus::playing && !std::exchange(got_seat_, true)) ++group_.settled;
  alarm_.set(got_seat_ ? client.next_update() : std::min(client.next_update(), give_up_at_));
}

void SocketBot::leave() {
  if (connection_ != nullptr) client_->leave();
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
