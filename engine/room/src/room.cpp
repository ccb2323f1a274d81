#include <tandem/room/room.hpp>

#include <algorithm>
#include <map>

#include <tandem/link/detail/handshake.hpp>

#include "connection.hpp"
#include "doorway.hpp"
#include "messages.hpp"
#include "retimed.hpp"
#include "seating.hpp"

namespace tandem {

using namespace detail;

namespace {

constexpr Duration handshake_timeout = 10s;

World first_world(const ServerInfo& server, const RoomOptions& options) {
  World world{server.tables};
  world.tick = options.first.tick;
  world.seed = options.seed;
  world.next_id = options.first.id;
  world.secret = SecretRandom{options.secret};
  world.options =
      options.game.size() == server.options->size ? options.game : server.options->initial;
  return world;
}

/// What only a persistent world has.
struct Persistence {
  Persistence(const ServerInfo& server, const RoomOptions& options, World& world)
      : keeper(server, options.disk != nullptr ? *options.disk : own_disk, world),
        doorway(options) {}

  MemoryDisk own_disk;
  Keeper keeper;
  Doorway doorway;
};

}  // namespace

class Room::State {
 public:
  State(const ServerInfo& server, const RoomOptions& options, Time now)
      : retimed_(retimed(server, options.snapshot_rate)),
        server_(retimed_ ? &retimed_->server : &server),
        game_(server_->game),
        options_(options),
        schema_(server.game->schema_hash()),
        world_(first_world(server, options)),
        persistence_(server.persistent() ? std::make_unique<Persistence>(*server_, options, world_)
                                         : nullptr),
        simulation_(*server_),
        replicator_(*server_),
        seating_(server, options, persistence_ ? &persistence_->keeper : nullptr),
        pacer_(game_->settings.tick_rate, now) {}

  ConnectionId connect(Peer& peer, Time now) {
    connections_.try_emplace(++last_connection_, *game_, replicator_, peer, stats_,
                             options_.first.sequence, now);
    return last_connection_;
  }

  /// Does something with a connection, and forgets it if that ended it.
  template <class Action>
  void with(ConnectionId id, Action&& action) {
    const auto found = connections_.find(id);
    if (found == connections_.end()) return;
    action(found->second);
    if (!found->second.open()) forget(found);
    asleep_ = asleep_ && at_rest();
  }

  void receive(ConnectionId id, Connection& connection, Bytes datagram, Time now) {
    stats_.bytes_received += datagram.size();
    doze_until(now);
    if (datagram.size() > max_datagram_bytes) {
      return connection.close(Ending::bad_packet, "A packet was longer than 1,200 bytes.");
    }
    BitReader in{datagram};
    switch (read_kind(in)) {
      case PacketKind::data: return connection.receive(in, {now, &world_, &pacer_});
      case PacketKind::hello: return greet(id, connection, in, now);
      case PacketKind::goodbye: Goodbye::read(in); break;
      case PacketKind::welcome: in.fail(); break;
    }
    if (!in.ok()) return connection.close(Ending::bad_packet, malformed_text);
    connection.close(Ending::left, "You left.");
  }

  void dismiss_all(std::string_view reason) {
    for (auto& [id, connection] : connections_) connection.close(Ending::dismissed, reason);
    sweep();
    asleep_ = asleep_ && at_rest();
  }

  void update(Time now) {
    if (now < next_update()) return;
    doze_until(now);
    if (persistence_) let_callers_in(now);
    pacer_.tick(now);
    run_tick();
    send_events();
    if (seating_.humans() > 0) replicator_.note_destroyed(simulation_, world_.tick);
    if (world_.tick % game_->settings.ticks_per_snapshot() == 0) send_snapshots(now);
    sweep();
    asleep_ = at_rest();
  }

  Time next_update() const { return pacer_.due_in(asleep_ ? ticks_before_heartbeat() : 0); }
  void set_bytes_per_second(int budget) { options_.bytes_per_second = budget; }
  const World& world() const { return world_; }
  const Settings& settings() const { return game_->settings; }
  bool flush() { return !persistence_ || !world_.started || persistence_->keeper.flush(world_); }
  StoreStats store_stats() const {
    return persistence_ ? persistence_->keeper.stats() : StoreStats{};
  }

  RoomStats stats() const {
    RoomStats stats = stats_;
    stats.seats = seating_.seats();
    stats.humans = seating_.humans();
    stats.bots = seating_.bots();
    stats.connections = static_cast<int>(connections_.size());
    stats.pace = pacer_.pace() / double{full_pace};
    stats.overflows += simulation_.overflows();
    for (const auto& [id, connection] : connections_)
      stats.backlog_rows += connection.backlog_rows();
    return stats;
  }

 private:
  using Connections = std::map<ConnectionId, Connection>;

  /// No tick can change anything, and every client knows.
  bool at_rest() const {
    return world_.speed.stopped() && !persistence_ && seating_.at_rest() &&
           std::ranges::all_of(connections_, [this](const auto& entry) {
             return entry.second.at_rest(world_.tick) && entry.second.up_to_date(changed_);
           });
  }

  /// Idle clients get a snapshot just often enough to keep their baselines alive.
  Tick heartbeat_ticks() const {
    return Tick{game_->settings.snapshot_rate * 4 / 3} * game_->settings.ticks_per_snapshot();
  }
  Tick ticks_before_heartbeat() const {
    return heartbeat_ticks() - 1 - (world_.tick % heartbeat_ticks());
  }

  /// Makes up for the empty ticks that a sleeping room has not run.
  void doze_until(Time now) {
    if (!asleep_) return;
    arrivals_.clear();
    for (; pacer_.next_due() <= now && ticks_before_heartbeat() > 0; ++stats_.ticks) {
      pacer_.tick(pacer_.next_due());
      simulation_.step(world_, arrivals_);
    }
  }

  Connections::iterator forget(Connections::iterator ended) {
    if (const PlayerId player = ended->second.player()) seating_.release(player);
    return connections_.erase(ended);
  }

  void sweep() {
    for (auto each = connections_.begin(); each != connections_.end();) {
      each = each->second.open() ? std::next(each) : forget(each);
    }
  }

  void greet(ConnectionId id, Connection& connection, BitReader& in, Time now) {
    const Hello hello = Hello::read(in);
    if (!in.ok()) return connection.close(Ending::bad_packet, malformed_text);
    if (hello.version != protocol_version || hello.schema != schema_) {
      return connection.close(Ending::wrong_version,
                              "The server runs another version of the game.");
    }
    if (connection.player()) return welcome(connection, hello.stamp, now);
    if (!persistence_) return seat(connection, find_seat(hello), hello.stamp, now);
    const Identity& identity = persistence_->doorway.knock(id, hello, now);
    if (!identity.refusal.empty()) return connection.close(Ending::refused, identity.refusal);
    persistence_->keeper.fetch(identity.key, world_.tick);
  }

  void let_callers_in(Time now) {
    Keeper& keeper = persistence_->keeper;
    std::erase_if(persistence_->doorway.callers(), [&](const auto& entry) {
      const auto& [identity, hello, heard] = entry.second;
      const auto caller = connections_.find(entry.first);
      if (caller == connections_.end() || !caller->second.open()) return true;
      PlayerId player = keeper.player_of(identity.key);
      if (!evict(player)) {
        const Keeper::Fetch fetch = keeper.fetch(identity.key, world_.tick);
        if (fetch == Keeper::Fetch::waiting) return false;
        if (fetch == Keeper::Fetch::failed) {
          caller->second.close(Ending::refused,
                               "Your saved game cannot be read just now. It has not been touched.");
          return true;
        }
        player = seating_.admit(identity, hello.name, world_);
      }
      // The wait is no part of the round trip that the client works out from its stamp.
      const auto waited = static_cast<std::uint32_t>((now - heard).count());
      seat(caller->second, player, hello.stamp + waited, now);
      return true;
    });
  }

  void seat(Connection& connection, PlayerId player, std::uint32_t stamp, Time now) {
    if (!player) return connection.close(Ending::full, "The room is full.");
    connection.seat(player);
    welcome(connection, stamp, now);
  }

  void welcome(Connection& connection, std::uint32_t stamp, Time now) {
    const std::int64_t fraction = (now - pacer_.due_in(-1)) * 256 / pacer_.tick_length();
    message_.clear();
    Welcome{.player = connection.player(),
            .tick = world_.tick,
            .tick_fraction = static_cast<std::uint8_t>(std::clamp<std::int64_t>(fraction, 0, 255)),
            .snapshot_rate = game_->settings.snapshot_rate,
            .seed = world_.seed,
            .stamp = stamp,
            .token = seating_.token_of(connection.player()),
            .room_code = options_.code}
        .write(message_);
    connection.send(message_.data());
  }

  Connections::iterator holder_of(PlayerId player) {
    if (!player) return connections_.end();
    return std::ranges::find_if(
        connections_, [player](const auto& entry) { return entry.second.player() == player; });
  }

  /// Ends the connection that has this seat, if one does. The player stays.
  bool evict(PlayerId player) {
    const auto holder = holder_of(player);
    if (holder == connections_.end()) return false;
    holder->second.unseat();
    holder->second.close(Ending::dismissed, "You joined again from somewhere else.");
    connections_.erase(holder);
    return true;
  }

  PlayerId find_seat(const Hello& hello) {
    const PlayerId known = hello.resume ? seating_.owner_of(hello.resume->token) : PlayerId{};
    if (holder_of(known) == connections_.end()) return seating_.admit(hello.name, world_, known);
    return hello.resume->take_over && evict(known) ? known : seating_.admit(hello.name, world_);
  }

  void run_tick() {
    arrivals_.clear();
    seating_.feed(world_, arrivals_);
    for (auto& [id, connection] : connections_) {
      if (connection.player()) connection.feed(world_, arrivals_);
    }
    if (persistence_) persistence_->keeper.feed(simulation_, world_, arrivals_);
    const bool stirs = !world_.started || !world_.speed.stopped() || !arrivals_.empty();
    simulation_.step(world_, arrivals_);
    if (stirs) changed_ = world_.tick;
    if (persistence_) persistence_->keeper.finish_tick(world_, arrivals_);
    seating_.finish_tick();
    for (auto& [id, connection] : connections_) connection.finish_tick();
    ++stats_.ticks;
  }

  void send_events() {
    for (const Simulation::Event& event : simulation_.events()) {
      message_.clear();
      write_event_heading(event.type, message_);
      if (!write_fields(game_->events[event.type], simulation_.value_of(event), message_)) {
        ++stats_.overflows;
        continue;
      }
      for (auto& [id, connection] : connections_) {
        const PlayerId player = connection.player();
        if (player && (!event.to || event.to == player)) connection.send_event(message_.data());
      }
    }
  }

  void send_snapshots(Time now) {
    const bool heartbeat = world_.tick % heartbeat_ticks() == 0;
    const auto wants_one = [&](const Connections::value_type& entry) {
      return entry.second.player() && (heartbeat || !entry.second.up_to_date(changed_));
    };
    if (std::ranges::any_of(connections_, wants_one)) {
      const bool checked = now >= next_checksum_;
      if (checked) next_checksum_ = now + options_.checksum_interval;
      replicator_.capture(world_, checked);
    }
    const auto budget = static_cast<std::size_t>(std::max(options_.bytes_per_second, 0) /
                                                 game_->settings.snapshot_rate);
    for (auto& entry : connections_) {
      Connection& connection = entry.second;
      const Duration patience = connection.player() ? options_.timeout : handshake_timeout;
      if (now - connection.last_heard() > patience) {
        connection.close(Ending::timed_out, "The server heard nothing from you for too long.");
      }
      if (connection.open() && wants_one(entry))
        connection.send_snapshot(simulation_, world_, pacer_.pace(), budget, now);
    }
  }

  std::unique_ptr<const Retimed> retimed_;
  const ServerInfo* server_;
  const GameInfo* game_;
  RoomOptions options_;
  std::uint64_t schema_;
  World world_;
  std::unique_ptr<Persistence> persistence_;
  Simulation simulation_;
  Replicator replicator_;
  Seating seating_;
  Pacer pacer_;
  RoomStats stats_;
  Connections connections_;
  ConnectionId last_connection_ = 0;
  Arrivals arrivals_;
  BitWriter message_;
  Time next_checksum_ = Time::min();
  Tick changed_ = 0;  ///< The latest tick in which the world may have changed.
  bool asleep_ = false;
};

Room::Room(const ServerInfo& server, const RoomOptions& options, Time now)
    : state_(std::make_unique<State>(server, options, now)) {}

Room::~Room() = default;

ConnectionId Room::connect(Peer& peer, Time now) { return state_->connect(peer, now); }

void Room::receive(ConnectionId connection, Bytes datagram, Time now) {
  state_->with(connection,
               [&](Connection& from) { state_->receive(connection, from, datagram, now); });
}

void Room::disconnect(ConnectionId connection) {
  state_->with(connection, [](Connection& lost) { lost.forget_peer(); });
}

void Room::dismiss(ConnectionId connection, std::string_view reason) {
  state_->with(connection, [reason](Connection& sent) { sent.close(Ending::dismissed, reason); });
}

void Room::dismiss_all(std::string_view reason) { state_->dismiss_all(reason); }
void Room::update(Time now) { state_->update(now); }
Time Room::next_update() const { return state_->next_update(); }
void Room::set_bytes_per_second(int budget) { state_->set_bytes_per_second(budget); }
bool Room::flush() { return state_->flush(); }
const Settings& Room::settings() const { return state_->settings(); }
RoomStats Room::stats() const { return state_->stats(); }
StoreStats Room::store_stats() const { return state_->store_stats(); }
const World& Room::world() const { return state_->world(); }

}  // namespace tandem
