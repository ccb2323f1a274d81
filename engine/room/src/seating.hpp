#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include <tandem/link/resume.hpp>
#include <tandem/sim/detail/outbox.hpp>
#include <tandem/sim/detail/simulation.hpp>
#include <tandem/store/detail/keeper.hpp>

#include "command_queue.hpp"
#include "tokens.hpp"

namespace tandem::detail {

/// Who sits in a room. Bots fill free seats, give them up to humans, and play by ordinary input.
class Seating {
 public:
  /// `keeper` is null unless the world is persistent.
  Seating(const ServerInfo& server, const RoomOptions& options, Tokens& tokens, Keeper* keeper);
  Seating(const Seating&) = delete;
  Seating& operator=(const Seating&) = delete;
  ~Seating();

  int seats() const { return seats_; }
  int humans() const { return humans_; }
  int bots() const { return static_cast<int>(bots_.size()); }

  /// That many are kept for travellers who are on their way.
  void hold_seats(int count) { held_ = count; }
  bool has_free_seat() const { return humans_ + held_ < seats_; }

  /// Nobody, if no seat is free.
  PlayerId admit(std::string_view name, const World& world, PlayerId returning = {});
  /// The same for one whose token is their identity. A keeper has their saved rows ready.
  PlayerId admit(const Identity& identity, std::string_view name, const World& world);
  void release(PlayerId human);

  ResumeToken token_of(PlayerId human) const { return tokens_.at(human); }
  void forget_token(PlayerId human) { tokens_.erase(human); }
  /// Nobody, if it is unknown or its number has gone to another.
  PlayerId owner_of(const ResumeToken& token) const;

  /// Nobody is about to come or go, and no bot plays.
  bool at_rest() const;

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
  Keeper* keeper_;
  std::uint64_t seed_;
  Tokens* new_tokens_;
  std::map<PlayerId, ResumeToken> tokens_;
  int seats_;
  int most_bots_;
  int humans_ = 0;
  int held_ = 0;
  std::vector<Resting> resting_;
  std::vector<std::unique_ptr<Bot>> bots_;
  std::vector<Joined> joining_;
  std::vector<Left> leaving_;
  std::vector<std::byte> held_input_;
};

}  // namespace tandem::detail
