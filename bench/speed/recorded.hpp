// Rooms of the swarm, recorded with their clients and then timed without them.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstring>
#include <memory>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>
#include <tandem/rig/detail/thread_crew.hpp>

#include "../figures.hpp"
#include "../swarm/server.hpp"

namespace bench {
using namespace tandem;

struct Workload {
  int rooms = 1;
  int entities = 0;  ///< In each room, as are the clients.
  int clients = 0;
  int view = 0;
};

struct Timing {
  double ms_a_tick = 0;
  std::uint64_t hash = 0;  ///< Of every world, and of every byte sent.
};

class Recorded {
 public:
  static constexpr int warm_ticks = 100;
  static constexpr int timed_ticks = 60;

  /// Many rooms take turns with a few recordings, so each has a world of its own in the cache.
  Recorded(const detail::ServerInfo& server, const Workload& workload) : rooms_(workload.rooms) {
    constexpr int most_recordings = 20;
    const swarm::Options game{.entities = workload.entities, .view = workload.view};
    detail::RoomOptions options{.seats = std::max(workload.clients, 1)};
    options.game.resize(sizeof game);
    std::memcpy(options.game.data(), &game, sizeof game);
    for (int seed = 1; seed <= std::min(workload.rooms, most_recordings); ++seed) {
      auto& testbed = *testbeds_.emplace_back(
          std::make_unique<detail::Testbed>(server, seed, options, Weather{}));
      testbed.sure_streams = true;
      testbed.time_server([] { return detail::Time{}; });
      for (int i = 0; i < workload.clients; ++i) testbed.join({});
      testbed.use_bots();
      testbed.run((warm_ticks + timed_ticks + 1) * Duration{1s} / swarm::tick_rate);
    }
  }

  /// As a server runs them: all of a tick's rooms at once, or else the one room's viewers.
  Timing run(std::size_t threads, bool hashed) const {
    detail::ThreadCrew crew{threads};
    std::vector<std::unique_ptr<detail::Rerun>> rooms;
    for (std::size_t i = 0; i < rooms_; ++i) {
      rooms.push_back(testbeds_[i % testbeds_.size()]->rerun());
      if (hashed) rooms.back()->hash_what_is_sent();
    }
    const auto run_ticks = [&](int count) {
      for (; count > 0; --count) {
        if (rooms.size() == 1) {
          rooms[0]->run_tick(threads > 1 ? &crew : nullptr);
        } else {
          crew.share(rooms.size(), [&](std::size_t i, std::size_t) { rooms[i]->run_tick(); });
        }
      }
    };
    run_ticks(warm_ticks);
    const auto began = std::chrono::steady_clock::now();
    run_ticks(timed_ticks);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;

    Timing timing{took.count() / timed_ticks};
    for (const auto& each : rooms)
      timing.hash = detail::mix(timing.hash, each->room().world().hash() ^ each->hash_of_sent());
    return timing;
  }

  /// The median of five runs.
  double ms_a_tick(std::size_t threads = 1) const {
    std::array<double, 5> runs{};
    for (double& ms : runs) ms = run(threads, false).ms_a_tick;
    std::ranges::sort(runs);
    return runs[2];
  }

 private:
  std::size_t rooms_;
  std::vector<std::unique_ptr<detail::Testbed>> testbeds_;
};

}  // namespace bench
