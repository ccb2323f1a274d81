#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tandem/rig/detail/actor.hpp>
#include <tandem/rig/disk.hpp>
#include <tandem/rig/report.hpp>

namespace tandem::detail {

/// Keeps the first of a room's explanations, a line each.
struct Explanations {
  static constexpr int most = 1000;

  void operator()(const Explanation& explanation) {
    if (count++ < most) lines += explanation.sentence() + '\n';
  }

  int count = 0;
  std::string lines;
};

/// A room and its clients on virtual time. `Rig` is its typed face.
class Testbed {
 public:
  Testbed(const ServerInfo& server, std::uint64_t seed, RoomOptions options, const Weather& weather,
          std::shared_ptr<Store> store = nullptr);

  /// `game` is for a client that was built from other rules than the server.
  Actor& join(ClientOptions options, const GameInfo* game = nullptr);
  /// The room learns only that its connections are gone.
  void remove(Actor& actor);
  Actor& actor(std::size_t index) { return *actors_[index]; }
  Room& room() { return *room_; }
  RigDisk& disk() { return disk_; }
  Time now() const { return now_; }

  /// For every client, now and to come.
  void set_weather(const Weather& weather);
  /// Hands every client's input to the game's bot, or to chance.
  void use_bots();
  void use_random_input();

  void run(Duration length);
  /// Runs until the next tick has called `change`.
  void arrange(const std::function<void(Simulation&)>& change);

  /// These end every connection, and open a new room on the same disk.
  void crash();
  /// False if the disk did not take everything within a minute.
  bool restart();
  /// What the room that they ended took up, if there is `heap_bytes`.
  std::size_t last_room_bytes() const { return last_room_bytes_; }
  std::function<std::size_t()> heap_bytes;

  /// Makes the network perfect and lifts the budget, then waits until every client that is still
  /// connected has decoded exactly what it may know of the server's world. Gives what stands in the
  /// way if that takes too long, or nothing.
  std::string heal_and_converge();

  Report report();

  /// For clients to come: see `Actor`.
  bool sure_streams = false;
  /// Lent to the room's ticks; or null.
  Crew* crew = nullptr;
  /// Calls of `Room::investigate`, unless the room is to explain all.
  int explaining_per_tick = 0;
  /// How long each tick keeps the server busy.
  Duration tick_cost{};
  Time server_frozen_until{};
  std::function<void()> after_tick;

  /// Before any client joins: keeps all that the room is handed, and adds up its time.
  void time_server(std::function<Time()> stopwatch);
  Duration server_time() const { return server_time_; }
  /// Nothing if the replay does not end as the room did.
  std::optional<Duration> server_time_alone() const;
  /// A new room, to be handed the same.
  std::unique_ptr<Rerun> rerun() const;

 private:
  void use_brains(Actor::Driver driver,
                  const std::function<std::unique_ptr<Brain>(std::uint64_t)>& make);
  Time next_due() const;
  void run_room();
  void open_room();

  const ServerInfo* server_;
  std::uint64_t seed_;
  Weather weather_;
  Time now_{};
  RigDisk disk_;
  RoomOptions options_;
  Journal journal_;
  std::function<Time()> stopwatch_;
  Duration server_time_{};
  std::size_t last_room_bytes_ = 0;
  std::uint64_t joins_ = 0;
  std::vector<std::unique_ptr<Actor>> actors_;
  std::optional<Room> room_;
};

}  // namespace tandem::detail
