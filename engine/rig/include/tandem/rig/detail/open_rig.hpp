#pragma once

#include <optional>

#include <tandem/rig.hpp>

// The rig with its insides in reach, for the engine's own tests and benchmarks. Its clients
// reconnect only when they are told to.
namespace tandem::detail {

struct OpenRigOptions {
  std::uint64_t seed = 1;
  int clients = 1;

  // See Weather.
  Duration rtt{};
  Duration jitter{};
  double loss_percent = 0;
  double duplicate_percent = 0;
  double reorder_percent = 0;
  /// While the weather only delays, the room knows that nothing is lost, as it does of a WebSocket.
  /// Otherwise it always reckons with loss, as over UDP or WebRTC.
  bool websockets = false;

  /// Its seeds come from `seed`.
  RoomOptions room;
  /// Another rig's `disk().store()`, for a persistent world to go on from.
  std::shared_ptr<Store> store;
  /// Otherwise checksums keep to the room's interval, as a benchmark needs.
  bool check_every_snapshot = true;
  /// A real clock, for benchmarks. With one, the rig keeps every datagram that the room receives.
  std::function<Time()> stopwatch;
};

template <class Game>
class OpenRigClient : public RigClient<Game> {
  using RigClient<Game>::actor_;
  using RigClient<Game>::testbed_;

 public:
  using RigClient<Game>::RigClient;
  using RigClient<Game>::set_weather;

  Client& client() const { return actor_->client(); }
  const ClientCounters& stats() const { return client().stats(); }

  void set_weather(const Weather& up, const Weather& down) {
    actor_->up_weather = up;
    actor_->down_weather = down;
  }
  /// Sees each datagram as it is sent, and says whether it may go on.
  void tap(std::function<bool(Direction, Bytes)> pass) { actor_->tap = std::move(pass); }
  /// Hands the room bytes as if this client had sent them.
  void inject(Bytes datagram) { actor_->inject(Direction::up, datagram); }
  /// Hands this client bytes as if the room had sent them.
  void receive(Bytes datagram) { actor_->inject(Direction::down, datagram); }
  /// Makes the room's transport to it say that it is backed up.
  void set_congested(bool congested) { actor_->congested = congested; }
  /// What `join` needs for this player to come back.
  ClientOptions again() const { return {.resume = Resume{client().resume_token()}}; }

  /// From now on it opens a new connection whenever it needs one, as a real host does.
  void reconnect_by_itself() { actor_->redials_from = testbed_->now(); }
  /// As on a change of network: its connections go dead unnoticed, and new ones work.
  void change_network() {
    actor_->sever();
    reconnect_by_itself();
  }
  /// Adds a connection that is no stream, as UDP and WebRTC are.
  void open_datagrams() { actor_->open_datagrams(); }
  void block_datagrams(bool blocked) { actor_->datagrams_blocked = blocked; }
};

template <class Server, class Outside = void>
class OpenRig : public Rig<Server, Outside> {
  using Rig<Server, Outside>::testbed_;

 public:
  using Game = typename Server::Game;

  explicit OpenRig(const OpenRigOptions& options = {},
                   const typename Server::Options& game_options = {})
      : Rig<Server, Outside>(options.seed, room_for(options),
                             {options.rtt, options.jitter, options.loss_percent,
                              options.duplicate_percent, options.reorder_percent},
                             options.store, game_options),
        first_sequence_(options.room.first.sequence) {
    testbed_.sure_streams = options.websockets;
    if (options.stopwatch) testbed_.time_server(options.stopwatch);
    for (int i = 0; i < options.clients; ++i) join();
  }

  /// `Build` is for a client whose rules are not the server's, though its tables are.
  template <class Build = Game>
  OpenRigClient<Game> join(ClientOptions options = {}) {
    options.first_sequence = first_sequence_;
    options.follow_rows = true;
    return {testbed_.join(std::move(options), &game_info<Build>()), testbed_};
  }
  OpenRigClient<Game> client(std::size_t index = 0) { return {testbed_.actor(index), testbed_}; }

  void freeze_server(Duration length) { testbed_.server_frozen_until = testbed_.now() + length; }
  /// How long each tick keeps the server busy.
  void set_tick_cost(Duration cost) { testbed_.tick_cost = cost; }

  /// With a `stopwatch`: what the room has taken. The clients' work in between cools its caches.
  Duration server_time() const { return testbed_.server_time(); }
  /// What a new room takes over the same datagrams, with no client in between. Nothing if it ends
  /// differently, as it does once a test has congested a client or reached into the room.
  std::optional<Duration> server_time_alone() const { return testbed_.server_time_alone(); }

  Room& room() { return testbed_.room(); }
  RigDisk& disk() { return testbed_.disk(); }

 private:
  static RoomOptions room_for(const OpenRigOptions& options) {
    RoomOptions room = options.room;
    if (options.check_every_snapshot) room.checksum_interval = {};
    return room;
  }

  std::uint16_t first_sequence_;
};

}  // namespace tandem::detail
