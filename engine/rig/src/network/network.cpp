#include <algorithm>
#include <stdexcept>

#include "process.hpp"

namespace tandem::detail {

NetworkRig::NetworkRig(std::uint64_t seed, bool shared)
    : shared_(shared), random_(seed), store_(std::make_unique<SharedStore>(now_)) {}

NetworkRig::~NetworkRig() = default;

RigServer& NetworkRig::add_server(std::vector<RigGame> games) {
  return servers_.emplace_back(*this, "http://server" + std::to_string(servers_.size()),
                               std::move(games));
}

RigPlayer& NetworkRig::join(const std::string& game, const RigServer& server, ClientOptions options,
                            const std::string& code) {
  return players_.emplace_back(*this, game, server.url(), code, std::move(options));
}

Store& NetworkRig::store() { return *store_; }

RigServer* NetworkRig::find_server(const std::string& url) {
  return &*std::ranges::find(servers_, url, &RigServer::url);
}

const ServerInfo& NetworkRig::find_game(const std::string& name) const {
  for (const RigServer& server : servers_) {
    const auto game = std::ranges::find(server.games_, name, &RigGame::name);
    if (game != server.games_.end()) return *game->server;
  }
  throw std::invalid_argument("no server of the rig has the game " + name);
}

void NetworkRig::after(Duration delay, std::function<void()> event) {
  events_.emplace(now_ + delay, std::move(event));
}

Time NetworkRig::next_due() const {
  Time due = events_.empty() ? Time::max() : events_.begin()->first;
  for (const RigServer& server : servers_) {
    if (server.process_) due = std::min(due, server.process_->next_update());
  }
  for (const RigPlayer& player : players_) due = std::min(due, player.next_update());
  return due;
}

void NetworkRig::step() {
  const Time due = next_due();
  if (due == Time::max()) return;
  now_ = std::max(now_, due);
  for (RigServer& server : servers_) {
    if (server.process_ && server.process_->next_update() <= now_) return server.process_->update();
  }
  if (!events_.empty() && events_.begin()->first <= now_)
    return events_.extract(events_.begin()).mapped()();
  for (RigPlayer& player : players_) {
    if (player.next_update() <= now_) return player.update();
  }
}

void NetworkRig::run(Duration length) {
  run_until([] { return false; }, length);
}

bool NetworkRig::run_until(const std::function<bool()>& condition, Duration patience) {
  const Time end = now_ + patience;
  for (; !condition(); step()) {
    if (next_due() <= end) continue;
    now_ = end;
    return false;
  }
  return true;
}

}  // namespace tandem::detail
