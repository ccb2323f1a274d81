#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tandem/cluster/detail/station.hpp>
#include <tandem/frame/frame.hpp>
#include <tandem/room/client.hpp>
#include <tandem/room/room.hpp>
#include <tandem/server.hpp>

namespace tandem::detail {

class NetworkRig;

/// A game as one server has it.
struct RigGame {
  std::string name;
  const ServerInfo* server = nullptr;  ///< `server_info<YourServer>()`.
  RoomOptions room;
};

/// A production Station and rooms, with a simple lobby: a game has one public room on each server.
class RigServer {
 public:
  RigServer(NetworkRig& rig, std::string url, std::vector<RigGame> games);
  ~RigServer();

  const std::string& url() const { return url_; }
  /// Null if it has none that runs. A world's code is empty, as is that of the public room.
  Room* room(const std::string& game, const std::string& code = "");
  std::vector<Room*> rooms();
  Station& station();

  /// As `kill -9`. Whatever the database has begun for it still lands.
  void crash();
  /// After a crash.
  void start();
  /// As SIGSTOP, and SIGCONT after that long.
  void pause(Duration length);

  /// It cannot reach the database. What was under way may or may not have landed.
  bool cut_off = false;

 private:
  friend class NetworkRig;
  friend class RigPlayer;
  class Process;

  NetworkRig* rig_;
  std::string url_;
  std::vector<RigGame> games_;
  std::shared_ptr<Process> process_;
  Time paused_until_{};
  int starts_ = 0;
};

/// A person, who has one client after another as they go through portals, and tries each server in
/// turn when theirs does not answer.
class RigPlayer {
 public:
  RigPlayer(NetworkRig& rig, std::string game, std::string server, std::string code,
            ClientOptions options);
  ~RigPlayer();

  Client& client() { return *client_; }
  const std::string& game() const { return game_; }
  bool playing() const {
    return client_->status() == ClientStatus::playing && client_->stats().snapshots > 0;
  }

  /// `Game` is that of the room that they are in.
  template <class Game, class Command>
  bool send(const Command& command) {
    return Outbox<Game>{*client_}.send(command);
  }
  template <class Game, class Row>
  Rows<const Row> all() {
    return Rows<const Row>{client_->world().tables[Game::template table_of<Row>()]};
  }

  /// Loses the client and any ticket, and starts again at the first game, with only their token.
  void reload();

  /// Sets the game's Input.
  std::function<void(void*)> sample_input;
  /// Sees each portal that they are sent through, and says whether they follow it.
  std::function<bool(const Passage&)> on_passage;
  /// Sees each of their clients just before it makes way for the next.
  std::function<void(const Client&)> on_replacing;
  Weather weather;
  /// After any ending but a portal's, or their own leaving.
  bool reloads_by_itself = true;

 private:
  friend class NetworkRig;
  friend class RigServer;
  struct Wire;

  void begin();
  void update();
  Time next_update() const;
  void dial();
  void hang_up();
  void follow_ending();

  NetworkRig* rig_;
  std::string first_game_;
  std::string game_;
  std::string server_;
  std::string code_;
  ClientOptions options_;
  std::unique_ptr<Client> client_;
  std::shared_ptr<Wire> wire_;
  Time next_dial_{};
  int dials_ = 0;  ///< Since it last played.
  bool ended_ = false;
};

/// Servers, their database and their players on virtual time, for testing portals and failures.
class NetworkRig {
 public:
  /// Without `shared`, its one server has the store to itself, as with SQLite.
  explicit NetworkRig(std::uint64_t seed = 1, bool shared = true);
  ~NetworkRig();

  RigServer& add_server(std::vector<RigGame> games);
  /// With a code, the room is opened if need be.
  RigPlayer& join(const std::string& game, const RigServer& server, ClientOptions options = {},
                  const std::string& code = "");

  /// Lets the next thing happen: a tick, a datagram, or half of a piece of the database's work.
  void step();
  void run(Duration length);
  /// False if it has not come true within that long.
  bool run_until(const std::function<bool()>& condition, Duration patience = 30s);

  Time now() const { return now_; }
  Store& store();
  std::deque<RigServer>& servers() { return servers_; }

  bool database_away = false;
  /// Each piece of its work takes from half of this to all of it.
  Duration database_time = 8ms;
  std::function<void()> after_database_work;

 private:
  friend class RigServer;
  friend class RigPlayer;
  class SharedStore;

  static constexpr Duration network_delay = 1ms;

  void after(Duration delay, std::function<void()> event);
  Time next_due() const;
  RigServer* find_server(const std::string& url);
  const ServerInfo& find_game(const std::string& name) const;

  bool shared_;
  Random random_;
  Time now_{};
  std::unique_ptr<SharedStore> store_;
  std::multimap<Time, std::function<void()>> events_;
  std::deque<RigServer> servers_;
  std::deque<RigPlayer> players_;
};

}  // namespace tandem::detail
