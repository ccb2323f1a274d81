#pragma once

#include <cstdint>
#include <list>
#include <map>

#include "customs.hpp"
#include "member.hpp"
#include "native.hpp"
#include "seating.hpp"

namespace tandem::detail {

/// A room's members and their connections. It answers hellos: with a new seat, an earlier one, or
/// the session that the client already has.
class Reception {
 public:
  /// `keeper` is null unless the world is persistent, and `customs` unless it has portals.
  Reception(const Member::Context& context, std::uint64_t schema, Seating& seating, Tokens& tokens,
            Keeper* keeper, Customs* customs)
      : room_(context),
        schema_(schema),
        seating_(&seating),
        tokens_(&tokens),
        keeper_(keeper),
        customs_(customs) {}

  const Member::Context& context() const { return room_; }
  /// Oldest first. Those that have ended stay until `sweep`.
  std::list<Member>& members() { return members_; }
  const std::list<Member>& members() const { return members_; }
  /// Null if that connection has ended.
  Member* find(ConnectionId id) const { return index_.find(id); }
  /// Null if nobody has that seat.
  Member* holder_of(PlayerId player);
  /// The identity of whoever shows that token.
  std::string guest_key(const ResumeToken& token);

  ConnectionId connect(Peer& peer, Admit admit, Time now);
  /// A hello, read up to the end of its kind.
  void greet(ConnectionId id, BitReader& in, Time now);
  /// Seats those who need wait no longer.
  void let_callers_in(Time now);
  bool has_callers() const { return !callers_.empty(); }
  /// Forgets members that have ended, and frees their seats.
  void sweep();

 private:
  /// One who has said hello, and waits for their saved rows or for Customs.
  struct Caller {
    Identity identity;
    Hello hello;                   ///< The latest,
    Time heard;                    ///< and when it came.
    std::optional<Ticket> ticket;  ///< Until Customs has seen it.
    std::uint64_t request = 0;     ///< That Customs has yet to answer.
    bool stranger = false;         ///< The warden has counted them as one.

    /// The wait is no part of the round trip that the client works out from its stamp.
    std::uint32_t stamp(Time now) const {
      return hello.stamp + static_cast<std::uint32_t>((now - heard).count());
    }
  };

  void knock(ConnectionId id, const Hello& hello, Time now);
  /// False if it has closed the connection instead.
  bool allow_stranger(Member& member) const;
  void recognise(const Member& member) const;
  Identity identify(const Credentials& credentials);
  /// These are false while the caller has to wait.
  bool let_in(ConnectionId id, Caller& caller, Time now);
  bool let_traveller_in(ConnectionId id, Caller& caller, Time now);
  bool seat_caller(ConnectionId id, const Caller& caller, Time now);
  void find_seat(ConnectionId id, const Hello& hello, std::uint32_t stamp, Time now);
  void take_over(ConnectionId id, Member& holder, const Hello& hello, std::uint32_t stamp,
                 Time now);
  void seat(ConnectionId id, PlayerId player, std::uint32_t stamp, Time now);
  void welcome(ConnectionId id, std::uint32_t stamp, Time now);
  Member* member_with(const SessionKey& key);

  Member::Context room_;
  std::uint64_t schema_;
  Seating* seating_;
  Tokens* tokens_;
  Keeper* keeper_;
  Customs* customs_;
  Paths::Index index_;
  std::list<Member> members_;
  std::map<ConnectionId, Caller> callers_;
  ConnectionId last_connection_ = 0;
  BitWriter datagram_;
};

}  // namespace tandem::detail
