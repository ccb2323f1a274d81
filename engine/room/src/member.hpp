#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/core/allowance.hpp>
#include <tandem/core/prefetch.hpp>
#include <tandem/link/detail/datagram_queue.hpp>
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

  /// Has the processor fetch what a datagram or a snapshot will touch. A member is left alone for
  /// long enough to drop out of the caches, and misses that overlap cost little more than one.
  void prefetch() const {
    prefetch_range(this, &link_);
    link_.prefetch();
  }

  /// The same for what that leads to, and a snapshot needs.
  void prefetch_view() const {
    if (viewer_) viewer_->baselines.prefetch();
  }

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
  /// It touches nothing of the room's but the replicator. If it is `one_of_many` at once, what it
  /// sends waits for `finish_snapshot`, which must follow in any case.
  void send_snapshot(const Replicator::Turn& turn, bool one_of_many);
  void finish_snapshot();
  PlayerStats stats() const;
  std::size_t backlog_rows() const { return viewer_ && !away() ? viewer_->budget.backlog() : 0; }

 private:
  void send(Bytes datagram) override;
  bool congested() const override;
  bool last_snapshot_will_arrive() const;
  void say_goodbye(Ending ending, std::string_view reason);
  void overflow();
  void read_input(BitReader& in, Link::Sequence sequence, Time now);
  void read_message(Bytes message, Time now);
  /// Why it can have no further command of that length; or nothing.
  std::string_view limit_on_command(std::size_t bytes, Time now);

  // What each tick touches comes first, in few cache lines. The link ends in its large arrays.
  const Context* room_;
  Paths paths_;
  bool open_ = true;
  bool played_ = false;  ///< The player has shown that they got a welcome.
  bool silent_ = false;
  bool announced_away_ = false;
  bool out_of_step_ = false;       ///< Its latest input came late, and it has yet to be told.
  bool last_sent_surely_ = false;  ///< Its last snapshot went this way, which loses nothing.
  bool holding_ = false;           ///< What it sends, in `held_`.
  std::uint64_t handoff_ = 0;
  Time last_heard_;
  Time last_sent_{};
  Tick news_until_ = 0;     ///< A changed input is due by then.
  Tick excused_until_ = 0;  ///< An idle client sends no input, and its last one holds.
  Link::Sequence newest_ = std::numeric_limits<Link::Sequence>::min();
  std::optional<SessionKey> key_;
  std::optional<Replicator::Outcome> outcome_;  ///< Of the snapshot that is being sent.
  DatagramQueue held_;
  SnapshotStatus status_;
  InputTape inputs_;
  CommandQueue commands_;
  SendRate rate_;
  std::optional<Viewer> viewer_;
  Link link_;

  Admit admit_;
  std::string origin_;
  std::string identity_;
  bool muted_ = false;
  Time disconnected_{};
  Allowance commands_allowed_;
  Reports reports_;
  Buffer message_;
};

}  // namespace tandem::detail
