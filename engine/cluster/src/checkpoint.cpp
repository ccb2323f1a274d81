#include "checkpoint.hpp"

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

using travellers::Entered;

/// How often one who has just left looks whether their leaving has been saved.
constexpr Duration settling_interval = 20ms;

/// A client has given up by then, and to enter later would take its player out of their next room.
constexpr Duration patience_with_entries = 10s;

constexpr const char* away_text = "The server cannot reach its database. Try again shortly.";
constexpr const char* bad_ticket_text = "This portal's ticket has been used, or has run out.";

}  // namespace

struct Checkpoint::Entry {
  void run(Store& store) {
    store.transaction([&] {
      fenced = !fence.holds(store);
      if (fenced) return;
      entered = travellers::enter(store, entering);
      if (entered.outcome != Entered::Outcome::admitted) return;
      if (!entered.former_mailbox.empty() && entered.former_mailbox != entering.mailbox) {
        store.notify(
            entered.former_mailbox,
            Portals::recall_message(entered.former_place, {entered.person.key, entered.visit}));
      }
      // If this has to be done again, the ticket may be spent, and has said who they are.
      entering.person = entered.person;
      entering.ticket.reset();
    });
  }

  std::uint64_t request;
  travellers::Entering entering;
  Tenure::Fence fence;
  Time begun;
  bool fenced = false;
  bool in_doubt = false;  ///< An earlier try may have been written.
  Entered entered;
};

template <class Function>
auto Checkpoint::if_alive(Function function) const {
  return [portals = portals_, number = number_, call = std::move(function)](const auto&... values) {
    if (Checkpoint* self = portals->find(number)) call(*self, values...);
  };
}

Checkpoint::Checkpoint(Portals& portals, std::size_t game, std::function<void()> on_news)
    : portals_(&portals),
      context_(&portals.context()),
      game_(game),
      number_(portals.add(*this)),
      on_news_(std::move(on_news)),
      tenure_(portals.tenure_of(game)),
      news_(portals.posted(game).begin(), portals.posted(game).end()) {
  if (!news_.empty()) context_->after({}, if_alive([](Checkpoint& self) { self.tell({}); }));
}

Checkpoint::~Checkpoint() { portals_->remove(number_); }

void Checkpoint::tell(std::vector<News> news) {
  std::ranges::move(news, std::back_inserter(news_));
  on_news_();
}

void Checkpoint::enter(std::uint64_t request, Papers papers) {
  const StationOptions::Game& game = context_->options.games[game_];
  ++entering_;
  try_entry(std::make_shared<Entry>(Entry{request,
                                          {.place = game.name,
                                           .server = game.server,
                                           .mailbox = context_->options.mailbox,
                                           .person = std::move(papers.person),
                                           .logged_in = papers.logged_in,
                                           .ticket = papers.ticket},
                                          tenure_ ? tenure_->fence() : Tenure::Fence{},
                                          context_->now()}));
}

void Checkpoint::retry(const std::shared_ptr<Entry>& entry, Duration delay) {
  context_->after(delay, if_alive([entry](Checkpoint& self) { self.try_entry(entry); }));
}

void Checkpoint::try_entry(const std::shared_ptr<Entry>& entry) {
  if (tenure_ && tenure_->unsettled(entry->entering.person.key))
    return retry(entry, settling_interval);
  entry->entering.other_worlds = portals_->other_worlds(game_);
  entry->entering.new_ticket = context_->draw_ticket();
  context_->database.run(
      Database::Lane::writing, [entry](Store& store) { entry->run(store); },
      if_alive([entry](Checkpoint& self, const Database::Outcome& outcome) {
        self.finish(entry, outcome);
      }));
}

void Checkpoint::finish(const std::shared_ptr<Entry>& entry, const Database::Outcome& outcome) {
  const bool failed_for_now = outcome.away || entry->fenced;
  entry->in_doubt = entry->in_doubt || outcome.away;
  if (failed_for_now && context_->now() - entry->begun < patience_with_entries) {
    return retry(entry, retry_interval);
  }
  // The try whose answer was lost knew which room here had the player.
  if (std::exchange(entry->in_doubt, false)) {
    context_->after({}, [portals = portals_] { portals->audit(); });
  }
  if (failed_for_now) return answer(Refused{entry->request, away_text});
  const Entered& entered = entry->entered;
  if (outcome && entered.former_mailbox == context_->options.mailbox) {
    // After this room has heard of the visit, as it may be the former one.
    context_->after({}, [portals = portals_, place = entered.former_place,
                         recalled = Recalled{entered.person.key, entered.visit}] {
      portals->recall(place, recalled);
    });
  }
  // The answer would list parcels that are already rows here, or lack those that are being packed.
  if (outcome && tenure_ && tenure_->unsettled(entered.person.key)) {
    return retry(entry, settling_interval);
  }
  if (!outcome) {
    context_->venue.report(Venue::Severity::error, "entry_failed",
                           entry->entering.place + ": a player cannot enter: " + outcome.problem);
  }
  answer(outcome ? verdict_on(*entry) : Refused{entry->request, std::string{unreadable_text}});
}

void Checkpoint::answer(News verdict) {
  if (--entering_ == 0) later_visits_.clear();
  tell({std::move(verdict)});
}

Border::News Checkpoint::verdict_on(Entry& entry) {
  Entered& entered = entry.entered;
  switch (entered.outcome) {
    case Entered::Outcome::stranger: return Stranger{entry.request};
    case Entered::Outcome::bad_ticket: return Refused{entry.request, bad_ticket_text};
    case Entered::Outcome::belongs_elsewhere: {
      Passage passage = portals_->passage_to_world(entered.place);
      passage.ticket = entry.entering.new_ticket;
      return SentOn{entry.request, passage};
    }
    case Entered::Outcome::admitted: break;
  }
  if (later_visits_[entered.person.key] > entered.visit) {
    return Refused{entry.request, std::string{joined_elsewhere_text}};
  }
  admitted_.insert(entered.person.key);
  return Admitted{entry.request, entered.person,  entered.visit,
                  entered.place, entered.parcels, entered.other_parcels};
}

void Checkpoint::recall(const Recalled& recalled) {
  if (entering_ > 0) {
    std::uint64_t& latest = later_visits_[recalled.key];
    latest = std::max(latest, recalled.visit);
  }
  if (admitted_.contains(recalled.key)) tell({recalled});
}

void Checkpoint::audit() {
  if (admitted_.empty()) return;
  const auto visits = std::make_shared<std::vector<Recalled>>();
  for (const std::string& key : admitted_) visits->push_back({key, 0});
  const auto work = [visits](Store& store) {
    for (auto& [key, visit] : *visits) visit = travellers::visit_of(store, key);
  };
  const auto done = [visits](Checkpoint& self, const Database::Outcome& outcome) {
    if (outcome) self.tell({visits->begin(), visits->end()});
    if (outcome.away) self.audit_later();
  };
  // On the lane of entries, so that it never knows of a visit here before the room does.
  context_->database.run(Database::Lane::writing, work, if_alive(done));
}

void Checkpoint::audit_later() {
  if (std::exchange(audit_due_, true)) return;
  context_->after(retry_interval, if_alive([](Checkpoint& self) {
                    self.audit_due_ = false;
                    self.audit();
                  }));
}

void Checkpoint::reserve(std::uint64_t request, const std::string& key, const Destination& to) {
  portals_->reserve(game_, key, std::string{to.view()},
                    if_alive([request](Checkpoint& self, Barrier barrier, const Passage& passage) {
                      self.tell({Reserved{request, barrier, passage}});
                    }));
}

void Checkpoint::depart(std::uint64_t request, Handoff handoff, std::optional<Passage> passage) {
  for (Parcel& parcel : handoff.packed) parcel.id = context_->random.bits();
  travellers::Crossing crossing{context_->random.bits(), context_->options.games[game_].name,
                                std::move(handoff)};
  if (passage) crossing.ticket = passage->ticket = context_->draw_ticket();
  const auto done = if_alive([request, passage](Checkpoint& self, bool owned) {
    if (passage) self.tell({SentOn{request, owned ? passage : std::nullopt}});
  });
  if (!tenure_) return portals_->hand_off(crossing, done);

  const auto owned = std::make_shared<bool>();
  tenure_->stage(
      {crossing.handoff.person.key,
       [owned, crossing](Store& store) { *owned = travellers::hand_off(store, crossing); },
       [owned, done] { done(*owned); }});
}

void Checkpoint::unpack(const std::string& key, std::vector<std::uint64_t> parcels) {
  tenure_->stage({key, [key, ids = std::move(parcels)](Store& store) {
                    travellers::unpack(store, key, ids);
                  }});
}

}  // namespace tandem::detail
