#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/core/allowance.hpp>
#include <tandem/link/detail/handshake.hpp>
#include <tandem/link/detail/pacer.hpp>
#include <tandem/link/detail/send_rate.hpp>
#include <tandem/replica/server/replicator.hpp>
#include <tandem/replica/wire/input_code.hpp>
#include <tandem/room/protocol.hpp>
#include <tandem/room/room.hpp>

#include "command_queue.hpp"
#include "paths.hpp"
#include "reports.hpp"

namespace tandem::detail {

/// A room's end of one client's session. It outlasts the connections that carry it, so to reliable
/// messages a drop is only a long run of losses, and each still arrives exactly once.
class Member final : private Transport {
 public:
  /// What the members of a room share.
  struct Context {
    const GameInfo* game;
    const RoomOptions* options;
    const World* world;
    const Pacer* pacer;
    Replicator* replicator;
    RoomStats* stats;
    Detective* detective;  ///< Null if the room keeps no tape.
  };

  Member(const Context& context, Paths::Index& index, Admit admit, Time now);

  /// False once it has left, or been told to.
  bool open() const { return open_; }
  PlayerId player() const { return viewer_ ? viewer_->player : PlayerId{}; }
  Admit admit() const { return admit_; }
  bool connected() const { return !paths_.empty(); }
  bool away() const { return viewer_ && (silent_ || !connected()); }

  void seat(PlayerId player, const SessionKey& key);
  void identify(const std::string& identity) { identity_ = identity; }
  const std::string& origin() const { return origin_; }
  /// Asks the warden whether it may stay, and speak.
  void review();
  /// Nothing before it is seated, or once the session cannot go on.
  const std::optional<SessionKey>& key() const { return key_; }
  /// If the session cannot go on, tells the client to begin another. The seat is held for that.
  bool restart_if_lapsed(Time now);
  /// Ends the session that had this player's seat. The player stays.
  void succeed(Member& earlier);

  /// Gives up the seat, and only waits for the outcome of that handoff.
  void embark(std::uint64_t handoff);
  /// Its number, or 0.
  std::uint64_t handoff() const { return handoff_; }

  void add_path(ConnectionId id, Peer& peer);
  /// Without closing it.
  Peer& take_path(ConnectionId id, Time now);
  /// A datagram outside the link.
  void answer(ConnectionId id, Bytes datagram);
  void close(Ending ending, std::string_view reason);
  /// Notices a silence, and ends one that has gone on for too long.
  void check_silence(Time now);

  /// A data datagram, read up to the end of its kind.
  void receive(ConnectionId from, BitReader& in, Time now);

  /// Hands the world this player's presence, input and commands for its next tick.
  void feed(World& world, Arrivals& arrivals);
  void finish_tick() { commands_.finish_tick(); }

  /// The client has all there is to know since the world changed at that tick.
  bool up_to_date(Tick changed) const;
  /// Nothing that it has done waits for a later tick.
  bool at_rest(Tick tick) const {
    return commands_.empty() && tick >= news_until_ && away() == announced_away_;
  }

  void send_event(Bytes message);
  void send_snapshot(Simulation& simulation, World& world, Time now);
  PlayerStats stats() const;
  std::size_t backlog_rows() const { return viewer_ && !away() ? viewer_->budget.backlog() : 0; }

 private:
  void send(Bytes datagram) override;
  bool congested() const override;
  void say_goodbye(Ending ending, std::string_view reason);
  void overflow();
  void read_input(BitReader& in, Link::Sequence sequence, Time now);
  void read_message(Bytes message, Time now);
  /// Why it can have no further command of that length; or nothing.
  std::string_view limit_on_command(std::size_t bytes, Time now);

  const Context* room_;
  Paths paths_;
  Admit admit_;
  std::string origin_;
  std::string identity_;
  bool muted_ = false;
  std::uint64_t handoff_ = 0;
  bool open_ = true;
  bool played_ = false;  ///< The player has shown that they got a welcome.
  bool silent_ = false;
  bool announced_away_ = false;
  Time last_heard_;
  Time disconnected_{};
  Time last_sent_{};
  std::optional<SessionKey> key_;
  Link link_;
  Link::Sequence newest_ = std::numeric_limits<Link::Sequence>::min();
  SendRate rate_;
  std::optional<Viewer> viewer_;
  InputTape inputs_;
  CommandQueue commands_;
  Allowance commands_allowed_;
  Reports reports_;
  SnapshotStatus status_;
  Buffer message_;
  Tick news_until_ = 0;       ///< A changed input is due by then.
  Tick excused_until_ = 0;    ///< An idle client sends no input, and its last one holds.
  bool out_of_step_ = false;  ///< Its latest input came late, and it has yet to be told.
};

}  // namespace tandem::detail
