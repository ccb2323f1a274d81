#pragma once

// For a game's tests: its real room and clients, on virtual time and a seeded network.
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tandem/frame/frame.hpp>
#include <tandem/rig/detail/testbed.hpp>
#include <tandem/server.hpp>

namespace tandem {

/// What a rig has on its disk, for a rig of the same game or of a later version to go on from.
class RigSaves {
  template <class, class>
  friend class Rig;
  std::shared_ptr<detail::Store> store_;
};

struct RigOptions {
  std::uint64_t seed = 1;  ///< Of the network, and of the game's shared and secret draws.
  int clients = 1;

  // See Weather.
  Duration rtt{};
  Duration jitter{};
  double loss_percent = 0;

  int seats = -1;        ///< Negative: the game's.
  int bots = -1;         ///< The most that fill free seats. Negative: the game's.
  bool explain = false;  ///< Finds the cause of every miss: see `Rig::explanations`.
  RigSaves saves;
};

/// Whether a check held, and if not, why.
struct Verdict {
  std::string problem;
  explicit operator bool() const { return problem.empty(); }
};

/// A handle on one of a rig's clients. It has a seat once the rig has run for a round trip.
template <class Game>
class RigClient : public Outbox<Game> {
 public:
  RigClient(detail::Actor& actor, detail::Testbed& testbed)
      : Outbox<Game>(actor.client()), actor_(&actor), testbed_(&testbed) {}

  PlayerId player() const { return actor_->client().stats().player; }
  ClientStatus status() const { return actor_->client().status(); }
  const ClientStats& stats() const { return actor_->client().stats(); }

  /// Its input from now on: the same at every sample, or whatever `choose` gives.
  void hold(const typename Game::Input& input) {
    play([input] { return input; });
  }
  void play(std::function<typename Game::Input()> choose) {
    actor_->sample_input = detail::sampler_of(std::move(choose));
    actor_->driver = detail::Actor::Driver::test;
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
    return Rows<const Row>{actor_->client().world().tables[Game::template table_of<Row>()]};
  }
  template <class Row, class Key = Id>
  const Row* find(Key key = sole_id) const {
    return all<Row>().find(key);
  }

  void set_weather(const Weather& weather) { actor_->up_weather = actor_->down_weather = weather; }
  /// It does nothing for that long, and then finds its datagrams waiting.
  void freeze(Duration length) { actor_->frozen_until = testbed_->now() + length; }
  /// Both ends learn that its connections are gone. It reconnects after that long.
  void drop(Duration outage) {
    actor_->drop();
    actor_->redials_from = testbed_->now() + outage;
  }
  /// At once, whatever the weather.
  void leave() { actor_->cut(); }

 protected:
  template <class, class>
  friend class Rig;
  detail::Actor* actor_;
  detail::Testbed* testbed_;
};

/// One room of a game, and its clients. The same options and calls give the same result.
template <class Server, class Outside = void>
class Rig {
 public:
  using Game = typename Server::Game;

  explicit Rig(const RigOptions& options = {}, const typename Server::Options& game_options = {})
      : Rig(options.seed, room_for(options), {options.rtt, options.jitter, options.loss_percent},
            options.saves.store_, game_options) {
    for (int i = 0; i < options.clients; ++i) join();
  }

  RigClient<Game> join(std::string_view name = "") { return add({.name = std::string(name)}); }
  /// A new client for the same player, as after a reload. They may have left, or be another rig's.
  RigClient<Game> rejoin(const RigClient<Game>& earlier) {
    return add({.resume = detail::Resume{earlier.actor_->client().resume_token()}});
  }
  /// In the order in which they joined.
  RigClient<Game> client(std::size_t index = 0) { return {testbed_.actor(index), testbed_}; }

  /// Lets time pass, with each client's input as it was last set: at first, neutral.
  void run(Duration length) { testbed_.run(length); }
  /// The same, but only until `done`, which it asks every 5 ms. Says whether that came in time.
  bool run_until(const std::function<bool()>& done, Duration longest) {
    for (const Duration end = now() + longest; !done(); run(5ms)) {
      if (now() >= end) return false;
    }
    return true;
  }
  /// Lets time pass, after handing the input of every client so far to chance, or to the game's
  /// bot. A bot that is playing already keeps its memory.
  void play_random_inputs(Duration length) {
    testbed_.use_random_input();
    run(length);
  }
  void play_bots(Duration length) {
    testbed_.use_bots();
    run(length);
  }

  /// Runs the next tick, which begins by calling `change` as it would a server rule.
  void arrange(const std::function<void(typename Server::Authority&)>& change) {
    testbed_.arrange([&change](detail::Simulation& simulation) {
      typename Server::Authority authority{simulation};
      change(authority);
    });
  }
  void after_each_tick(std::function<void()> look) { testbed_.after_tick = std::move(look); }

  /// For every client, now and to come.
  void set_weather(const Weather& weather) { testbed_.set_weather(weather); }
  /// Makes the network perfect, lifts the byte budget, and checks that every client comes to hold
  /// exactly what it may know of the server's world, with no failed checksum or connection so far.
  Verdict heal_and_converge() { return {testbed_.heal_and_converge()}; }

  /// Both start the server again on the same disk, and its clients reconnect: as after `kill -9`,
  /// or after SIGTERM. That says whether the disk took everything.
  void crash() { testbed_.crash(); }
  bool restart() { return testbed_.restart(); }
  RigSaves saves() {
    RigSaves saves;
    saves.store_ = testbed_.disk().store();
    return saves;
  }

  /// The rows of a table that are on the disk, loaded or not.
  template <class Row>
  std::vector<Row> stored() {
    std::vector<Row> rows;
    testbed_.disk().for_each([&rows](const detail::Record& record) {
      for (const detail::SavedRow& row : record.rows) {
        if (row.table == Server::Authority::template table_of<Row>())
          std::memcpy(&rows.emplace_back(), row.value->data(), sizeof(Row));
      }
    });
    return rows;
  }

  /// The server's rows, its secret tables included.
  template <class Row>
  Rows<const Row> all() {
    return Rows<const Row>{world().tables[Server::Authority::template table_of<Row>()]};
  }
  template <class Row, class Key = Id>
  const Row* find(Key key = sole_id) {
    return all<Row>().find(key);
  }

  Tick tick() { return world().tick; }
  /// Virtual time, since the rig was made.
  Duration now() const { return testbed_.now(); }
  Report report() { return testbed_.report(); }
  /// With `explain`: a line for each of the first thousand misses, which says why it happened.
  const std::string& explanations() const { return explanations_.lines; }

 protected:
  Rig(std::uint64_t seed, detail::RoomOptions room, const Weather& weather,
      std::shared_ptr<detail::Store> store, const typename Server::Options& game_options)
      : testbed_(detail::server_info<Server, Outside>(), seed,
                 completed(std::move(room), game_options), weather, std::move(store)) {}

  detail::Explanations explanations_;
  detail::Testbed testbed_;

 private:
  static detail::RoomOptions room_for(const RigOptions& options) {
    return {.seats = options.seats,
            .bots = options.bots,
            .checksum_interval = {},
            .explain_all = options.explain};
  }

  detail::RoomOptions completed(detail::RoomOptions room, const typename Server::Options& game) {
    room.game.resize(sizeof game);
    std::memcpy(room.game.data(), &game, sizeof game);
    if (!room.on_explained) room.on_explained = std::ref(explanations_);
    return room;
  }

  RigClient<Game> add(detail::ClientOptions options) {
    options.follow_rows = true;
    detail::Actor& actor = testbed_.join(std::move(options));
    actor.redials_from = now();
    return {actor, testbed_};
  }

  const detail::World& world() { return testbed_.room().world(); }
};

}  // namespace tandem
