#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include <tandem/link/detail/pacer.hpp>
#include <tandem/replica/server/replicator.hpp>
#include <tandem/replica/wire/input_code.hpp>
#include <tandem/room/protocol.hpp>
#include <tandem/room/room.hpp>

namespace tandem::detail {

/// A player's commands that wait for their ticks, in order.
class CommandQueue {
 public:
  static constexpr std::size_t capacity = 256;

  /// A new command of that type, to be filled in. Null if the queue is full.
  void* add(Tick tick, std::size_t type, const Layout& layout);

  /// Lists those that are due. They stay valid until `finish_tick`.
  void take_due(Tick tick, PlayerId sender, Arrivals& arrivals);
  void finish_tick();

  bool empty() const { return waiting_.empty(); }
  std::uint8_t applied() const { return applied_; }

 private:
  struct Command {
    Tick tick;
    std::size_t type;
    std::vector<std::byte> value;
  };

  std::deque<Command> waiting_;
  std::size_t taken_ = 0;
  std::uint8_t applied_ = 0;
};

/// A room's end of one client.
class Connection final : private Transport {
 public:
  /// What a datagram is judged by.
  struct Moment {
    Time now;
    const World* world;
    const Pacer* pacer;
  };

  Connection(const GameInfo& game, Replicator& replicator, Peer& peer, RoomStats& stats,
             std::uint16_t first_sequence, Time now);

  bool open() const { return peer_ != nullptr; }
  PlayerId player() const { return viewer_ ? viewer_->player : PlayerId{}; }
  Time last_heard() const { return last_heard_; }

  void seat(PlayerId player) { viewer_.emplace(replicator_->sections(), player); }
  /// For one whose seat goes to another connection, so that its end is not the player's leaving.
  void unseat() { viewer_.reset(); }
  /// A datagram outside the link.
  void send(Bytes datagram) override;
  void close(Ending ending, std::string_view reason);
  void forget_peer() { peer_ = nullptr; }

  /// A data datagram, read up to the end of its kind.
  void receive(BitReader& in, const Moment& moment);

  /// Hands the world this player's input and commands for its next tick.
  void feed(World& world, Arrivals& arrivals);
  void finish_tick() { commands_.finish_tick(); }

  /// The client has all there is to know since the world changed at that tick.
  bool up_to_date(Tick changed) const;
  /// Nothing that it has sent waits for a later tick.
  bool at_rest(Tick tick) const { return commands_.empty() && tick >= news_until_; }

  void send_event(Bytes message);
  void send_snapshot(Simulation& simulation, World& world, int pace, std::size_t budget_bytes,
                     Time now);
  std::size_t backlog_rows() const { return viewer_ ? viewer_->budget.backlog() : 0; }

 private:
  bool congested() const override { return peer_ == nullptr || peer_->congested(); }
  void read_input(BitReader& in, Link::Sequence sequence, const Moment& moment);
  void read_message(Bytes message, Tick next_tick);

  const GameInfo* game_;
  Replicator* replicator_;
  Peer* peer_;
  RoomStats* stats_;
  Time last_heard_;
  Link link_;
  std::optional<Viewer> viewer_;
  InputTape inputs_;
  CommandQueue commands_;
  SnapshotStatus status_;
  Buffer message_;
  Tick news_until_ = 0;       ///< A changed input is due by then.
  Tick excused_until_ = 0;    ///< An idle client sends no input, and its last one holds.
  bool out_of_step_ = false;  ///< Its latest input came late, and it has yet to be told.
};

}  // namespace tandem::detail
