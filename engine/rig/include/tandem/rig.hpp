#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tandem/frame.hpp>
#include <tandem/rig/detail/testbed.hpp>
#include <tandem/server.hpp>

namespace tandem {

struct RigOptions {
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
  std::shared_ptr<detail::Store> store;
  /// Otherwise checksums keep to the room's interval, as a benchmark needs.
  bool check_every_snapshot = true;
  /// A real clock, for benchmarks. With one, the rig keeps every datagram that the room receives.
  std::function<Time()> stopwatch;
};

/// Whether a check held, and if not, why.
struct Verdict {
  std::string problem;
  explicit operator bool() const { return problem.empty(); }
};

/// One of a rig's clients.
template <class Game>
class RigClient : public Outbox<Game> {
 public:
  RigClient(detail::Actor& actor, detail::Testbed& testbed)
      : Outbox<Game>(actor.client()), actor_(&actor), testbed_(&testbed) {}

  Client& client() const { return actor_->client(); }
  const ClientStats& stats() const { return client().stats(); }
  PlayerId player() const { return stats().player; }

  /// Its input from now on: the same at every sample, or whatever `choose` gives.
  void hold(const typename Game::Input& input) {
    play([input] { return input; });
  }
  void play(std::function<typename Game::Input()> choose) {
    actor_->sample_input = [choose = std::move(choose)](void* input) {
      const typename Game::Input chosen = choose();
      std::memcpy(input, &chosen, sizeof chosen);
    };
  }

  /// Makes it display frames from now on.
  void on_frame(std::function<void(const Frame<Game>&)> look, double per_second = 60) {
    actor_->frame_interval = from_seconds(1 / per_second);
    actor_->on_frame = [look = std::move(look)](const detail::FrameData& data) {
      look(Frame<Game>{data});
    };
  }

  /// The newest rows that it knows, with those that it predicts as of its input tick.
  template <class Row>
  Rows<const Row> all() const {
    return Rows<const Row>{client().world().tables[Game::template table_of<Row>()]};
  }

  void set_weather(const Weather& both) { set_weather(both, both); }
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
  /// It does nothing for that long, and then finds its datagrams waiting.
  void freeze(Duration length) { actor_->frozen_until = testbed_->now() + length; }
  /// What `join` needs for this player to come back.
  ClientOptions again() const { return {.resume = Resume{client().resume_token()}}; }
  /// It leaves at once, whatever the weather.
  void cut() { actor_->cut(); }

  /// From now on it opens a new connection whenever it needs one, as a real host does.
  void reconnect_by_itself() { actor_->redials_from = testbed_->now(); }
  /// Both ends learn that its connections are gone. It reconnects after that long.
  void drop(Duration outage) {
    actor_->drop();
    actor_->redials_from = testbed_->now() + outage;
  }
  /// As on a change of network: its connections go dead unnoticed, and new ones work.
  void change_network() {
    actor_->sever();
    reconnect_by_itself();
  }
  /// Adds a connection that is no stream, as UDP and WebRTC are.
  void open_datagrams() { actor_->open_datagrams(); }
  void block_datagrams(bool blocked) { actor_->datagrams_blocked = blocked; }

 private:
  detail::Actor* actor_;
  detail::Testbed* testbed_;
};

/// A game's production room and clients on virtual time, joined by a seeded, faulty network.
template <class Server>
class Rig {
 public:
  using Game = typename Server::Game;

  explicit Rig(const RigOptions& options = {}, const typename Server::Options& game_options = {})
      : testbed_(server_info<Server>(), options.seed, room_for(options, game_options),
                 {options.rtt, options.jitter, options.loss_percent, options.duplicate_percent,
                  options.reorder_percent},
                 options.store),
        first_sequence_(options.room.first.sequence) {
    testbed_.sure_streams = options.websockets;
    if (options.stopwatch) testbed_.time_server(options.stopwatch);
    for (int i = 0; i < options.clients; ++i) join();
  }

  /// `Build` is for a client whose rules are not the server's, though its tables are.
  template <class Build = Game>
  RigClient<Game> join(ClientOptions options = {}) {
    options.first_sequence = first_sequence_;
    options.follow_rows = true;
    return {testbed_.join(std::move(options), &game_info<Build>()), testbed_};
  }
  RigClient<Game> client(std::size_t index = 0) { return {testbed_.actor(index), testbed_}; }

  /// Lets time pass, with each client's input as it was last set: at first, neutral.
  void run(Duration length) { testbed_.run(length); }
  /// The same, after handing the input of every client so far to chance, or to the game's bot.
  void play_random_inputs(Duration length) {
    testbed_.use_random_input();
    run(length);
  }
  void play_bots(Duration length) {
    testbed_.use_bots();
    run(length);
  }

  /// Makes the network perfect, lifts the byte budget, and checks that every client comes to hold
  /// exactly what it may know of the server's world, with no failed checksum or connection so far.
  Verdict heal_and_converge() { return {testbed_.heal_and_converge()}; }

  void set_weather(const Weather& weather) { testbed_.set_weather(weather); }
  void freeze_server(Duration length) { testbed_.server_frozen_until = now() + length; }
  /// How long each tick keeps the server busy.
  void set_tick_cost(Duration cost) { testbed_.tick_cost = cost; }
  void after_each_tick(std::function<void()> look) { testbed_.after_tick = std::move(look); }

  /// For a persistent world. Both end every connection, and start the server again on the same
  /// disk: as after `kill -9`, or after SIGTERM. That says whether the disk took everything. Only
  /// clients that reconnect by themselves come back.
  void crash() { testbed_.crash(); }
  bool restart() { return testbed_.restart(); }
  RigDisk& disk() { return testbed_.disk(); }

  /// The rows of a table that are on the disk, loaded or not.
  template <class Row>
  std::vector<Row> stored() {
    std::vector<Row> rows;
    disk().for_each([&rows](const detail::Record& record) {
      for (const detail::SavedRow& row : record.rows) {
        if (row.table == Server::Host::template table_of<Row>())
          std::memcpy(&rows.emplace_back(), row.value->data(), sizeof(Row));
      }
    });
    return rows;
  }

  /// With a `stopwatch`: what the room has taken. The clients' work in between cools its caches.
  Duration server_time() const { return testbed_.server_time(); }
  /// What a new room takes over the same datagrams, with no client in between. Nothing if it ends
  /// differently, as it does once a test has congested a client or reached into the room.
  std::optional<Duration> server_time_alone() const { return testbed_.server_time_alone(); }

  /// The server's rows, its secret tables included.
  template <class Row>
  Rows<const Row> all() {
    return Rows<const Row>{room().world().tables[Server::Host::template table_of<Row>()]};
  }

  Room& room() { return testbed_.room(); }
  Tick tick() { return room().world().tick; }
  Time now() const { return testbed_.now(); }
  Report report() { return testbed_.report(); }

 private:
  static RoomOptions room_for(const RigOptions& options,
                              const typename Server::Options& game_options) {
    RoomOptions room = options.room;
    if (options.check_every_snapshot) room.checksum_interval = {};
    room.game.resize(sizeof game_options);
    std::memcpy(room.game.data(), &game_options, sizeof game_options);
    return room;
  }

  detail::Testbed testbed_;
  std::uint16_t first_sequence_;
};

}  // namespace tandem
