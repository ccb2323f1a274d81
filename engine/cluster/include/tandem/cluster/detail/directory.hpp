#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/store/detail/store.hpp>

// What a network keeps in the store about itself: its servers, who has each world, and who has each
// room's code. Every call waits, and throws StoreError if it fails.
//
// A server is there for as long as its listing is. Leases and codes name it by an id that it never
// uses again once its listing has been removed, so that one removal ends them all.
namespace tandem::detail::directory {

/// Of these entries and of the messages between servers. Those that differ send each other nobody.
inline constexpr int format = 1;

inline constexpr Duration heartbeat_interval = 1s;
/// A server that has been silent for this long is sent nobody.
inline constexpr Duration overdue_after = 3s;
/// For this long: it stops its own worlds.
inline constexpr Duration pause_after = 5s;
/// For this long: any other may remove its listing.
inline constexpr Duration expired_after = 8s;

inline constexpr std::size_t most_urls = 1024;

struct Offer {
  std::string title;
  bool persistent = false;
  bool has_portals = false;
  bool takes_guests = true;
  int players = 0;
  int free_seats = 0;
  std::map<std::string, std::uint64_t> cargo;  ///< The hash of each struct that it takes.
};

struct Listing {
  std::string id;
  int format = directory::format;
  std::string mailbox;
  std::string url;
  bool draining = false;
  bool full = false;
  double load = 0;
  std::map<std::string, Offer> games;
  Duration silence{};  ///< Since its last heartbeat, when it was read.

  bool answers() const { return silence < overdue_after; }
  /// Null if it has no such game.
  const Offer* offer(const std::string& game) const;
};

struct Lease {
  std::string server;  ///< Empty once it has been given up.
  std::uint64_t fence = 0;
};

struct Survey {
  std::vector<Listing> servers;
  std::map<std::string, Lease> leases;
};

/// False, with nothing written, if it `was_listed` and no longer is.
bool renew(Store& store, const Listing& listing, bool was_listed);
Survey survey(Store& store);
/// Notes that one, and gives the latest that servers have ever had. A page outlives its server.
std::vector<std::string> share_url(Store& store, const std::string& url);
/// False if it has been heard from after all.
bool remove_if_expired(Store& store, const std::string& id);
void remove(Store& store, const std::string& id);

// These belong in a transaction, and hold the lease until it ends.
/// The lease as it was, whose fence is one below the new one. Nothing if another server has it.
std::optional<Lease> acquire(Store& store, const std::string& world, const std::string& id);
bool has_fence(Store& store, const std::string& world, std::uint64_t fence);
void release(Store& store, const std::string& world, std::uint64_t fence);

// So do these, of a code. `room` is GAME/KEY. Take several in the order of their names.
/// The server that has it, which with a `claimant` is that one unless another was first.
std::optional<Listing> find_room(Store& store, const std::string& room,
                                 const std::string& claimant);
void release_room(Store& store, const std::string& room, const std::string& id);

/// Removes up to that many codes of servers that are gone. True if there may be more.
bool sweep_rooms(Store& store, std::size_t most);

}  // namespace tandem::detail::directory
