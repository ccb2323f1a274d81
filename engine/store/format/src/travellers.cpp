#include <tandem/store/detail/travellers.hpp>

#include <algorithm>
#include <limits>

#include "text.hpp"
#include "traveller_entry.hpp"

namespace tandem::detail::travellers {
namespace {

using namespace stored;

/// A world has one handoff of a player under way at a time, and a match seldom more.
constexpr std::ptrdiff_t handoffs_kept_per_place = 4;

// The store never sees a ticket or a guest's token: it has a name derived from the ticket, and the
// token under a mask that is derived from it too.
std::string key_of(const SecretKey& ticket) {
  return std::to_string(sip_hash(ticket, 0)) + '-' + std::to_string(sip_hash(ticket, 1));
}

SecretKey masked(const SecretKey& token, const SecretKey& ticket) {
  return {token[0] ^ sip_hash(ticket, 2), token[1] ^ sip_hash(ticket, 3)};
}

void void_ticket(Store& store, TravellerEntry& entry) {
  if (!entry.ticket.empty()) store.erase(tickets_world, entry.ticket);
  entry.ticket.clear();
}

/// For `entry.place`.
void issue_ticket(Store& store, TravellerEntry& entry, const Person& person,
                  const SecretKey& ticket) {
  void_ticket(store, entry);
  entry.ticket = key_of(ticket);
  const SecretKey token = masked(person.token, ticket);
  put_sealed(store, tickets_world, entry.ticket,
             "{\"player\":" + json_string(person.key) + ",\"name\":" + json_string(person.name) +
                 ",\"token\":[\"" + std::to_string(token[0]) + "\",\"" + std::to_string(token[1]) +
                 "\"],\"until\":" + std::to_string((store.now() + ticket_life).count()) + '}');
}

/// Nothing if it is unknown or has run out.
std::optional<Person> bearer_of(Store& store, const SecretKey& ticket) {
  const std::string key = key_of(ticket);
  const std::optional<Buffer> value = store.get(tickets_world, key);
  if (!value) return std::nullopt;
  const JsonInput json = parse_sealed(key, *value);
  if (store.now().count() > json["until"].integer(0, std::numeric_limits<std::int64_t>::max() - 1))
    return std::nullopt;
  const JsonInput token = json["token"];
  return Person{json["player"].text(), json["name"].text(),
                masked({token.at(0).digits(), token.at(1).digits()}, ticket)};
}

std::optional<TravellerEntry> hold(Store& store, const std::string& key) {
  store.hold(travellers_world, key);
  return load_traveller(store, key);
}

/// A world takes those that it can use, and a match only looks at them.
void open_luggage(TravellerEntry& entry, const Entering& entering, Entered& entered) {
  const auto taken = std::span(entering.server->notices).subspan(NoticeInfo::first_cargo);
  for (StoredParcel& stored : entry.luggage) {
    const auto kind = std::ranges::find_if(
        taken, [&stored](const NoticeInfo& each) { return each.layout->name == stored.name; });
    const bool free = stored.held_by.empty() || stored.held_by == entering.place;
    std::optional<Parcel> parcel =
        free && kind != taken.end() ? stored.as(*kind->layout) : std::nullopt;
    if (!parcel) continue;
    entered.parcels.push_back(std::move(*parcel));
    if (entering.server->persistent()) stored.held_by = entering.place;
  }
  entered.other_parcels = entry.luggage.size() - entered.parcels.size();
}

Entered admit(Store& store, const Entering& entering, const Person& person, TravellerEntry entry) {
  Entered entered{.person = person, .visit = ++entry.visit};
  if (!entry.in_transit) {
    entered.former_place = entry.place;
    entered.former_mailbox = entry.mailbox;
  }
  if (entry.place != entering.place) {
    entry.from = entry.place;
  } else if (!entry.in_transit && entering.server->persistent()) {
    entry.from.clear();
  }
  entered.place = entry.from;
  entry.place = entering.place;
  entry.mailbox = entering.mailbox;
  entry.in_transit = false;
  void_ticket(store, entry);
  open_luggage(entry, entering, entered);
  save_traveller(store, person.key, entry);
  return entered;
}

void note_done(TravellerEntry& entry, const Crossing& crossing) {
  using Done = TravellerEntry::Done;
  entry.handoffs.push_back({crossing.from, crossing.id});
  if (std::ranges::count(entry.handoffs, crossing.from, &Done::place) > handoffs_kept_per_place) {
    entry.handoffs.erase(std::ranges::find(entry.handoffs, crossing.from, &Done::place));
  }
}

void remove_parcels(TravellerEntry& entry, std::span<const std::uint64_t> ids) {
  std::erase_if(entry.luggage, [ids](const StoredParcel& parcel) {
    return std::ranges::find(ids, parcel.id) != ids.end();
  });
}

}  // namespace

Entered enter(Store& store, const Entering& entering) {
  using enum Entered::Outcome;
  const Person& shown = entering.person;
  if (const auto bearer = entering.ticket ? bearer_of(store, *entering.ticket) : std::nullopt) {
    if (entering.logged_in && bearer->key != shown.key) return {bad_ticket};
    const std::optional<TravellerEntry> entry = hold(store, bearer->key);
    if (entry && entry->ticket == key_of(*entering.ticket) && entry->place == entering.place) {
      return admit(store, entering, *bearer, *entry);
    }
    // Holding a second player could deadlock.
    if (bearer->key != shown.key) return {bad_ticket};
  }
  if (shown.key.empty()) return {entering.ticket ? bad_ticket : stranger};

  std::optional<TravellerEntry> entry = hold(store, shown.key);
  if (!entry && entering.ticket) return {bad_ticket};
  if (!entry && !entering.server->persistent()) return {stranger};
  if (entry && !entry->in_transit && std::ranges::count(entering.other_worlds, entry->place) > 0) {
    issue_ticket(store, *entry, shown, entering.new_ticket);
    save_traveller(store, shown.key, *entry);
    return {.outcome = belongs_elsewhere, .place = entry->place};
  }
  return admit(store, entering, shown, entry.value_or(TravellerEntry{}));
}

bool hand_off(Store& store, const Crossing& crossing) {
  const Handoff& handoff = crossing.handoff;
  TravellerEntry entry = hold(store, handoff.person.key).value_or(TravellerEntry{});
  if (std::ranges::count(entry.handoffs, crossing.id, &TravellerEntry::Done::id) > 0) {
    return crossing.ticket && entry.ticket == key_of(*crossing.ticket);
  }
  const bool owns = entry.visit == handoff.visit;
  if (!owns && !handoff.borrowed.empty()) return false;

  note_done(entry, crossing);
  remove_parcels(entry, handoff.borrowed);
  for (const Parcel& parcel : handoff.packed) entry.luggage.push_back(StoredParcel::of(parcel));
  if (owns) {
    ++entry.visit;
    entry.place = handoff.to;
    entry.from = crossing.from;
    entry.in_transit = true;
    entry.mailbox.clear();
    if (crossing.ticket) issue_ticket(store, entry, handoff.person, *crossing.ticket);
  }
  save_traveller(store, handoff.person.key, entry);
  return owns;
}

void unpack(Store& store, const std::string& key, std::span<const std::uint64_t> parcels) {
  std::optional<TravellerEntry> entry = hold(store, key);
  if (!entry) return;
  remove_parcels(*entry, parcels);
  save_traveller(store, key, *entry);
}

void for_each_parcel(Store& store, const Layout& cargo,
                     const std::function<void(const Parcel&)>& visit) {
  const auto search = [&](const std::string& /*key*/, const TravellerEntry& entry) {
    for (const StoredParcel& stored : entry.luggage) {
      if (stored.name != cargo.name) continue;
      if (const std::optional<Parcel> parcel = stored.as(cargo)) visit(*parcel);
    }
  };
  for_each_traveller(store, search, [](const std::string& problem) { throw StoreError(problem); });
}

std::uint64_t visit_of(Store& store, const std::string& key) {
  return load_traveller(store, key).value_or(TravellerEntry{}).visit;
}

}  // namespace tandem::detail::travellers
