#include "membership.hpp"

#include <algorithm>
#include <memory>

namespace tandem::detail {
namespace {

using directory::Listing;
using Severity = Venue::Severity;

/// After an outage every listing has expired. The others get this long to renew theirs.
constexpr Duration grace_after_outage = 3s;
constexpr std::size_t orphans_per_beat = 100;

}  // namespace

/// One heartbeat, on its way to the database and back.
struct Membership::Beat {
  void run(Store& store) {
    if (!listed) urls = directory::share_url(store, listing.url);
    listed = directory::renew(store, listing, listed);
    if (!listed) return;
    found = directory::survey(store);
    std::erase_if(found.servers, [&](const Listing& other) {
      if (other.id == listing.id) return true;
      const bool due = may_remove && other.silence > directory::expired_after;
      if (!due || !directory::remove_if_expired(store, other.id)) return false;
      removed.push_back(other.url);
      return true;
    });
    if (has_orphans) has_orphans = directory::sweep_rooms(store, orphans_per_beat);
  }

  Listing listing;
  Time begun;
  bool listed;
  bool may_remove;
  bool has_orphans;
  directory::Survey found;
  std::vector<std::string> removed;
  std::vector<std::string> urls;
};

Membership::Membership(Context& context, std::function<void()> on_news,
                       std::function<void()> on_return)
    : context_(&context),
      on_news_(std::move(on_news)),
      on_return_(std::move(on_return)),
      id_(context.options.mailbox + "-0") {
  Listing& own = known_.servers.emplace_back(
      Listing{.id = id_, .mailbox = context.options.mailbox, .url = context.options.url});
  for (const StationOptions::Game& game : context.options.games) {
    if (!game.hosted) continue;
    directory::Offer& offer = own.games[game.name];
    offer = {game.title, game.server->persistent(), game.server->has_portals(), game.takes_guests};
    for (std::size_t i = NoticeInfo::first_cargo; i < game.server->notices.size(); ++i) {
      const Layout& cargo = *game.server->notices[i].layout;
      offer.cargo[std::string{cargo.name}] = cargo.hash();
    }
  }
}

const Listing* Membership::holder_of(const std::string& world) const {
  if (!context_->options.shared) return self().offer(world) != nullptr ? &self() : nullptr;
  const auto lease = known_.leases.find(world);
  if (lease == known_.leases.end()) return nullptr;
  const auto holder = std::ranges::find(known_.servers, lease->second.server, &Listing::id);
  return holder == known_.servers.end() ? nullptr : &*holder;
}

bool Membership::in_contact() const {
  return !context_->options.shared || (problem_.empty() && confirmed_ &&
                                       context_->now() - *confirmed_ < directory::overdue_after);
}

bool Membership::secure() const {
  return !context_->options.shared ||
         (confirmed_ && context_->now() - *confirmed_ < directory::pause_after);
}

void Membership::take_stock() {
  const Venue::Usage usage = context_->venue.usage();
  Listing& own = known_.servers.front();
  own.id = id_;
  own.draining = draining_;
  own.full = usage.full;
  own.load = usage.load;
  for (std::size_t game = 0; game < usage.games.size(); ++game) {
    const auto offer = own.games.find(context_->options.games[game].name);
    if (offer == own.games.end()) continue;
    offer->second.players = usage.games[game].players;
    offer->second.free_seats = usage.games[game].free_seats;
  }
}

void Membership::schedule(Duration delay) {
  context_->after(delay, [this, number = ++scheduled_] {
    if (number == scheduled_) beat();
  });
}

void Membership::beat_now() {
  beat_again_ = beating_;
  if (!beating_) schedule({});
}

void Membership::beat() {
  if (left_) return;
  take_stock();
  if (!context_->options.shared) {
    schedule(directory::heartbeat_interval);
    return on_news_();
  }
  const Time now = context_->now();
  const bool may_remove = in_contact() && now - in_contact_since_ >= grace_after_outage;
  const auto beat = std::make_shared<Beat>(Beat{self(), now, listed_, may_remove, has_orphans_});
  beating_ = true;
  context_->database.run(
      Database::Lane::directory, [beat](Store& store) { beat->run(store); },
      [this, beat](const Database::Outcome& outcome) { finish(*beat, outcome); });
}

void Membership::finish(const Beat& beat, const Database::Outcome& outcome) {
  Venue& venue = context_->venue;
  const bool was_in_contact = in_contact();
  const bool is_first = !confirmed_ && lives_ == 0;
  beating_ = false;
  if (outcome.problem.empty() != problem_.empty()) {
    outcome ? venue.report(Severity::info, "database_back", "the database is back")
            : venue.report(Severity::error, "database_away", outcome.problem);
  }
  problem_ = outcome.problem;

  if (!outcome) {
    schedule(retry_interval);
  } else if (!beat.listed) {
    venue.report(Severity::error, "delisted", "the others had taken this server for dead");
    id_ = context_->options.mailbox + '-' + std::to_string(++lives_);
    listed_ = false;
    confirmed_.reset();
    schedule({});
  } else {
    if (!was_in_contact) in_contact_since_ = context_->now();
    confirmed_ = beat.begun;
    known_.leases = beat.found.leases;
    known_.servers.resize(1);
    known_.servers.insert(known_.servers.end(), beat.found.servers.begin(),
                          beat.found.servers.end());
    urls_.insert(beat.urls.begin(), beat.urls.end());
    for (const Listing& server : known_.servers) {
      if (urls_.size() < 2 * directory::most_urls) urls_.insert(server.url);
    }
    has_orphans_ = beat.has_orphans || !beat.removed.empty();
    for (const std::string& url : beat.removed) {
      venue.report(Severity::info, "server_removed", "the server at " + url + " no longer answers");
    }
    if (!std::exchange(listed_, true)) tell_others_to_look();
    const Duration rest = beat.begun + directory::heartbeat_interval - context_->now();
    schedule(std::exchange(beat_again_, false) ? Duration{} : rest);
    if (!was_in_contact && !is_first) on_return_();
  }
  on_news_();
}

void Membership::drain() {
  draining_ = true;
  take_stock();
  beat_now();
  // After that heartbeat, on its lane.
  context_->after({}, [this] { tell_others_to_look(); });
}

void Membership::tell_others_to_look() {
  if (known_.servers.size() == 1) return;
  const auto tell = [others = known_.servers](Store& store) {
    store.transaction([&] {
      for (const Listing& other : std::span(others).subspan(1)) {
        if (!other.mailbox.empty()) store.notify(other.mailbox, look_message);
      }
    });
  };
  // If it is lost, their next heartbeat does as well.
  context_->database.run(Database::Lane::directory, tell, [](const Database::Outcome&) {});
}

void Membership::leave(std::function<void()> done) {
  left_ = true;
  if (!context_->options.shared || !in_contact()) return done();
  Database& database = context_->database;
  database.run(
      Database::Lane::directory, [id = id_](Store& store) { directory::remove(store, id); },
      [](const Database::Outcome&) {});
  tell_others_to_look();
  database.run(
      Database::Lane::directory, [](Store&) {},
      [finished = std::move(done)](const Database::Outcome&) { finished(); });
}

}  // namespace tandem::detail
