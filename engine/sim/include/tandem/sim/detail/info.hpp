#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <tandem/core/ids.hpp>
#include <tandem/schema/detail/layout.hpp>
#include <tandem/sim/policies.hpp>

// A game with its types erased. The rest of the engine is compiled once, against these.
namespace tandem::detail {

class Simulation;
class CommandSink;
class Outside;
struct World;

/// The engine's own tables come first: each player's held input, and their seat.
inline constexpr std::size_t input_table = 0;
inline constexpr std::size_t player_table = 1;
inline constexpr std::size_t first_game_table = 2;

inline constexpr std::size_t max_shared_tables = std::size_t{1} << SpawnId::table_bits;
inline constexpr std::size_t max_rows_per_table = std::size_t{1} << 18;

/// A row above this size in bits is bulk data: it is copied on write, and streams reliably.
inline constexpr std::size_t max_snapshot_row_bits = 2400;

struct TablePolicy {
  Predict predict = Predict::none;
  Show show = Show::past;
  Lag lag = Lag::ignored;
  Audience audience = Audience::in_range;
  Saved saved = Saved::no;
  double cell_side = 0;
  double priority = 1;
};

struct TableInfo : TablePolicy {
  TableInfo(const Layout& row_layout, const TablePolicy& policy);

  const Layout* layout;
  bool bulk = false;
  const Leaf* position = nullptr;  ///< Of x; y is the next leaf.
  std::vector<const Leaf*> timers;
  std::vector<const Leaf*> players;

  bool placed() const { return position != nullptr || cell_side > 0; }
  /// In units: the row's position, or the middle of its cell. The table is `placed`.
  Vec place(Id id, const void* row) const;
};

/// Tells C++ types apart at run time.
using TypeTag = const void*;
template <class T>
inline char type_marker = 0;
template <class T>
inline constexpr TypeTag tag_of = &type_marker<T>;

struct RuleInfo {
  static constexpr std::size_t no_table = SIZE_MAX;

  std::size_t table = no_table;  ///< Whose rows it is handed.
  TypeTag message = nullptr;     ///< What it handles; null if it runs every step.
  bool authority = false;        ///< It may change any row.
  bool shared = false;
  std::uint32_t salt = 0;  ///< Of its random draws; a shared rule has the same on both sides.
  void (*call)(Simulation&, void* row, const void* message) = nullptr;
};

struct MessageInfo {
  const Layout* layout;
  TypeTag tag;
};

/// A kind of message from the portals: `TurnedBack`, `Signpost`, or the cargo of an `Arrived`.
struct NoticeInfo {
  static constexpr std::size_t turned_back = 0;
  static constexpr std::size_t signpost = 1;
  static constexpr std::size_t first_cargo = 2;

  const Layout* layout;
  void (*announce)(Simulation&, PlayerId, const void* value);
};

/// The function that a `__PRETTY_FUNCTION__` with `Rule = ` names, without its namespaces.
std::string_view rule_in_signature(std::string_view signature);

/// What the server and its clients share.
struct GameInfo {
  Settings settings;
  std::vector<TableInfo> tables;
  std::vector<RuleInfo> rules;
  const Layout* input = nullptr;
  std::size_t input_offset = 0;  ///< Of the input within a row of `input_table`.
  std::vector<MessageInfo> commands;
  std::vector<MessageInfo> events;

  bool predicts(Predict which) const;
  bool compensates_lag() const;
  /// Of all that two ends must agree on to understand each other.
  std::uint64_t schema_hash() const;
};

/// What a bot may look at. A client builds its world only if asked.
class WorldSource {
 public:
  virtual const World& world() = 0;

 protected:
  WorldSource() = default;
  WorldSource(const WorldSource&) = default;
  WorldSource& operator=(const WorldSource&) = default;
  ~WorldSource() = default;
};

/// A bot, with its memory.
class Brain {
 public:
  Brain() = default;
  Brain(const Brain&) = delete;
  Brain& operator=(const Brain&) = delete;
  virtual ~Brain() = default;

  virtual void play(WorldSource& source, PlayerId me, CommandSink& commands, void* input) = 0;

  bool travels = false;  ///< See `Sight::travels`.
};

/// A game's own test of who may know of a row.
using Filter = bool (*)(Simulation&, const void* row, PlayerId viewer);

/// Turns a row of saves up to `version` into its next form. Tables are known by their struct's
/// name.
struct Migration {
  int version;
  const Layout* from;
  const Layout* to;  ///< Null if the row is dropped.
  void (*call)(const void* from, void* to);
};

/// What each value of one struct adds to the stock.
struct StockRule {
  const Layout* layout;
  Stock (*of)(const void* value);
};

struct ServerInfo {
  const GameInfo* game = nullptr;
  TypeTag tag = nullptr;                     ///< Of its `Server`.
  std::vector<TableInfo> tables;             ///< The game's, then the server's own.
  std::vector<RuleInfo> rules;               ///< Shared and server rules, in running order.
  std::vector<std::string_view> rule_names;  ///< By `RuleInfo::salt`.
  const Layout* options = nullptr;
  Seats seats;
  Saves saves;
  std::vector<Migration> migrations;
  Interest (*interest)(Simulation&, PlayerId viewer) = nullptr;
  std::vector<Filter> filters;  ///< Per table; null where there is none.
  bool has_bot = false;
  std::unique_ptr<Brain> (*make_brain)(std::uint64_t seed) = nullptr;
  bool (*between_matches)(Simulation&) = nullptr;
  std::vector<NoticeInfo> notices;    ///< Empty unless it has portals.
  std::vector<const Layout*> packed;  ///< The cargo that its rules may hand over.
  std::vector<StockRule> stocks;
  std::vector<std::size_t> outside_tables;
  /// Null if there is no outside, or where only its recorded writes are at hand.
  std::unique_ptr<Outside> (*make_outside)() = nullptr;

  bool has_portals() const { return !notices.empty(); }
  /// Whether any rule handles that message.
  bool handles(TypeTag message) const;
  /// Empty for null.
  std::string_view name_of(const RuleInfo* rule) const {
    return rule != nullptr ? rule_names[rule->salt] : "";
  }
  /// Whether any table is saved.
  bool persistent() const;
  /// That of the first `Cells` table that is saved with chunks; 0 if there is none.
  double chunk_side() const;
};

}  // namespace tandem::detail
