#include "cli/socket_bot.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tandem/room/passage.hpp>

#include "io/process.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration patience = 1min;
constexpr Duration pause_before_detour = 500ms;
/// A traveller that is told to stop may be between two games, but not for longer than this.
constexpr Duration longest_crossing = 5s;

}  // namespace

SocketBot::SocketBot(Group& group, int number, RoomRequest room, Time start)
    : group_(group),
      number_(number),
      dialler_(&group.dialler),
      room_(std::move(room)),
      options_{.name = fmt::format("Bot {}", number), .timeout = patience},
      start_(group.dialler.loop(), [this] { begin(); }) {
  start_.set(start);
}

void SocketBot::begin() {
  line_.reset();
  server_ = std::ranges::find(group_.games, dialler_->game(), &HostedGame::name)->server;
  // With a token of its own, a welcome that is lost leaves no second guest behind.
  if (server_->persistent() && !options_.resume)
    options_.resume = Resume{{system_random(), system_random()}};
  const Time now = clock_now();
  if (group_.idle) {
    client_ = &idler_.emplace(*server_->game, options_, now);
  } else {
    client_ = &bot_.emplace(*server_, options_, system_random(), now).client();
    if (group_.travel) bot_->take_portals();
  }
  sessions_ = 0;
  newest_snapshot_ = 0;
  line_.emplace(*dialler_, room_, *client_, [this] { follow_client(); });
}

void SocketBot::follow_client() {
  if (client_->status() == ClientStatus::closed) return follow_ending();
  const int before = std::exchange(sessions_, client_->stats().sessions);
  if (sessions_ > before) {
    options_.resume = {client_->resume_token()};
    group_.settled += std::exchange(got_seat_, true) ? 0 : 1;
    rejoined_ = rejoined_ || before > 0;
    // A room whose server has died is gone, and in a network the bot finds another.
    const bool expected = asked_back_ || server_->persistent() || !line_->servers().empty();
    if (before > 0 && !expected) problem_ = "The room had forgotten it.";
  }
  asked_back_ = !client_->ending_text().empty();
  if (client_->transport() != nullptr) transport_ = line_->transport();
  follow_snapshots();
}

void SocketBot::follow_snapshots() {
  const Tick newest = client_->stats().newest_snapshot;
  if (client_->stats().snapshots == 0 || std::exchange(newest_snapshot_, newest) == newest) return;
  const Time now = clock_now();
  if (std::exchange(crossing_, false)) group_.crossings.push_back(now - last_snapshot_);
  last_snapshot_ = now;
  if (group_.arrivals != nullptr) {
    fmt::print(group_.arrivals, "{} {:.3f} {} {}\n", number_, to_ms(now), newest, transport_);
  }
}

void SocketBot::follow_ending() {
  const Ending ending = client_->ending();
  const bool unreached = ending == Ending::lost && !line_->problem().empty();
  const std::string text(unreached ? line_->problem() : client_->ending_text());
  const bool hopeless = ending == Ending::bad_packet || ending == Ending::wrong_version;
  end_stay();
  try {
    if (ending == Ending::travelled) return go_through(text);
    if (travelled_ && !hopeless && clock_now() < last_snapshot_ + patience) return start_over();
    problem_ = text;
  } catch (const std::runtime_error& error) {
    problem_ = error.what();
  }
  end();
}

void SocketBot::go_through(std::string_view text) {
  const std::optional<Passage> passage = Passage::read(text);
  if (!passage || std::ranges::count(group_.games, passage->game, &HostedGame::name) == 0) {
    throw std::runtime_error("A portal led to a game that this program does not have.");
  }
  dialler_ = &line_->dialler().to(passage->server, passage->game);
  room_ = {RoomRequest::Way::back, passage->room};
  options_.ticket = passage->ticket;
  // A world also sends on those who belong in another.
  crossing_ = sessions_ > 0 && newest_snapshot_ != 0;
  travelled_ = true;
  start_.set(Time::min());
}

void SocketBot::start_over() {
  const std::size_t choice = system_random() % (group_.servers.size() + 1);
  dialler_ = &group_.dialler.to(choice < group_.servers.size() ? group_.servers[choice] : "",
                                group_.dialler.game());
  room_ = {};
  options_.ticket = Ticket{};
  crossing_ = false;
  ++group_.detours;
  start_.set(clock_now() + pause_before_detour);
}

void SocketBot::end_stay() {
  if (client_ == nullptr) return;
  line_->hang_up();
  if (sessions_ > 0) stays_.push_back(client_->stats());
  for (const std::string& server : line_->servers()) {
    const bool is_new = std::ranges::count(group_.servers, server) == 0;
    if (is_new && group_.servers.size() < Dialler::most_others) group_.servers.push_back(server);
  }
  client_ = nullptr;
}

void SocketBot::leave() {
  if (ended_) return;
  const bool between_games = client_ == nullptr || sessions_ == 0;
  if (!got_seat()) {
    problem_ = "stopped before it had a seat";
  } else if (between_games) {
    if (clock_now() > last_snapshot_ + longest_crossing)
      problem_ = "It was lost between two games.";
  } else if (client_->status() == ClientStatus::reconnecting) {
    problem_ = asked_back_ ? client_->ending_text() : "The connection was lost.";
  }
  if (client_ != nullptr) client_->leave();
  end();
}

void SocketBot::end() {
  if (std::exchange(ended_, true)) return;
  start_.cancel();
  end_stay();
  if (!got_seat()) ++group_.settled;
  ++group_.ended;
}

}  // namespace tandem::detail::host
