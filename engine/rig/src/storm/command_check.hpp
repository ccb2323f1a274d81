#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// Commands happen once: what the world runs for a player is what each of their sessions sent, in
/// order and with no gap. Only a session that has ended may leave some over.
class CommandCheck {
 public:
  /// A client's number, and how many sessions it has had.
  using Session = std::pair<std::size_t, int>;

  explicit CommandCheck(const GameInfo& game) : game_(&game) {}

  void note_sent(PlayerId player, Session session, std::size_t type, const void* command);
  void check_run(const Arrivals::Command& command);
  bool all_ran(PlayerId player, Session session) const;

 private:
  struct Stream {
    Session session;
    std::vector<std::uint64_t> hashes;
  };
  struct Sender {
    std::vector<Stream> streams;  ///< Oldest first.
    /// Equal commands leave open which session one came from. These are the readings that still
    /// hold: a stream, and how many of its commands have run.
    std::set<std::pair<std::size_t, std::size_t>> readings{{0, 0}};
  };

  std::uint64_t hash_of(std::size_t type, const void* command) const;

  const GameInfo* game_;
  std::map<PlayerId, Sender> senders_;
};

}  // namespace tandem::detail
