#pragma once

#include <cstddef>
#include <type_traits>

#include <tandem/sim/detail/outbox.hpp>
#include <tandem/sim/detail/rule_traits.hpp>
#include <tandem/sim/step.hpp>

namespace tandem {

/// Functions, in the order in which they run. A shared rule is one of:
///
///     void rule(Row&, Step&)           for each row, every step
///     void rule(Row&, Message, Step&)  a message to that row, or a command from its owner
///     void rule(Step&, Message)        a message or command that no row handles
template <auto... Each>
struct Rules {};

/// In the shared Rules: the server has a `Row` handler for `Message`, so it does not fall through.
template <class Row, class Message>
inline constexpr detail::Handles<Row, Message> handles{};

/// What a player sends the server exactly once and in order, however late.
template <class... Each>
struct Commands {};

/// What the server tells a player exactly once and in order.
template <class... Each>
struct Events {};

/// All that the server and its clients share.
template <class WorldTables, class InputType, class RuleList, Settings Chosen = Settings{},
          class CommandList = Commands<>, class EventList = Events<>>
struct Game {
  using World = WorldTables;
  using Input = InputType;
  using Step = StepOf<World, Input>;
  using SharedRules = RuleList;
  using CommandTypes = CommandList;
  using EventTypes = EventList;
  static constexpr Settings settings = Chosen;

  template <class Row>
  static constexpr std::size_t table_of() {
    return detail::shared_table<World, Row>();
  }

  template <class Event>
  static constexpr std::size_t event_type() {
    static_assert(detail::index_in<Event, EventList> != detail::not_listed,
                  "Tandem: this is not an event: list it in the Game's Events<...>");
    return detail::index_in<Event, EventList>;
  }

  static_assert(settings.tick_rate >= 1 && settings.tick_rate <= 1000,
                "Tandem: the tick rate is 1 to 1,000");
  static_assert(settings.allows_snapshot_rate(settings.snapshot_rate),
                "Tandem: the snapshot rate must divide the tick rate, and be at most 128");
  static_assert(settings.input_rate == 0 ||
                    (settings.input_rate > 0 && settings.tick_rate % settings.input_rate == 0),
                "Tandem: the input rate must divide the tick rate");
  static_assert(settings.rewind_ms >= 0 && settings.rewind_ms <= 1000,
                "Tandem: rewind_ms is 0 to 1,000");
  static_assert(settings.delay_ms >= 0 && settings.delay_ms <= 500, "Tandem: delay_ms is 0 to 500");
  static_assert(World::count + detail::first_game_table <= detail::max_shared_tables,
                "Tandem: a game has at most 30 shared tables");
  static_assert(sizeof(Input) <= 64,
                "Tandem: Input is sent many times over, and may have 64 bytes: send the rest as a "
                "command");
};

/// Sends commands, from a view or a bot.
template <class Game>
class Outbox {
 public:
  explicit Outbox(detail::CommandSink& sink) : sink_(&sink) {}

  /// False if it was refused: too long, too many wait, or there is no connection.
  template <class Command>
  bool send(const Command& command) {
    constexpr std::size_t type = detail::index_in<Command, typename Game::CommandTypes>;
    static_assert(type != detail::not_listed,
                  "Tandem: this is not a command: list it in the Game's Commands<...>");
    return sink_->send_command(type, &command);
  }

 private:
  detail::CommandSink* sink_;
};

namespace detail {

template <class Game, auto Rule>
RuleInfo describe_shared_rule(std::uint32_t position) {
  using Traits = TraitsOf<Rule>;
  using Scope = typename Traits::Scope;
  constexpr bool runs_on_something =
      !std::is_void_v<typename Traits::Row> || !std::is_void_v<typename Traits::Message>;
  constexpr bool valid = Traits::kind == RuleKind::step && runs_on_something &&
                         (std::is_same_v<Scope, typename Game::Step> || std::is_void_v<Scope>);
  static_assert(valid,
                "Tandem: unknown signature for a shared rule: write void(Row&, Step&), void(Row&, "
                "Message, Step&) or void(Step&, Message)");
  RuleInfo info;
  if constexpr (valid) info = describe_rule<Rule, Game>();
  info.shared = true;
  info.salt = position;
  return info;
}

template <class Game, auto... Each>
std::vector<RuleInfo> describe_shared_rules(Rules<Each...> /*rules*/) {
  [[maybe_unused]] std::uint32_t position = 0;
  return {describe_shared_rule<Game, Each>(position++)...};
}

template <template <class...> class List, class... Each>
std::vector<MessageInfo> describe_messages(List<Each...> /*list*/) {
  return {MessageInfo{&layout_of<Each>(), tag_of<Each>}...};
}

/// What a Client is made from.
template <class Game>
const GameInfo& game_info() {
  static const GameInfo info = [] {
    GameInfo game{.settings = Game::settings,
                  .rules = describe_shared_rules<Game>(typename Game::SharedRules{}),
                  .input = &layout_of<typename Game::Input>(),
                  .input_offset = offsetof(HeldInput<typename Game::Input>, input),
                  .commands = describe_messages(typename Game::CommandTypes{}),
                  .events = describe_messages(typename Game::EventTypes{})};
    Tables<Table<HeldInput<typename Game::Input>, Audience::nobody>,
           Table<Seat, Audience::nobody>>::describe(game.tables);
    Game::World::describe(game.tables);
    return game;
  }();
  return info;
}

}  // namespace detail
}  // namespace tandem
