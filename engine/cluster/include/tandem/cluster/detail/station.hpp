#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/cluster/detail/database.hpp>
#include <tandem/cluster/detail/venue.hpp>
#include <tandem/room/detail/border.hpp>
#include <tandem/sim/detail/info.hpp>
#include <tandem/store/detail/disk.hpp>

namespace tandem::detail {

struct StationOptions {
  struct Game {
    std::string name;
    std::string title;
    const ServerInfo* server = nullptr;
    bool hosted = true;  ///< Otherwise this server only sends players on to another.
    bool takes_guests = true;
  };

  std::vector<Game> games;
  /// Other processes may use the database. Without them there are no leases and no directory.
  bool shared = false;
  std::string url;      ///< At which players reach this server.
  std::string mailbox;  ///< Letters and digits that no other process has.
  SecretKey secret{};   ///< Of tickets.
};

/// Where a room is, or should be opened.
struct Location {
  enum class Kind : std::uint8_t {
    here,
    elsewhere,
    nowhere,
    unknown,  ///< For now: ask again.
  };

  Kind kind = Kind::here;
  std::string text;  ///< The other server's URL; or for `unknown`, a sentence for the player.
};

struct StationStats {
  std::size_t servers = 1;
  bool in_contact = true;
  std::uint64_t worlds_gained = 0;
  std::uint64_t worlds_lost = 0;  ///< To another server, with play that had not been saved.
};

/// One server's part in a network of them: its worlds' leases and disks, its rooms' codes and
/// borders, and what it knows of the others. It does no I/O.
class Station {
 public:
  Station(StationOptions options, Database& database, Venue& venue);
  Station(const Station&) = delete;
  Station& operator=(const Station&) = delete;
  ~Station();

  void update();
  Time next_update() const;
  /// From its mailbox.
  void receive(std::string_view message);
  /// Some messages may have been lost.
  void resync();

  /// For a room of a game with portals. `on_news` is never called from within a call of the room's.
  std::unique_ptr<Border> make_border(std::size_t game, std::function<void()> on_news);

  Location find_world(std::size_t game) const;
  /// While that says `here`. It lasts until `Venue::close_world`.
  Disk& disk(std::size_t game) const;
  /// Its room has failed. The next one starts from what was saved.
  void abandon_world(std::size_t game);

  /// For a code that no room here has. With `claim`, `here` means that no other server can have it.
  void find_room(std::size_t game, const std::string& key, bool claim,
                 std::function<void(const Location&)> done);
  /// For a new room, or with `is_public` for a seat that no room here has.
  Location place_room(std::size_t game, bool is_public);
  void add_room(std::size_t game, const std::string& key);
  void remove_room(std::size_t game, const std::string& key);

  /// The URLs of the others that answer.
  std::vector<std::string> other_servers() const;
  /// Of those that have that game.
  std::vector<std::string> other_servers(std::size_t game) const;
  int players_elsewhere(std::size_t game) const;
  /// From which a page may have come: those of all the network's servers, past ones included.
  const std::set<std::string>& known_urls() const;

  /// Takes no new rooms, and hands its worlds to any server that can have them.
  void drain();
  bool draining() const;
  /// Saves and closes its worlds, finishes its handoffs, and leaves the network.
  void stop();
  bool stopped() const;

  /// A line for each thing that is failing.
  std::vector<std::string> problems() const;
  StationStats stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail
