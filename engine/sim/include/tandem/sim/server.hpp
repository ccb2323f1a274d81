#pragma once

#include <algorithm>
#include <memory>
#include <type_traits>

#include <tandem/sim/authority.hpp>
#include <tandem/sim/detail/portal_rules.hpp>
#include <tandem/sim/door.hpp>
#include <tandem/sim/sight.hpp>

namespace tandem {

/// In a Server's Rules: runs `ServerRule` just before `SharedRule`, not after all the shared ones.
template <auto SharedRule, auto ServerRule>
inline constexpr detail::Before<SharedRule, ServerRule> before{};

/// In a Server's Rules: `New function(const Old&)` turns rows that were saved by `Version` or an
/// earlier one into their next form. `Old` has the name of the struct as it was saved, so keep it
/// in a namespace such as `v1`. A function that returns `void` drops the rows.
template <int Version, auto Function>
inline constexpr detail::Migrate<Version, Function> migrate{};

namespace detail {

template <class T>
struct AuthorityFor {
  using Type = Authority<T>;
};
template <class Game, class Secrets, class Options>
struct AuthorityFor<Authority<Game, Secrets, Options>> {
  using Type = Authority<Game, Secrets, Options>;
};

}  // namespace detail

/// What only the server does. `Scope` is the Game, or an Authority with secret tables and options.
/// Besides the forms of a shared rule, a server rule is one of:
///
///     void rule(Authority&)                              every step
///     void rule(Row&, Authority&)                        for each row, every step
///     void rule(Row&, Message, Authority&)               a message or command to that row
///     void rule(Authority&, Message)                     one that no row handles, such as Joined
///     Cargo rule(Authority&, Departing)                  what a player takes through a portal
///     Interest rule(const Authority&, PlayerId)          what that viewer hears of
///     bool rule(const Row&, PlayerId, const Authority&)  whether they may know of this row
///     bool rule(const Authority&)                        whether no match is under way
///     Stock rule(const Row&)                             what a row or cargo holds, for storms
///     Input rule(Sight&), or rule(Memory&, Sight&)       the bot
template <class Scope, class RuleList, Seats Chosen = Seats{}, Saves Kept = Saves{}>
struct Server {
  using Authority = typename detail::AuthorityFor<Scope>::Type;
  using Game = typename Authority::Game;
  using Options = typename Authority::Options;
  using ServerRules = RuleList;
  static constexpr Seats seats = Chosen;
  static constexpr Saves saves = Kept;
};

namespace detail {

template <auto Rule>
class BrainOf final : public Brain {
 public:
  explicit BrainOf(std::uint64_t seed) : kit_{Random{seed}} {}

  void play(WorldSource& source, PlayerId me, CommandSink& commands, void* input) override {
    kit_.derived.expire();
    kit_.travels = travels;
    typename TraitsOf<Rule>::Scope sight{source, me, commands, kit_};
    const auto chosen = [&] {
      if constexpr (remembers) {
        return Rule(memory_, sight);
      } else {
        return Rule(sight);
      }
    }();
    std::memcpy(input, &chosen, sizeof chosen);
  }

 private:
  static constexpr bool remembers = !std::is_void_v<typename TraitsOf<Rule>::Row>;

  BotKit kit_;
  std::conditional_t<remembers, typename TraitsOf<Rule>::Row, NoOptions> memory_{};
};

/// Whether a rule in the list handles `Message`: for `Row`, where void means the world.
template <class Row, class Message, auto... Each>
constexpr bool has_handler(Rules<Each...> /*rules*/) {
  return ((std::is_same_v<typename TraitsOf<Each>::Message, Message> &&
           std::is_same_v<typename TraitsOf<Each>::Row, Row>) ||
          ...);
}

template <class Message, auto... Each>
constexpr bool has_any_handler(Rules<Each...> /*rules*/) {
  return ((std::is_same_v<typename TraitsOf<Each>::Message, Message> &&
           !std::is_void_v<typename TraitsOf<Each>::Scope>) ||
          ...);
}

template <class Server, class Command>
void check_command() {
  static_assert(has_any_handler<Command>(typename Server::ServerRules{}) ||
                    has_any_handler<Command>(typename Server::Game::SharedRules{}),
                "Tandem: a listed command has no handler: add void rule(Authority&, Command) to "
                "the Server's Rules, or void rule(Row&, Command, Authority&) for the sender's row");
}

template <class Server, class... Each>
void check_commands(Commands<Each...> /*commands*/) {
  (check_command<Server, Each>(), ...);
}

template <auto>
struct RuleIdentity {};

template <auto Rule, auto... Each>
constexpr std::size_t position_of(Rules<Each...> /*rules*/) {
  return index_among<RuleIdentity<Rule>, RuleIdentity<Each>...>();
}

/// For messages to people. Only a server has them, as they would add to a client's download.
template <auto Rule>
std::string_view rule_name() {
  if constexpr (Anchored<Rule>) return rule_name<Rule.rule>();
  return rule_in_signature(__PRETTY_FUNCTION__);
}

template <auto... Each>
std::vector<std::string_view> rule_names(Rules<Each...> /*rules*/) {
  return {rule_name<Each>()...};
}

template <class Server, auto Rule>
void add_step_rule(ServerInfo& server) {
  using Traits = TraitsOf<Rule>;
  using Row = typename Traits::Row;
  using Message = typename Traits::Message;
  constexpr typename Server::Game::SharedRules shared;
  if constexpr (!std::is_void_v<Row> && !std::is_void_v<Message>) {
    static_assert(!has_handler<void, Message>(shared) || has_handler<Row, Message>(shared),
                  "Tandem: clients would let this message fall through to the shared world "
                  "handler: add handles<Row, Message> to the shared Rules");
  }

  RuleInfo rule = describe_rule<Rule, typename Server::Authority>();
  rule.authority = !std::is_same_v<typename Traits::Scope, typename Server::Game::Step>;
  rule.salt = static_cast<std::uint32_t>(server.rules.size());
  auto place = server.rules.end();
  if constexpr (Anchored<Rule>) {
    constexpr std::size_t anchor = position_of<Rule.anchor>(shared);
    static_assert(anchor != not_listed, "Tandem: before<A, B> needs A to be a shared rule");
    place = std::find_if(server.rules.begin(), place,
                         [](const RuleInfo& other) { return other.salt == anchor; });
  }
  server.rules.insert(place, rule);
  server.rule_names.push_back(rule_name<Rule>());
  if constexpr (is_from_portals<Message>) add_portal_rule<Traits>(server);
}

template <auto Function, class New, class Old>
Migration describe_migration(int version, New (* /*function*/)(const Old&)) {
  if constexpr (std::is_void_v<New>) {
    return {version, &layout_of<Old>(), nullptr, nullptr};
  } else {
    return {version, &layout_of<Old>(), &layout_of<New>(), [](const void* from, void* to) {
              const New row = Function(*static_cast<const Old*>(from));
              std::memcpy(to, &row, sizeof row);
            }};
  }
}

template <class Server, auto Rule>
void add_server_rule(ServerInfo& server) {
  using Traits = TraitsOf<Rule>;
  using Scope = typename Traits::Scope;
  using Game = typename Server::Game;
  static_assert(Traits::kind != RuleKind::unknown,
                "Tandem: unknown signature for a server rule: see the forms listed at Server");
  static_assert(Traits::kind == RuleKind::unknown || Traits::kind == RuleKind::migration ||
                    Traits::kind == RuleKind::stock || Traits::kind == RuleKind::door ||
                    index_among<Scope, typename Server::Authority, Authority<Game>,
                                typename Game::Step, Sight<Game>>() != not_listed,
                "Tandem: this rule takes another Authority than its Server was given");

  if constexpr (Traits::kind == RuleKind::step) {
    add_step_rule<Server, Rule>(server);
  } else if constexpr (Traits::kind == RuleKind::interest) {
    server.interest = [](Simulation& sim, PlayerId viewer) { return Rule(Scope{sim}, viewer); };
  } else if constexpr (Traits::kind == RuleKind::filter) {
    using Row = typename Traits::Row;
    server.filters[Game::template table_of<Row>()] = [](Simulation& sim, const void* row,
                                                        PlayerId viewer) {
      return Rule(*static_cast<const Row*>(row), viewer, Scope{sim});
    };
  } else if constexpr (Traits::kind == RuleKind::pause) {
    server.between_matches = [](Simulation& sim) { return Rule(Scope{sim}); };
  } else if constexpr (Traits::kind == RuleKind::stock) {
    using Row = typename Traits::Row;
    server.stocks.push_back(
        {&layout_of<Row>(), [](const void* row) { return Rule(*static_cast<const Row*>(row)); }});
  } else if constexpr (Traits::kind == RuleKind::door) {
    server.outside_tables.push_back(Server::Authority::template table_of<typename Traits::Row>());
  } else if constexpr (Traits::kind == RuleKind::migration) {
    static_assert(Rule.version >= 1 && Rule.version < Server::saves.version,
                  "Tandem: migrate<N, f> needs a later version: give the Server Saves{.version = "
                  "N + 1}");
    server.migrations.push_back(describe_migration<Rule.function>(Rule.version, Rule.function));
  } else if constexpr (Traits::kind == RuleKind::bot) {
    server.has_bot = true;
    server.make_brain = [](std::uint64_t seed) -> std::unique_ptr<Brain> {
      return std::make_unique<BrainOf<Rule>>(seed);
    };
  }
}

template <class Server, auto... Each>
void add_server_rules([[maybe_unused]] ServerInfo& server, Rules<Each...> /*rules*/) {
  (add_server_rule<Server, Each>(server), ...);
}

/// What a Room is made from. `OutsideType` is void if nothing comes through its door.
template <class Server, class OutsideType = void>
const ServerInfo& server_info() {
  static const ServerInfo info = [] {
    const GameInfo& game = game_info<typename Server::Game>();
    ServerInfo server{.game = &game,
                      .tag = tag_of<Server>,
                      .tables = game.tables,
                      .rules = game.rules,
                      .rule_names = rule_names(typename Server::Game::SharedRules{}),
                      .options = &layout_of<typename Server::Options>(),
                      .seats = Server::seats,
                      .saves = Server::saves};
    Server::Authority::Secrets::describe(server.tables);
    server.filters.resize(game.tables.size());
    check_commands<Server>(typename Server::Game::CommandTypes{});
    add_server_rules<Server>(server, typename Server::ServerRules{});
    if constexpr (!std::is_void_v<OutsideType>) {
      server.make_outside = []() -> std::unique_ptr<Outside> {
        return std::make_unique<OutsideOf<Server, OutsideType>>();
      };
    }
    return server;
  }();
  return info;
}

}  // namespace detail
}  // namespace tandem
