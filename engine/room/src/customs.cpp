#include "customs.hpp"

#include <algorithm>
#include <utility>

#include "reception.hpp"

namespace tandem::detail {
namespace {

/// One who has been admitted and has no seat by then has gone.
constexpr Duration patience_with_callers = 15s;

std::vector<std::uint64_t> ids_of(const std::vector<Parcel>& parcels) {
  std::vector<std::uint64_t> ids;
  ids.reserve(parcels.size());
  for (const Parcel& parcel : parcels) ids.push_back(parcel.id);
  return ids;
}

}  // namespace

Customs::Customs(const ServerInfo& server, Border& border, Seating& seating, Keeper* keeper)
    : server_(&server), border_(&border), seating_(&seating), keeper_(keeper) {}

std::uint64_t Customs::enter(Border::Papers papers) {
  if (entering_.size() == most_entering) return 0;
  entering_.push_back(++last_request_);
  border_->enter(last_request_, std::move(papers));
  return last_request_;
}

Customs::Verdict Customs::take_verdict(std::uint64_t request) {
  auto found = verdicts_.extract(request);
  return found.empty() ? Verdict{} : std::move(found.mapped());
}

void Customs::give_verdict(std::uint64_t request, Border::News verdict) {
  std::erase(entering_, request);
  verdicts_.emplace(request, std::move(verdict));
}

bool Customs::cleared(const std::string& key) const {
  const auto found = travellers_.find(key);
  return found != travellers_.end() && !found->second.player;
}

bool Customs::leaving(const std::string& key) const {
  return std::ranges::any_of(leavers_,
                             [&](const Traveller& each) { return each.person.key == key; });
}

PlayerId Customs::player_of(const std::string& key) const {
  const auto found = travellers_.find(key);
  return found == travellers_.end() ? PlayerId{} : found->second.player;
}

Customs::Travellers::iterator Customs::find(PlayerId player) {
  return std::ranges::find(travellers_, player,
                           [](const auto& each) { return each.second.player; });
}

void Customs::drop(Travellers::iterator traveller) {
  border_->forget(traveller->first);
  travellers_.erase(traveller);
}

bool Customs::await(const std::string& key, Tick tick, Time now) {
  if (!has_seat_for(key)) return false;
  awaited_[key] = now + awaited_for;
  seating_->hold_seats(static_cast<int>(awaited_.size()));
  // So that their rows are in memory by the time that they come.
  if (keeper_ != nullptr) keeper_->fetch(key, tick);
  return true;
}

void Customs::stop_awaiting(const std::string& key) {
  awaited_.erase(key);
  seating_->hold_seats(static_cast<int>(awaited_.size()));
}

PlayerId Customs::seat(const std::string& key, const World& world) {
  stop_awaiting(key);
  Traveller& traveller = travellers_.at(key);
  const Person& person = traveller.person;
  traveller.player = seating_->admit({.key = key, .guest = person.token}, person.name, world);
  return traveller.player;
}

void Customs::release(PlayerId player) {
  std::erase_if(turned_back_, [player](const TurnedBack& each) { return each.player == player; });
  const auto found = find(player);
  if (found == travellers_.end()) return;
  // Their token is their identity, which must not become a way back to a stranger's seat.
  if (found->second.visit > 0 || found->second.passage) seating_->forget_token(player);
  if (found->second.in_world) leavers_.push_back(found->second);
  drop(found);
}

void Customs::read_news(Reception& reception, Time now) {
  for (Border::News& news : border_->take_news()) {
    std::visit(
        [&]<class Item>(Item& item) {
          if constexpr (std::is_same_v<Item, Border::Admitted>) {
            hear(item, reception, now);
          } else if constexpr (requires { this->hear(item, reception); }) {
            hear(item, reception);
          } else if constexpr (requires { this->hear(item); }) {
            hear(item);
          } else {
            give_verdict(item.request, item);
          }
        },
        news);
  }
}

void Customs::hear(Border::Admitted& admitted, Reception& reception, Time now) {
  const std::string& key = admitted.person.key;
  give_verdict(admitted.request, Border::Admitted{admitted.request, admitted.person});
  // What the last visit packs is not in this answer, so Reception asks again.
  if (leaving(key)) return border_->forget(key);
  Traveller& traveller = travellers_[key];
  if (traveller.player) {
    // A gap means that they have been elsewhere, and the news of it was lost.
    if (admitted.visit == traveller.visit + 1) traveller.visit = admitted.visit;
    return hear(Border::Recalled{key, admitted.visit}, reception);
  }
  traveller = {admitted.person,        admitted.visit,
               admitted.from,          std::move(admitted.parcels),
               admitted.other_parcels, now};
}

void Customs::hear(const Border::Reserved& reserved) {
  const auto found = std::ranges::find(travellers_, reserved.request,
                                       [](const auto& each) { return each.second.request; });
  if (found == travellers_.end()) return;
  Traveller& traveller = found->second;
  if (reserved.barrier == Barrier::none) {
    traveller.passage = reserved.passage;
    return;
  }
  turned_back_.push_back({traveller.player, traveller.to, reserved.barrier});
  traveller.request = 0;
}

void Customs::hear(const Border::SentOn& sent, Reception& reception) {
  if (std::ranges::count(entering_, sent.request) > 0) return give_verdict(sent.request, sent);
  const auto member = std::ranges::find(reception.members(), sent.request, &Member::handoff);
  if (member == reception.members().end()) return;
  if (sent.passage) return member->close(Ending::travelled, sent.passage->text());
  member->close(Ending::dismissed, joined_elsewhere_text);
}

void Customs::hear(const Border::Recalled& recalled, Reception& reception) {
  const auto found = travellers_.find(recalled.key);
  if (found == travellers_.end() || found->second.visit >= recalled.visit) return;
  if (!found->second.player) return drop(found);
  reception.holder_of(found->second.player)->close(Ending::dismissed, joined_elsewhere_text);
}

void Customs::hear(const Signpost& signpost) {
  std::erase_if(signposts_,
                [&](const Signpost& old) { return old.place == signpost.place.view(); });
  signposts_.push_back(signpost);
}

void Customs::embark(Reception& reception, Time now) {
  if (std::erase_if(awaited_, [now](const auto& each) { return now >= each.second; }) > 0) {
    seating_->hold_seats(static_cast<int>(awaited_.size()));
  }
  for (auto next = travellers_.begin(); next != travellers_.end();) {
    const auto each = next++;
    const Traveller& traveller = each->second;
    if (!traveller.player && now - traveller.admitted > patience_with_callers) {
      drop(each);
    } else if (traveller.passage) {
      const PlayerId player = traveller.player;
      reception.holder_of(player)->embark(traveller.request);
      release(player);
      seating_->release(player);
    }
  }
}

void Customs::feed(Arrivals& arrivals) {
  for (Traveller& leaver : leavers_) {
    // A match keeps nothing, so whoever leaves it takes what they have back with them.
    if (!leaver.passage) leaver.to = keeper_ == nullptr ? leaver.from : Destination{};
    std::ranges::find(arrivals.left, leaver.player, &Left::player)->to = leaver.to;
  }
  for (Joined& joined : arrivals.joined) {
    const auto found = find(joined.player);
    if (found == travellers_.end()) continue;
    joined.from = found->second.from;
    for (const Parcel& parcel : found->second.parcels) {
      const auto cargo = std::span(server_->notices).subspan(NoticeInfo::first_cargo);
      const auto type =
          std::ranges::find(cargo, parcel.layout, &NoticeInfo::layout) - cargo.begin();
      arrivals.notices.push_back({joined.player,
                                  NoticeInfo::first_cargo + static_cast<std::size_t>(type),
                                  parcel.value.data()});
    }
  }
  for (const TurnedBack& turned : turned_back_) {
    arrivals.notices.push_back({turned.player, NoticeInfo::turned_back, &turned});
  }
  for (const Signpost& signpost : signposts_) {
    arrivals.notices.push_back({{}, NoticeInfo::signpost, &signpost});
  }
}

void Customs::finish_tick(const Simulation& simulation, Reception& reception) {
  turned_back_.clear();
  signposts_.clear();
  for (auto& [key, traveller] : travellers_) {
    if (traveller.player && !std::exchange(traveller.in_world, true)) unpack(traveller);
  }
  for (Traveller& leaver : leavers_) {
    if (!leaver.to.empty()) hand_off(leaver, simulation);
  }
  leavers_.clear();
  for (const Simulation::Journey& journey : simulation.journeys()) {
    begin(journey, simulation.world(), reception);
  }
}

void Customs::unpack(Traveller& traveller) {
  if (keeper_ == nullptr || traveller.parcels.empty()) return;
  border_->unpack(traveller.person.key, ids_of(std::exchange(traveller.parcels, {})));
  keeper_->owe_save();
}

void Customs::hand_off(Traveller& leaver, const Simulation& simulation) {
  Handoff handoff{.person = leaver.person,
                  .visit = leaver.visit,
                  .to = std::string{leaver.to.view()},
                  .borrowed = ids_of(leaver.parcels)};
  for (const Simulation::Packed& cargo : simulation.packed()) {
    if (cargo.player != leaver.player) continue;
    const auto* bytes = static_cast<const std::byte*>(simulation.value_of(cargo));
    handoff.packed.push_back({0, cargo.layout, {bytes, bytes + cargo.layout->size}});
  }
  border_->depart(leaver.passage ? leaver.request : ++last_request_, std::move(handoff),
                  leaver.passage);
  if (keeper_ != nullptr) keeper_->save_soon();
}

void Customs::begin(const Simulation::Journey& journey, const World& world, Reception& reception) {
  const Seat* seat = world.seat(journey.player);
  if (seat == nullptr || reception.holder_of(journey.player) == nullptr) return;
  auto found = find(journey.player);
  if (found == travellers_.end()) {
    // They came to this match by no portal. Their seat's token now makes them a guest.
    const ResumeToken token = seating_->token_of(journey.player);
    const std::string key = reception.guest_key(token);
    // Another connection is using that token as its identity.
    if (travellers_.contains(key)) {
      return turned_back_.push_back({journey.player, journey.to, Barrier::closed});
    }
    found = travellers_
                .try_emplace(key, Traveller{.person = {.key = key, .token = token},
                                            .player = journey.player,
                                            .in_world = true})
                .first;
  }
  Traveller& traveller = found->second;
  if (traveller.request != 0) return;
  traveller.person.name = seat->name.view();
  if (traveller.other_parcels + server_->packed.size() > max_luggage) {
    return turned_back_.push_back({journey.player, journey.to, Barrier::full});
  }
  traveller.to = journey.to;
  traveller.request = ++last_request_;
  border_->reserve(traveller.request, found->first, journey.to);
}

bool Customs::at_rest() const {
  return leavers_.empty() && turned_back_.empty() && signposts_.empty() &&
         std::ranges::none_of(travellers_,
                              [](const auto& each) { return each.second.passage.has_value(); });
}

}  // namespace tandem::detail
