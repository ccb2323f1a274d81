#pragma once

#include <cstdint>
#include <list>
#include <map>

#include "member.hpp"
#include "seating.hpp"

namespace tandem::detail {

/// A room's members and their connections. It answers hellos: with a new seat, an earlier one, or
/// the session that the client already has.
class Reception {
 public:
  /// `keeper` is null unless the world is persistent.
  Reception(const Member::Context& context, std::uint64_t schema, Seating& seating, Tokens& tokens,
            Keeper* keeper)
      : room_(context), schema_(schema), seating_(&seating), tokens_(&tokens), keeper_(keeper) {}

  /// Oldest first. Those that have ended stay until `sweep`.
  std::list<Member>& members() { return members_; }
  const std::list<Member>& members() const { return members_; }
  /// Null if that connection has ended.
  Member* find(ConnectionId id) const;

  ConnectionId connect(Peer& peer, Admit admit, Time now);
  /// A hello, read up to the end of its kind.
  void greet(ConnectionId id, BitReader& in, Time now);
  /// Seats those whose saved rows have been loaded.
  void let_callers_in(Time now);
  /// Forgets members that have ended, and frees their seats.
  void sweep();

 private:
  /// One who has said hello to a persistent world, and waits for their saved rows.
  struct Caller {
    Identity identity;
    Hello hello;  ///< The latest,
    Time heard;   ///< and when it came.
  };

  void knock(ConnectionId id, const Hello& hello, Time now);
  Identity identify(const Hello& hello);
  /// False while their rows are still on their way.
  bool let_in(ConnectionId id, const Caller& caller, Time now);
  void find_seat(ConnectionId id, const Hello& hello, Time now);
  void take_over(ConnectionId id, Member& holder, const Hello& hello, std::uint32_t stamp,
                 Time now);
  void seat(ConnectionId id, PlayerId player, std::uint32_t stamp, Time now);
  void welcome(ConnectionId id, std::uint32_t stamp, Time now);
  Member* holder_of(PlayerId player);
  Member* member_with(const SessionKey& key);

  Member::Context room_;
  std::uint64_t schema_;
  Seating* seating_;
  Tokens* tokens_;
  Keeper* keeper_;
  Paths::Index index_;
  std::list<Member> members_;
  std::map<ConnectionId, Caller> callers_;
  ConnectionId last_connection_ = 0;
  BitWriter datagram_;
};

}  // namespace tandem::detail
