#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include <tandem/sim/detail/outbox.hpp>
#include <tandem/sim/detail/simulation.hpp>

#include "connection.hpp"

namespace tandem::detail {

/// Who sits in a room. Bots fill free seats, give them up to humans, and play by ordinary input.
class Seating {
 public:
  Seating(const ServerInfo& server, const RoomOptions& options);
  Seating(const Seating&) = delete;
  Seating& operator=(const Seating&) = delete;
  ~Seating();

  int seats() const { return seats_; }
  int humans() const { return humans_; }
  int bots() const { return static_cast<int>(bots_.size()); }

  /// Nobody, if humans hold every seat.
  PlayerId admit(std::string_view name, const World& world);
  void release(PlayerId human);

  /// Hands the world its joins and leaves, and the bots' input and commands, for its next tick.
  void feed(World& world, Arrivals& arrivals);
  void finish_tick();

 private:
  class Bot;

  /// The number of a player who has just left.
  struct Resting {
    PlayerId player;
    Tick since;
  };

  PlayerId free_id(const World& world);
  void depart(PlayerId player);
  void fill_seats(const World& world);

  const ServerInfo* server_;
  std::uint64_t seed_;
  int seats_;
  int most_bots_;
  int humans_ = 0;
  std::vector<Resting> resting_;
  std::vector<std::unique_ptr<Bot>> bots_;
  std::vector<Joined> joining_;
  std::vector<Left> leaving_;
  std::vector<std::byte> held_input_;
};

}  // namespace tandem::detail
