#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include <tandem/sim/detail/derived.hpp>
#include <tandem/sim/detail/saved_row.hpp>
#include <tandem/sim/detail/world.hpp>
#include <tandem/sim/portals.hpp>

namespace tandem {

/// A message to the world, before anything else happens in a new room. A persistent world has its
/// saved rows back by then.
struct Started {};

/// Messages to the world when a human or a bot takes a seat, and gives it up. One who returns with
/// their resume token has their old number, which stays theirs while any row names it.
struct Joined {
  PlayerId player;
  Name name;
  bool bot = false;
  Destination from;  ///< Empty unless they came through a portal.
};
struct Left {
  PlayerId player;
  Destination to;  ///< Empty unless they are `Departing`.
};

/// Messages to the world when a human's connection drops or falls silent, and when it is back.
/// Meanwhile their seat is held and their input is neutral. If the hold runs out, `Left` follows.
struct Dropped {
  PlayerId player;
};
struct Returned {
  PlayerId player;
};

/// On the server, routed like a command: the sender's input differs from their last. It comes at
/// any game speed, so a cursor can move while the game stands still.
struct InputChanged {};

namespace detail {

/// Plain values of any types, side by side and aligned.
class Arena {
 public:
  std::size_t add(const void* value, std::size_t size) {
    const std::size_t at = words_.size();
    words_.resize(at + (size / sizeof(Word)) + 1);
    std::memcpy(&words_[at], value, size);
    return at;
  }
  const void* get(std::size_t at) const { return &words_[at]; }
  void clear() { words_.clear(); }
  void reserve(std::size_t bytes) { words_.reserve(bytes / sizeof(Word)); }

 private:
  struct alignas(8) Word {
    std::array<std::byte, 8> bytes;
  };
  std::vector<Word> words_;
};

/// All that enters a world in one tick, besides the input that it holds.
struct Arrivals {
  struct Command {
    PlayerId sender;
    std::size_t type;
    const void* value;
  };

  /// Leaves that table, and those that are not saved. It is not destroyed.
  struct Withdrawn {
    Id id;
    std::size_t table;
    auto operator<=>(const Withdrawn&) const = default;
  };
  struct Restored {
    std::span<const SavedRow> rows;
    PlayerId owner;
  };
  struct Chunk {
    Cell cell;
    bool is_new;
  };

  struct Presence {
    PlayerId player;
    bool away;
  };

  /// A message from the portals.
  struct Notice {
    PlayerId player;
    std::size_t type;  ///< In `ServerInfo::notices`.
    const void* value;
  };

  /// New values for a row, from beyond the door.
  struct Write {
    std::size_t table;
    std::size_t index;  ///< As the last tick left the table.
    const void* value = nullptr;
  };

  std::span<const Write> writes;
  /// Of a test that arranges its world. No recording has it.
  const std::function<void(Simulation&)>* arrangement = nullptr;
  std::vector<Withdrawn> withdrawn;
  std::vector<Restored> restored;
  std::vector<Chunk> chunks;
  std::vector<Left> left;
  std::vector<Joined> joined;
  std::vector<Notice> notices;
  std::vector<Presence> presence;
  std::vector<PlayerId> changed_inputs;
  std::vector<Command> commands;

  bool empty() const {
    return withdrawn.empty() && restored.empty() && chunks.empty() && left.empty() &&
           joined.empty() && notices.empty() && presence.empty() && changed_inputs.empty() &&
           commands.empty() && writes.empty() && arrangement == nullptr;
  }
  void clear() {
    writes = {};
    arrangement = nullptr;
    withdrawn.clear();
    restored.clear();
    chunks.clear();
    left.clear();
    joined.clear();
    notices.clear();
    presence.clear();
    changed_inputs.clear();
    commands.clear();
  }
};

/// Watches a simulation's tick. `Simulation::call` says who is acting.
class StepObserver {
 public:
  /// A rule has returned. `row` is null for the world's rules; a shared rule's is not yet in its
  /// table.
  virtual void invoked(const Simulation& /*simulation*/, const void* /*row*/) {}
  /// All that the last rule did is in the world. Timers and loads have no rule.
  virtual void settled(const Simulation& /*simulation*/) {}

 protected:
  StepObserver() = default;
  StepObserver(const StepObserver&) = default;
  StepObserver& operator=(const StepObserver&) = default;
  ~StepObserver() = default;
};

/// Runs rules on a world. It keeps no state from one tick to the next, only buffers.
class Simulation {
 public:
  /// Beyond these, per tick, a message is dropped and counted.
  static constexpr std::size_t max_messages = std::size_t{1} << 20;
  static constexpr int max_message_hops = 16;

  struct Event {
    PlayerId to;  ///< Nobody: everyone.
    std::size_t type;
    std::size_t value;
  };

  /// A call of `travel`.
  struct Journey {
    PlayerId player;
    Destination to;
  };
  /// What a handler of `Departing` returned.
  struct Packed {
    PlayerId player;
    const Layout* layout;
    std::size_t value;
  };

  /// The rule that is running, and for whom.
  struct Call {
    const RuleInfo* rule = nullptr;
    Id id;
    PlayerId owner;
    PlayerId sender;
    Id source;
    Random random;
    bool seeded = false;
  };

  /// On the server.
  explicit Simulation(const ServerInfo& server);
  /// On the client of `player`, which runs shared rules on the rows that it predicts.
  Simulation(const GameInfo& game, PlayerId player);

  /// Runs the next tick.
  void step(World& world, const Arrivals& arrivals, StepObserver* observer = nullptr);

  /// In place of a table in `tables_read`: no shared rule can read that one.
  static constexpr std::size_t history_read = player_table;
  /// A bit for each table that the last tick's shared rules looked at, besides their own rows.
  std::uint32_t tables_read() const { return tables_read_; }
  /// The tick is still taking in joins, leaves and loads.
  bool admitting() const { return admitting_; }
  std::size_t messages_posted() const { return message_count_; }

  /// What the last tick destroyed, per table, with the rows' final values.
  const std::vector<TableData>& destroyed() const { return destroyed_; }
  /// What the last tick told the players.
  std::span<const Event> events() const { return events_; }
  const void* value_of(const Event& event) const { return event_values_.get(event.value); }
  /// What the last tick asked of the portals, and handed them.
  std::span<const Journey> journeys() const { return journeys_; }
  std::span<const Packed> packed() const { return packed_; }
  const void* value_of(const Packed& cargo) const { return event_values_.get(cargo.value); }
  std::uint64_t overflows() const { return overflows_; }

  /// Lets a game's interest rules look at `world` between ticks.
  void inspect(World& world, const RowHead& row = {});

  // For the typed faces that rules see.
  World& world() const { return *world_; }
  const Call& call() const { return call_; }
  double dt() const { return dt_; }
  Random& random();
  void note_read(std::size_t table) { tables_read_ |= 1U << table; }
  DerivedValues& derived() { return derived_; }
  Rewound seen(std::size_t table, PlayerId viewer) const;
  Id spawn(std::size_t table, PlayerId owner, const void* row);
  void put(std::size_t table, Id id, PlayerId owner, const void* row);
  void destroy(Id id);
  void teleport(Id id);
  void set_owner(Id id, PlayerId owner);
  void set_audience(std::size_t table, Id id, Audience audience);
  /// To a row, or with no target to the world.
  void send(Id target, TypeTag tag, const void* message, std::size_t size);
  void broadcast(TypeTag tag, const void* message, std::size_t size);
  void tell(PlayerId to, std::size_t type, const void* event);
  void travel(PlayerId player, const Destination& to);
  void pack(const Layout& layout, const void* cargo);
  /// Hands the world a message about that player, and all that follows from it.
  void announce(PlayerId player, TypeTag tag, const void* message, std::size_t size);

 private:
  enum class Route : std::uint8_t { row, senders_rows, all_rows };

  struct Message {
    Route route;
    Id target;
    Id source;
    PlayerId sender;
    TypeTag tag;
    std::size_t value;
  };

  struct Change {
    enum class Kind : std::uint8_t { put, destroy, teleport, owner, audience };
    Kind kind;
    RowHead head;
    std::size_t table = 0;
    std::size_t value = 0;
  };

  struct Ordinal {
    PlayerId owner;
    std::size_t table;
    std::uint32_t next;
  };

  Simulation(const GameInfo& game, std::span<const TableInfo> tables,
             std::span<const RuleInfo> rules, PlayerId client);

  void run_shared_tick(const Arrivals& arrivals);
  void run_server_tick(const Arrivals& arrivals);
  void withdraw(std::span<const Arrivals::Withdrawn> rows);
  void restore(const Arrivals::Restored& restored);
  void admit(const Arrivals& arrivals);
  void arrange(const std::function<void(Simulation&)>& arrangement);
  void admit_commands(const Arrivals& arrivals);
  void run_game_time();
  void run_timers(std::int32_t elapsed);
  void run_pass(const RuleInfo& rule);
  void invoke(const RuleInfo& rule, const RowHead& head, void* row, const void* message);

  void post(Message message, const void* value, std::size_t size);
  void settle();
  void deliver(const Message& message, const void* value);
  bool deliver_to_rows(const RuleInfo& rule, const Message& message, const void* value);
  void handle(const RuleInfo& rule, std::size_t index, const void* value);

  void notify() const {
    if (observer_ != nullptr) observer_->settled(*this);
  }
  void apply_changes();
  void apply(const Change& change);
  void remove_doomed();
  Id predictable_id(std::size_t table, PlayerId owner);

  const GameInfo* game_;
  std::span<const RuleInfo> rules_;
  std::span<const NoticeInfo> notices_;
  PlayerId client_;
  bool follows_input_;  ///< Some rule handles InputChanged.
  /// A pointer, not a branch, so that a client does not link what only the server runs.
  void (Simulation::*run_tick_)(const Arrivals&) = &Simulation::run_shared_tick;

  World* world_ = nullptr;
  StepObserver* observer_ = nullptr;
  std::uint32_t tables_read_ = 0;
  bool admitting_ = false;
  Call call_;
  DerivedValues derived_;
  double dt_ = 0;
  std::uint64_t moment_ = 0;  ///< Tells apart the commands and steps of one tick, for randomness.
  std::size_t message_count_ = 0;
  std::uint64_t overflows_ = 0;

  std::vector<Message> messages_, delivering_;
  Arena message_values_, delivering_values_;
  std::vector<Change> changes_;
  Arena change_values_;
  std::vector<Event> events_;
  Arena event_values_;
  std::vector<Journey> journeys_;
  std::vector<Packed> packed_;
  std::vector<Ordinal> ordinals_;
  std::vector<std::byte> staged_;
  std::vector<Id> doomed_;
  std::vector<std::size_t> doomed_indexes_;
  std::vector<TableData> destroyed_;
  bool any_destroyed_ = false;
  bool has_run_ = false;  ///< A room that only ever waits keeps less memory.
};

}  // namespace detail
}  // namespace tandem
