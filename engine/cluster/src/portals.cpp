#include "portals.hpp"

#include <algorithm>
#include <memory>

#include <nlohmann/json.hpp>

#include <tandem/schema/detail/operations.hpp>
#include <tandem/schema/fields.hpp>

#include "checkpoint.hpp"

namespace tandem::detail {
namespace {

using directory::Listing;
using directory::Offer;
using Json = nlohmann::json;

/// Ten minutes' worth.
constexpr int most_handoff_tries = 1200;

bool agrees(const ServerInfo& source, const Listing& server, const Offer& offer) {
  return server.format == directory::format &&
         std::ranges::all_of(source.packed, [&offer](const Layout* cargo) {
           const auto taken = offer.cargo.find(std::string{cargo->name});
           return taken == offer.cargo.end() || taken->second == cargo->hash();
         });
}

}  // namespace

Portals::Portals(Context& context, Membership& membership, Stewards& stewards)
    : context_(&context), membership_(&membership), stewards_(&stewards) {
  for (const StationOptions::Game& game : context.options.games) {
    if (game.server->has_portals()) places_[game.name] = {game.title, game.server->persistent()};
  }
}

std::shared_ptr<Tenure> Portals::tenure_of(std::size_t game) const {
  const auto steward = stewards_->find(game);
  return steward == stewards_->end() ? nullptr : steward->second.tenure();
}

std::uint64_t Portals::add(Checkpoint& checkpoint) {
  checkpoints_[++last_number_] = &checkpoint;
  return last_number_;
}

Checkpoint* Portals::find(std::uint64_t number) const {
  const auto found = checkpoints_.find(number);
  return found == checkpoints_.end() ? nullptr : found->second;
}

void Portals::for_each_checkpoint(const std::function<void(Checkpoint&)>& visit) {
  for (auto next = checkpoints_.begin(); next != checkpoints_.end();) {
    const auto [number, checkpoint] = *next;
    visit(*checkpoint);
    next = checkpoints_.upper_bound(number);
  }
}

Portals::Route Portals::route(std::size_t from, const std::string& place) {
  const std::shared_ptr<Tenure> tenure = tenure_of(from);
  if (!membership_->in_contact() || (tenure && tenure->failing())) return {Barrier::closed};
  const auto known = places_.find(place);
  if (known == places_.end()) return {Barrier::unknown};

  Servers servers;
  Barrier barrier = Barrier::down;
  const Listing* holder = membership_->holder_of(place);
  for (const Listing& server : membership_->servers()) {
    const Offer* offer = server.offer(place);
    if (offer == nullptr || !offer->has_portals || !server.answers()) continue;
    if (known->second.persistent ? &server != holder : server.draining) continue;
    if (agrees(*context_->options.games[from].server, server, *offer)) {
      servers.push_back(&server);
    } else {
      barrier = Barrier::incompatible;
    }
  }
  if (servers.empty()) return {barrier};
  // One server decides for itself, from what it knows now.
  if (servers.size() == 1) return {Barrier::none, std::move(servers)};
  servers = rank_for_room(servers, membership_->self(), place, true, context_->random);
  if (servers.empty()) return {Barrier::full};
  return {Barrier::none, std::move(servers)};
}

void Portals::reserve(std::size_t from, const std::string& key, const std::string& place,
                      Reservation done) {
  context_->after({}, [this, from, request = Request{key, place, {}, std::move(done)}]() mutable {
    const auto [barrier, servers] = route(from, request.place);
    if (barrier != Barrier::none) return request.done(barrier, {});
    for (std::size_t i = std::min(servers.size(), servers_asked); i-- > 0;) {
      request.servers.push_back(*servers[i]);
    }
    ask_next(std::move(request));
  });
}

void Portals::ask_next(Request request) {
  const std::uint64_t number = ++last_number_;
  const Request& asked = asked_[number] = std::move(request);
  const std::string& own = context_->options.mailbox;
  const std::string& mailbox = asked.servers.back().mailbox;
  if (mailbox == own) return settle(number, hold_seat(asked.place, asked.key));

  const Json ask{{"ask", number}, {"mailbox", own}, {"place", asked.place}, {"player", asked.key}};
  post(mailbox, ask.dump(), [this, number](const Database::Outcome& outcome) {
    if (!outcome) settle(number, {Barrier::closed});
  });
  context_->after(patience, [this, number] { settle(number, {Barrier::down}); });
}

void Portals::settle(std::uint64_t number, const Answer& answer) {
  auto asked = asked_.extract(number);
  if (asked.empty()) return;
  Request& request = asked.mapped();
  const std::string server = context_->options.shared ? request.servers.back().url : "";
  request.servers.pop_back();
  if (answer.barrier != Barrier::none && !request.servers.empty())
    return ask_next(std::move(request));
  request.done(answer.barrier, {server, request.place, answer.room});
}

Portals::Answer Portals::hold_seat(const std::string& place, const std::string& key) {
  const std::vector<StationOptions::Game>& games = context_->options.games;
  const auto game = std::ranges::find(games, place, &StationOptions::Game::name);
  if (game == games.end() || !game->hosted) return {Barrier::unknown};
  if (!game->takes_guests && key.starts_with("guest:")) return {Barrier::no_guests};
  const auto index = static_cast<std::size_t>(game - games.begin());
  const bool open = game->server->persistent() ? stewards_->at(index).running() != nullptr
                                               : !membership_->draining();
  if (!open) return {Barrier::down};
  const std::optional<std::string> room = context_->venue.hold_seat(index, key);
  return {room ? Barrier::none : Barrier::full, room.value_or("")};
}

void Portals::post(const std::string& mailbox, std::string message, Database::Done done) {
  context_->database.run(
      Database::Lane::directory,
      [mailbox, text = std::move(message)](Store& store) { store.notify(mailbox, text); },
      std::move(done));
}

void Portals::receive(std::string_view message) {
  try {
    const Json json = Json::parse(message);
    if (json.contains("look")) {
      membership_->beat_now();
    } else if (json.contains("ask")) {
      const Answer answer = hold_seat(json.at("place"), json.at("player"));
      const Json reply{
          {"answer", json.at("ask")}, {"barrier", answer.barrier}, {"room", answer.room}};
      post(json.at("mailbox"), reply.dump(), [](const Database::Outcome&) {});
    } else if (json.contains("answer")) {
      settle(json.at("answer"),
             {std::min(json.at("barrier").get<Barrier>(), Barrier::no_guests), json.at("room")});
    } else {
      recall(json.at("place"), {json.at("recall"), json.at("visit")});
    }
  } catch (const Json::exception&) {
    context_->venue.report(Venue::Severity::error, "bad_message",
                           "a message from another server was not understood");
  }
}

std::string Portals::recall_message(const std::string& place, const Border::Recalled& recalled) {
  return Json{{"recall", recalled.key}, {"visit", recalled.visit}, {"place", place}}.dump();
}

void Portals::recall(const std::string& place, const Border::Recalled& recalled) {
  for_each_checkpoint([&](Checkpoint& checkpoint) {
    if (context_->options.games[checkpoint.game()].name == place) checkpoint.recall(recalled);
  });
}

void Portals::audit() {
  for_each_checkpoint([](Checkpoint& checkpoint) { checkpoint.audit(); });
}

void Portals::hand_off(const travellers::Crossing& crossing,
                       const std::function<void(bool)>& done) {
  ++handoffs_;
  try_handoff(crossing, done, most_handoff_tries);
}

void Portals::try_handoff(const travellers::Crossing& crossing,
                          const std::function<void(bool)>& done, int tries_left) {
  const auto owned = std::make_shared<bool>();
  const auto work = [=](Store& store) {
    store.transaction([&] { *owned = travellers::hand_off(store, crossing); });
  };
  context_->database.run(
      Database::Lane::writing, work, [=, this](const Database::Outcome& outcome) {
        if (!outcome && tries_left > 0) {
          return context_->after(retry_interval,
                                 [=, this] { try_handoff(crossing, done, tries_left - 1); });
        }
        if (!outcome) {
          context_->venue.report(Venue::Severity::error, "handoff_lost",
                                 crossing.from + ": what a player won is lost: " + outcome.problem);
        }
        --handoffs_;
        done(outcome && *owned);
      });
}

std::vector<std::string> Portals::other_worlds(std::size_t game) const {
  std::vector<std::string> worlds;
  for (const Listing& server : membership_->servers()) {
    for (const auto& [name, offer] : server.games) {
      const bool is_other = name != context_->options.games[game].name;
      if (offer.persistent && offer.has_portals && is_other) worlds.push_back(name);
    }
  }
  return worlds;
}

Passage Portals::passage_to_world(const std::string& world) const {
  const Listing* best = membership_->holder_of(world);
  // Any server that has the game sends a player on to the one that runs it.
  for (const Listing& server : membership_->servers()) {
    if ((best == nullptr || !best->answers()) && server.offer(world) != nullptr) best = &server;
  }
  return {best != nullptr && context_->options.shared ? best->url : "", world};
}

std::vector<Signpost> Portals::signposts(std::size_t game) {
  std::vector<Signpost> signposts;
  const StationOptions::Game& source = context_->options.games[game];
  if (!source.server->handles(tag_of<Signpost>)) return signposts;
  for (const auto& [name, place] : places_) {
    if (name == source.name) continue;
    const auto [barrier, servers] = route(game, name);
    Signpost& signpost = signposts.emplace_back(name, place.title, place.persistent, 0, barrier);
    for (const Listing& server : membership_->servers()) {
      const Offer* offer = server.offer(name);
      if (offer != nullptr && server.answers()) signpost.players += offer->players;
    }
    if (barrier != Barrier::none) continue;
    const Listing& best = *servers.front();
    if (best.offer(name)->free_seats == 0 && (place.persistent || best.full)) {
      signpost.barrier = Barrier::full;
    }
  }
  return signposts;
}

void Portals::update_signposts() {
  for (const Listing& server : membership_->servers()) {
    for (const auto& [name, offer] : server.games) {
      if (!offer.has_portals) continue;
      if (server.format == directory::format) places_[name] = {offer.title, offer.persistent};
      places_.try_emplace(name, KnownPlace{name});
    }
  }
  for (std::size_t game = 0; game < context_->options.games.size(); ++game) {
    std::vector<Signpost> changed = signposts(game);
    const std::vector<Signpost> before = std::exchange(posted_[game], changed);
    std::erase_if(changed, [&before](const Signpost& now) {
      return std::ranges::any_of(before, [&now](const Signpost& then) {
        return equal_objects(layout_of<Signpost>(), &then, &now);
      });
    });
    if (changed.empty()) continue;
    for_each_checkpoint([&](Checkpoint& checkpoint) {
      if (checkpoint.game() == game) checkpoint.tell({changed.begin(), changed.end()});
    });
  }
}

}  // namespace tandem::detail
