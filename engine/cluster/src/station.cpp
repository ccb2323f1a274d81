#include <tandem/cluster/detail/station.hpp>

#include <algorithm>

#include "checkpoint.hpp"
#include "room_book.hpp"

namespace tandem::detail {

using directory::Listing;

struct Station::State {
  State(StationOptions options, Database& database, Venue& venue)
      : context(std::move(options), database, venue),
        membership(
            context, [this] { follow_news(); }, [this] { portals.audit(); }),
        rooms(context, membership),
        portals(context, membership, stewards) {
    for (std::size_t game = 0; game < context.options.games.size(); ++game) {
      if (context.options.games[game].server->persistent()) {
        stewards.try_emplace(game, context, membership, game);
      }
    }
  }

  void follow_news() {
    for (auto& [game, steward] : stewards) steward.tend();
    rooms.sync();
    portals.update_signposts();
  }

  void leave_when_done() {
    const bool idle =
        std::ranges::all_of(stewards, [](const auto& each) { return each.second.idle(); });
    if (idle && !portals.has_handoffs()) return membership.leave([this] { stopped = true; });
    context.after(10ms, [this] { leave_when_done(); });
  }

  /// The others that answer, and have that game unless it is empty.
  Servers others(const std::string& game) const {
    Servers found;
    for (const Listing& server : std::span(membership.servers()).subspan(1)) {
      if (server.answers() && (game.empty() || server.offer(game) != nullptr))
        found.push_back(&server);
    }
    return found;
  }

  std::vector<std::string> urls_of_others(const std::string& game) const {
    std::vector<std::string> urls;
    for (const Listing* server : others(game)) urls.push_back(server->url);
    // A server that has restarted is listed twice for a moment.
    std::ranges::sort(urls);
    urls.erase(std::ranges::unique(urls).begin(), urls.end());
    std::erase(urls, context.options.url);
    return urls;
  }

  const std::string& name_of(std::size_t game) const { return context.options.games[game].name; }

  Context context;
  Membership membership;
  Portals::Stewards stewards;
  RoomBook rooms;
  Portals portals;
  bool started = false;
  bool stopped = false;
};

Station::Station(StationOptions options, Database& database, Venue& venue)
    : state_(std::make_unique<State>(std::move(options), database, venue)) {}

Station::~Station() = default;

void Station::update() {
  if (!std::exchange(state_->started, true)) state_->membership.beat_now();
  state_->context.run_due();
}

Time Station::next_update() const {
  return state_->started ? state_->context.next_due() : Time::min();
}
void Station::receive(std::string_view message) { state_->portals.receive(message); }

void Station::resync() {
  state_->membership.beat_now();
  state_->portals.audit();
}

std::unique_ptr<Border> Station::make_border(std::size_t game, std::function<void()> on_news) {
  return std::make_unique<Checkpoint>(state_->portals, game, std::move(on_news));
}

Location Station::find_world(std::size_t game) const {
  return state_->stewards.at(game).location();
}
Disk& Station::disk(std::size_t game) const { return *state_->stewards.at(game).tenure(); }
void Station::abandon_world(std::size_t game) { state_->stewards.at(game).abandon(); }

void Station::find_room(std::size_t game, const std::string& key, bool claim,
                        std::function<void(const Location&)> done) {
  state_->rooms.find(game, key, claim, std::move(done));
}

Location Station::place_room(std::size_t game, bool is_public) {
  using enum Location::Kind;
  Membership& membership = state_->membership;
  const std::string& name = state_->name_of(game);
  const bool hosted = membership.self().offer(name) != nullptr;
  Servers servers = state_->others(name);
  if (!servers.empty()) {
    membership.take_stock();
    if (hosted) servers.push_back(&membership.self());
    servers = rank_for_room(servers, membership.self(), name, is_public, state_->context.random);
  }
  if (servers.empty()) return {hosted && !draining() ? here : nowhere};
  return servers.front() == &membership.self() ? Location{here}
                                               : Location{elsewhere, servers.front()->url};
}

void Station::add_room(std::size_t game, const std::string& key) { state_->rooms.add(game, key); }
void Station::remove_room(std::size_t game, const std::string& key) {
  state_->rooms.remove(game, key);
}

std::vector<std::string> Station::other_servers() const { return state_->urls_of_others(""); }
std::vector<std::string> Station::other_servers(std::size_t game) const {
  return state_->urls_of_others(state_->name_of(game));
}

int Station::players_elsewhere(std::size_t game) const {
  const std::string& name = state_->name_of(game);
  int players = 0;
  for (const Listing* server : state_->others(name)) players += server->offer(name)->players;
  return players;
}

const std::set<std::string>& Station::known_urls() const { return state_->membership.urls(); }

void Station::drain() {
  state_->membership.drain();
  state_->follow_news();
}

bool Station::draining() const { return state_->membership.draining(); }

void Station::stop() {
  state_->membership.drain();
  for (auto& [game, steward] : state_->stewards) steward.stop();
  state_->leave_when_done();
}

bool Station::stopped() const { return state_->stopped; }

std::vector<std::string> Station::problems() const {
  std::vector<std::string> lines{state_->membership.problem()};
  for (const auto& [game, steward] : state_->stewards) lines.push_back(steward.problem());
  std::erase(lines, "");
  return lines;
}

StationStats Station::stats() const {
  StationStats stats = state_->context.stats;
  stats.servers = other_servers().size() + 1;
  stats.in_contact = state_->membership.in_contact();
  return stats;
}

}  // namespace tandem::detail
