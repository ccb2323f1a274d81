#include <tandem/room/room.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <tandem/explain/detail/determinism.hpp>
#include <tandem/link/detail/handshake.hpp>
#include <tandem/sim/detail/outside.hpp>
#include <tandem/sim/detail/retimed.hpp>

#include "broadcaster.hpp"
#include "messages.hpp"
#include "reception.hpp"

namespace tandem::detail {

namespace {

World first_world(const ServerInfo& server, const RoomOptions& options) {
  World world{server.tables};
  world.tick = options.first.tick;
  world.seed = options.seed;
  world.next_id = options.first.id;
  world.secret = KeyedRandom{options.secret};
  world.options =
      options.game.size() == server.options->size ? options.game : server.options->initial;
  return world;
}

}  // namespace

/// What only a persistent world has.
struct Persistence {
  Persistence(const ServerInfo& server, const RoomOptions& options, World& world)
      : keeper(server, options.disk != nullptr ? *options.disk : own_disk, world) {}

  MemoryDisk own_disk;
  Keeper keeper;
};

/// What a room keeps in order to find out what went wrong.
struct Memory {
  Memory(const ServerInfo& original, const ServerInfo& retimed, const RoomOptions& options,
         const World& world, MissStats& stats)
      : tape(original, world,
             {.length = options.memory,
              .dense = retimed.game->predicts(Predict::owned) ||
                       retimed.game->predicts(Predict::visible),
              .snapshot_rate = retimed.game->settings.snapshot_rate,
              .sink = options.record,
              .label = {options.game_name, options.code, "the whole match"}}),
        detective(retimed, tape, stats, options.explain_all ? 4096 : 8, options.on_explained) {}

  Tape tape;
  Detective detective;
};

class Room::State {
 public:
  State(const ServerInfo& server, const RoomOptions& options, Time now)
      : retimed_(retimed(server, options.snapshot_rate)),
        server_(retimed_ ? &retimed_->server : &server),
        game_(server_->game),
        options_(options),
        world_(first_world(server, options)),
        persistence_(server.persistent() ? std::make_unique<Persistence>(*server_, options, world_)
                                         : nullptr),
        memory_(is_native && (options.memory > 0s || options.record)
                    ? std::make_unique<Memory>(server, *server_, options, world_, stats_.misses)
                    : nullptr),
        simulation_(*server_),
        outside_(server.make_outside != nullptr ? server.make_outside() : nullptr),
        replicator_(*server_),
        tokens_(options),
        seating_(server, options, tokens_, keeper()),
        customs_(is_native && server.has_portals() && options.border != nullptr
                     ? std::make_unique<Customs>(server, *options.border, seating_, keeper())
                     : nullptr),
        pacer_(game_->settings.tick_rate, now),
        reception_({game_, &options_, &world_, &pacer_, &replicator_, &stats_,
                    memory_ ? &memory_->detective : nullptr},
                   server.game->schema_hash(), seating_, tokens_, keeper(), customs_.get()),
        broadcaster_(*server_, reception_.context(), reception_) {}

  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (is_native && memory_) memory_->tape.finish(stepping_ ? nullptr : &world_);
  }

  bool investigate(bool may_begin) { return memory_ && memory_->detective.work(may_begin); }
  Tick remembers_from() const { return memory_ ? memory_->tape.first_tick() : world_.tick; }
  std::unique_ptr<Clip> clip() const {
    if (!memory_) return nullptr;
    if (memory_->tape.last_tick() < world_.tick) memory_->tape.after_step(world_);
    return std::make_unique<Clip>(memory_->tape.clip(world_));
  }

  std::vector<PlayerStats> players() const {
    std::vector<PlayerStats> players;
    for (const Member& member : reception_.members()) {
      if (member.player()) players.push_back(member.stats());
    }
    return players;
  }

  std::vector<Traffic> measure_traffic() {
    const TrafficMeter& meter = replicator_.measure(world_.tick);
    std::vector<Traffic> all;
    for (std::size_t t = 0; t < game_->tables.size(); ++t) {
      const Layout& layout = *game_->tables[t].layout;
      const std::string_view name = t == input_table ? "Input" : layout.name;
      if (game_->tables[t].bulk) {
        all.push_back({name, "", replicator_.bulk_bytes(t)});
        continue;
      }
      all.push_back({name, "", meter.table(t).whole_rows / 8});
      auto leaf = meter.table(t).leaves.begin();
      for (const Node& field : layout.root.children) {
        all.push_back({name, field.name, std::reduce(leaf, leaf + field.leaf_count) / 8});
        leaf += field.leaf_count;
      }
    }
    for (std::size_t type = 0; type < game_->events.size(); ++type) {
      all.push_back({game_->events[type].layout->name, "", broadcaster_.event_bytes()[type]});
    }
    return all;
  }

  ConnectionId connect(Peer& peer, Admit admit, Time now) {
    return reception_.connect(peer, admit, now);
  }

  void expect(ConnectionId id) const {
    if (const Member* member = reception_.find(id)) member->prefetch();
  }

  /// Does something with a connection's member, and forgets it if that ended it.
  template <class Action>
  void with(ConnectionId id, Action&& action) {
    Member* member = reception_.find(id);
    if (member == nullptr) return;
    // A hello can end other members too.
    const bool greeting = !member->player();
    action(*member);
    if (greeting || !member->open()) reception_.sweep();
    asleep_ = asleep_ && at_rest();
  }

  void receive(ConnectionId id, Member& member, Bytes datagram, Time now) {
    stats_.bytes_received += datagram.size();
    doze_until(now);
    if (datagram.size() > max_datagram_bytes) {
      return member.close(Ending::bad_packet, "A packet was longer than 1,200 bytes.");
    }
    BitReader in{datagram};
    switch (read_kind(in)) {
      case PacketKind::data: return member.receive(id, in, now);
      case PacketKind::hello: return reception_.greet(id, in, now);
      case PacketKind::goodbye: Goodbye::read(in); break;
      case PacketKind::welcome: in.fail(); break;
    }
    if (!in.ok()) return member.close(Ending::bad_packet, malformed_text);
    member.close(Ending::left, "You left.");
  }

  void disconnect(ConnectionId id, Member& member, Time now) {
    doze_until(now);
    member.take_path(id, now);
  }

  void dismiss(PlayerId player, std::string_view reason) {
    if (Member* member = reception_.holder_of(player)) member->close(Ending::dismissed, reason);
    sweep();
  }

  void review_players() {
    for (Member& member : reception_.members()) {
      if (member.player()) member.review();
    }
    sweep();
  }

  void close_all(Ending ending, std::string_view reason) {
    for (Member& member : reception_.members()) member.close(ending, reason);
    reception_.sweep();
    // One more tick packs what a match's visitors have.
    if (has_customs() && customs_->has_leavers() && !persistence_ && !stepping_) run_tick();
    asleep_ = asleep_ && at_rest();
  }

  void attend(Time now) {
    if (!has_customs()) return;
    doze_until(now);
    customs_->read_news(reception_, now);
    reception_.sweep();
    reception_.let_callers_in(now);
    sweep();
  }

  bool await(const std::string& identity, Time now) {
    return has_customs() && customs_->await(identity, world_.tick, now);
  }

  bool between_matches() {
    if (server_->between_matches == nullptr || !world_.started) return false;
    simulation_.inspect(world_);
    return server_->between_matches(simulation_);
  }

  void inspect(const std::function<void(Simulation&)>& look) {
    simulation_.inspect(world_);
    look(simulation_);
  }

  void arrange(std::function<void(Simulation&)> change, Time now) {
    doze_until(now);
    asleep_ = false;
    arrangement_ = std::move(change);
  }

  void update(Time now, Crew* crew) {
    if (now < next_update()) return;
    doze_until(now);
    reception_.let_callers_in(now);
    if (has_customs()) {
      reception_.sweep();
      customs_->embark(reception_, now);
    }
    pacer_.tick(now);
    run_tick();
    broadcaster_.send_events(simulation_);
    if (seating_.humans() > 0) replicator_.note_destroyed(simulation_, world_.tick);
    if (world_.tick % game_->settings.ticks_per_snapshot() == 0)
      broadcaster_.send_snapshots(simulation_, world_, changed_, crew, now);
    reception_.sweep();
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

  std::size_t occupancy() const {
    return reception_.members().size() + (has_customs() ? customs_->awaited() : 0);
  }

  RoomStats stats() const {
    RoomStats stats = stats_;
    stats.seats = seating_.seats();
    stats.humans = seating_.humans();
    stats.bots = seating_.bots();
    stats.pace = pacer_.pace() / double{full_pace};
    stats.overflows += simulation_.overflows();
    for (const Member& member : reception_.members()) {
      stats.away += member.away() ? 1 : 0;
      stats.backlog_rows += member.backlog_rows();
    }
    return stats;
  }

 private:
  Keeper* keeper() const { return persistence_ ? &persistence_->keeper : nullptr; }

  void sweep() {
    reception_.sweep();
    asleep_ = asleep_ && at_rest();
  }

  bool has_customs() const { return is_native && customs_; }

  /// No tick can change anything, and every client knows.
  bool at_rest() const {
    return world_.speed.stopped() && !persistence_ && seating_.at_rest() &&
           (has_customs() ? customs_->at_rest() : turned_back_.empty()) &&
           std::ranges::all_of(reception_.members(), [this](const Member& member) {
             return member.at_rest(world_.tick) && (member.away() || member.up_to_date(changed_));
           });
  }

  Tick ticks_before_heartbeat() const {
    const Tick interval = broadcaster_.heartbeat_ticks();
    return interval - 1 - (world_.tick % interval);
  }

  /// Makes up for the empty ticks that a sleeping room has not run.
  void doze_until(Time now) {
    if (!asleep_) return;
    arrivals_.clear();
    for (; pacer_.next_due() <= now && ticks_before_heartbeat() > 0; ++stats_.ticks) {
      pacer_.tick(pacer_.next_due());
      step();
    }
  }

  void step() {
    stepping_ = true;
    if (is_native && memory_) memory_->tape.before_step(world_, arrivals_);
    if (!is_native || !options_.on_nondeterminism) {
      simulation_.step(world_, arrivals_);
    } else if (const auto found = step_twice(*server_, simulation_, world_, arrivals_)) {
      options_.on_nondeterminism(*found);
    }
    if (is_native && memory_) memory_->tape.after_step(world_);
    stepping_ = false;
  }

  void run_tick() {
    arrivals_.clear();
    seating_.feed(world_, arrivals_);
    for (Member& member : reception_.members()) {
      if (member.player()) member.feed(world_, arrivals_);
    }
    if (has_customs()) customs_->feed(arrivals_);
    for (const TurnedBack& turned : turned_back_) {
      arrivals_.notices.push_back({turned.player, NoticeInfo::turned_back, &turned});
    }
    if (persistence_) persistence_->keeper.feed(simulation_, world_, arrivals_);
    if (outside_ && world_.started && !world_.speed.stopped()) open_door();
    if (arrangement_) arrivals_.arrangement = &arrangement_;
    const bool stirs = !world_.started || !world_.speed.stopped() || !arrivals_.empty();
    if (is_native && options_.on_arrivals) options_.on_arrivals(arrivals_);
    step();
    arrangement_ = nullptr;
    check_rows();
    if (stirs) changed_ = world_.tick;
    count_journeys();
    has_customs() ? customs_->finish_tick(simulation_, reception_) : turn_all_back();
    if (persistence_) persistence_->keeper.finish_tick(world_, arrivals_);
    seating_.finish_tick();
    for (Member& member : reception_.members()) member.finish_tick();
    ++stats_.ticks;
  }

  void open_door() {
    writes_.clear();
    simulation_.inspect(world_);
    outside_->tick(simulation_, writes_);
    arrivals_.writes = writes_.list();
  }

  /// Before anything of this tick is saved.
  void check_rows() const {
#ifndef __wasm__
    for (const TableData& table : world_.tables) {
      if (std::cmp_less_equal(table.size(), options_.limits.rows)) continue;
      throw std::length_error("the table " + std::string{table.layout().name} + " has over " +
                              std::to_string(options_.limits.rows) + " rows");
    }
#endif
  }

  void count_journeys() {
    for (const Joined& joined : arrivals_.joined) stats_.arrivals += joined.from.empty() ? 0 : 1;
    for (const Left& left : arrivals_.left) stats_.departures += left.to.empty() ? 0 : 1;
    for (const Arrivals::Notice& notice : arrivals_.notices) {
      stats_.turned_back += notice.type == NoticeInfo::turned_back ? 1 : 0;
    }
  }

  /// There is no border.
  void turn_all_back() {
    turned_back_.clear();
    for (const auto& [player, to] : simulation_.journeys()) {
      if (server_->has_portals()) turned_back_.push_back({player, to, Barrier::unknown});
#ifndef __wasm__
      if (turned_back_.empty())
        throw std::logic_error("travel needs a rule that handles TurnedBack");
#endif
    }
  }

  std::unique_ptr<const Retimed> retimed_;
  const ServerInfo* server_;
  const GameInfo* game_;
  RoomOptions options_;
  World world_;
  std::unique_ptr<Persistence> persistence_;
  RoomStats stats_;
  std::unique_ptr<Memory> memory_;
  Simulation simulation_;
  std::unique_ptr<Outside> outside_;
  Writes writes_;
  std::function<void(Simulation&)> arrangement_;
  Replicator replicator_;
  Tokens tokens_;
  Seating seating_;
  std::unique_ptr<Customs> customs_;
  std::vector<TurnedBack> turned_back_;
  Pacer pacer_;
  Reception reception_;
  Broadcaster broadcaster_;
  Arrivals arrivals_;
  Tick changed_ = 0;  ///< The latest tick in which the world may have changed.
  bool asleep_ = false;
  bool stepping_ = false;  ///< Stays set if a rule throws.
};

Room::Room(const ServerInfo& server, const RoomOptions& options, Time now)
    : state_(std::make_unique<State>(server, options, now)) {}

Room::~Room() = default;

ConnectionId Room::connect(Peer& peer, Time now, Admit admit) {
  return state_->connect(peer, admit, now);
}

void Room::receive(ConnectionId connection, Bytes datagram, Time now) {
  state_->with(connection, [&](Member& from) { state_->receive(connection, from, datagram, now); });
}

void Room::expect(ConnectionId connection) const { state_->expect(connection); }

void Room::disconnect(ConnectionId connection, Time now) {
  state_->with(connection, [&](Member& lost) { state_->disconnect(connection, lost, now); });
}

void Room::dismiss(ConnectionId connection, std::string_view reason) {
  state_->with(connection, [reason](Member& sent) { sent.close(Ending::dismissed, reason); });
}

void Room::dismiss(PlayerId player, std::string_view reason) { state_->dismiss(player, reason); }
void Room::review_players() { state_->review_players(); }
void Room::dismiss_all(std::string_view reason) { state_->close_all(Ending::dismissed, reason); }
void Room::adjourn(std::string_view reason) { state_->close_all(Ending::adjourned, reason); }
void Room::update(Time now, Crew* crew) { state_->update(now, crew); }
Time Room::next_update() const { return state_->next_update(); }
void Room::set_bytes_per_second(int budget) { state_->set_bytes_per_second(budget); }
bool Room::investigate(bool may_begin) { return state_->investigate(may_begin); }
std::unique_ptr<Clip> Room::clip() const { return state_->clip(); }
Tick Room::remembers_from() const { return state_->remembers_from(); }
std::vector<PlayerStats> Room::players() const { return state_->players(); }
std::vector<Traffic> Room::measure_traffic() { return state_->measure_traffic(); }
void Room::attend(Time now) { state_->attend(now); }
bool Room::await(const std::string& identity, Time now) { return state_->await(identity, now); }
bool Room::between_matches() { return state_->between_matches(); }
void Room::inspect(const std::function<void(Simulation&)>& look) const { state_->inspect(look); }
void Room::arrange(std::function<void(Simulation&)> change, Time now) {
  state_->arrange(std::move(change), now);
}
bool Room::flush() { return state_->flush(); }
const Settings& Room::settings() const { return state_->settings(); }
std::size_t Room::occupancy() const { return state_->occupancy(); }
RoomStats Room::stats() const { return state_->stats(); }
StoreStats Room::store_stats() const { return state_->store_stats(); }
const World& Room::world() const { return state_->world(); }

}  // namespace tandem::detail
