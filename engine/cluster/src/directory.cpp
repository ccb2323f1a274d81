#include <tandem/cluster/detail/directory.hpp>

#include <algorithm>
#include <array>
#include <set>

#include <nlohmann/json.hpp>

namespace tandem::detail::directory {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Offer, title, persistent, has_portals, takes_guests, players,
                                   free_seats, cargo)

namespace {

using Json = nlohmann::json;

/// No game has such names.
constexpr std::string_view servers = "@servers";
constexpr std::string_view leases = "@leases";
constexpr std::string_view rooms = "@rooms";
constexpr std::string_view urls = "@urls";

void put(Store& store, std::string_view world, const std::string& key, std::string_view text) {
  store.put(world, std::array{Store::Entry{key, {text.begin(), text.end()}}});
}

/// One that is damaged reads as long expired, so that it is removed.
Listing read_listing(std::string_view id, Bytes value, Time now) {
  Listing listing{.id = std::string{id}, .format = 0, .silence = Duration::max()};
  try {
    // Every format keeps these four, and the names of its games.
    const Json json = Json::parse(value.begin(), value.end());
    listing.format = json.at("format");
    listing.url = json.at("url");
    listing.silence = now - std::max(Time{json.at("heartbeat").get<std::int64_t>()}, Time{});
    for (const auto& [name, offer] : json.at("games").items()) {
      listing.games[name] =
          listing.format == format ? offer.get<Offer>() : Offer{.has_portals = true};
    }
    if (listing.format != format) return listing;
    listing.mailbox = json.at("mailbox");
    listing.draining = json.at("draining");
    listing.full = json.at("full");
    listing.load = json.at("load");
  } catch (const Json::exception&) {
    listing.silence = Duration::max();
  }
  return listing;
}

std::optional<Listing> listing_of(Store& store, const std::string& id) {
  const std::optional<Buffer> value = store.get(servers, id);
  return value ? std::optional{read_listing(id, *value, store.now())} : std::nullopt;
}

Lease read_lease(std::string_view world, Bytes value) {
  try {
    const Json json = Json::parse(value.begin(), value.end());
    return {json.at("server"), json.at("fence")};
  } catch (const Json::exception&) {
    throw StoreError("the lease of " + std::string{world} + " is damaged");
  }
}

Lease hold_lease(Store& store, const std::string& world) {
  store.hold(leases, world);
  const std::optional<Buffer> value = store.get(leases, world);
  return value ? read_lease(world, *value) : Lease{};
}

void put_lease(Store& store, const std::string& world, const Lease& lease) {
  put(store, leases, world,
      Json{{"format", format}, {"server", lease.server}, {"fence", lease.fence}}.dump());
}

std::string holder_of(Store& store, const std::string& room) {
  const Buffer id = store.get(rooms, room).value_or(Buffer{});
  return {id.begin(), id.end()};
}

}  // namespace

const Offer* Listing::offer(const std::string& game) const {
  const auto found = games.find(game);
  return found == games.end() ? nullptr : &found->second;
}

bool renew(Store& store, const Listing& listing, bool was_listed) {
  bool listed = true;
  store.transaction([&] {
    store.hold(servers, listing.id);
    listed = !was_listed || store.get(servers, listing.id);
    if (!listed) return;
    const Json json{{"format", listing.format},
                    {"url", listing.url},
                    {"heartbeat", store.now().count()},
                    {"games", listing.games},
                    {"mailbox", listing.mailbox},
                    {"draining", listing.draining},
                    {"full", listing.full},
                    {"load", listing.load}};
    put(store, servers, listing.id, json.dump());
  });
  return listed;
}

Survey survey(Store& store) {
  Survey found;
  const Time now = store.now();
  store.scan(servers, "", [&](std::string_view id, Bytes value) {
    found.servers.push_back(read_listing(id, value, now));
  });
  store.scan(leases, "", [&](std::string_view world, Bytes value) {
    found.leases[std::string{world}] = read_lease(world, value);
  });
  return found;
}

std::vector<std::string> share_url(Store& store, const std::string& url) {
  put(store, urls, url, std::to_string(store.now().count()));
  std::multimap<std::string, std::string, std::greater<>> newest_first;
  store.scan(urls, "", [&](std::string_view each, Bytes since) {
    newest_first.emplace(std::string{since.begin(), since.end()}, each);
  });
  std::vector<std::string> kept;
  for (const auto& [since, each] : newest_first) {
    kept.size() < most_urls ? kept.push_back(each) : store.erase(urls, each);
  }
  return kept;
}

bool remove_if_expired(Store& store, const std::string& id) {
  bool expired = false;
  store.transaction([&] {
    store.hold(servers, id);
    const std::optional<Listing> listing = listing_of(store, id);
    expired = !listing || listing->silence > expired_after;
    if (expired) store.erase(servers, id);
  });
  return expired;
}

void remove(Store& store, const std::string& id) { store.erase(servers, id); }

std::optional<Lease> acquire(Store& store, const std::string& world, const std::string& id) {
  Lease lease = hold_lease(store, world);
  const bool taken = lease.server != id && store.get(servers, lease.server);
  if (taken || !store.get(servers, id)) return std::nullopt;
  put_lease(store, world, {id, lease.fence + 1});
  return lease;
}

bool has_fence(Store& store, const std::string& world, std::uint64_t fence) {
  return hold_lease(store, world).fence == fence;
}

void release(Store& store, const std::string& world, std::uint64_t fence) {
  if (has_fence(store, world, fence)) put_lease(store, world, {"", fence});
}

std::optional<Listing> find_room(Store& store, const std::string& room,
                                 const std::string& claimant) {
  if (!claimant.empty()) store.hold(rooms, room);
  const std::string holder = holder_of(store, room);
  if (holder.empty() || holder != claimant) {
    std::optional<Listing> listing = holder.empty() ? std::nullopt : listing_of(store, holder);
    if (listing || claimant.empty()) return listing;
    put(store, rooms, room, claimant);
  }
  return Listing{.id = claimant};
}

void release_room(Store& store, const std::string& room, const std::string& id) {
  store.hold(rooms, room);
  if (holder_of(store, room) == id) store.erase(rooms, room);
}

bool sweep_rooms(Store& store, std::size_t most) {
  std::set<std::string, std::less<>> listed;
  store.scan(servers, "", [&](std::string_view id, Bytes) { listed.emplace(id); });
  std::map<std::string, std::string> orphans;
  store.scan(rooms, "", [&](std::string_view room, Bytes value) {
    const std::string holder{value.begin(), value.end()};
    if (orphans.size() < most && !listed.contains(holder)) orphans.emplace(room, holder);
  });
  store.transaction([&] {
    for (const auto& [room, holder] : orphans) {
      // It may have started since the list was read.
      if (!store.get(servers, holder)) release_room(store, room, holder);
    }
  });
  return orphans.size() == most;
}

}  // namespace tandem::detail::directory
