#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include <tandem/sim/detail/outbox.hpp>
#include <tandem/sim/detail/simulation.hpp>

// A rule's signature says when it runs.
namespace tandem::detail {

enum class RuleKind : std::uint8_t {
  unknown,
  step,
  interest,
  filter,
  pause,
  stock,
  bot,
  door,
  migration
};

template <RuleKind Kind, class RowType = void, class MessageType = void, class ScopeType = void>
struct RuleShape {
  static constexpr RuleKind kind = Kind;
  using Row = RowType;
  using Message = std::remove_cvref_t<MessageType>;
  using Scope = std::remove_const_t<ScopeType>;
  using Cargo = void;
};

template <class T>
concept RuleScopeType = std::is_constructible_v<T, Simulation&>;

/// What the engine keeps for a bot between samples.
struct BotKit {
  Random random;
  DerivedValues derived;
  bool travels = false;
};

template <class T>
concept BotScopeType = std::is_constructible_v<T, WorldSource&, PlayerId, CommandSink&, BotKit&>;

template <class Function>
struct RuleTraits : RuleShape<RuleKind::unknown> {};

template <RuleScopeType Scope>
struct RuleTraits<void (*)(Scope&)> : RuleShape<RuleKind::step, void, void, Scope> {};

template <class First, class Second>
struct RuleTraits<void (*)(First, Second)>
    : std::conditional_t<RuleScopeType<std::remove_cvref_t<First>>,
                         RuleShape<RuleKind::step, void, Second, std::remove_reference_t<First>>,
                         std::conditional_t<RuleScopeType<std::remove_cvref_t<Second>> &&
                                                std::is_same_v<First, std::remove_cvref_t<First>&>,
                                            RuleShape<RuleKind::step, std::remove_cvref_t<First>,
                                                      void, std::remove_reference_t<Second>>,
                                            RuleShape<RuleKind::unknown>>> {};

template <class Row, class Message, RuleScopeType Scope>
struct RuleTraits<void (*)(Row&, Message, Scope&)>
    : RuleShape<RuleKind::step, Row, Message, Scope> {};

template <class Result>
struct CargoIn {
  using Type = Result;
};
template <class Cargo>
struct CargoIn<std::optional<Cargo>> {
  using Type = Cargo;
};

template <class Result, RuleScopeType Scope>
  requires(!std::is_void_v<Result>)
struct RuleTraits<Result (*)(Scope&, Departing)>
    : RuleShape<RuleKind::step, void, Departing, Scope> {
  using Cargo = typename CargoIn<Result>::Type;
};

template <RuleScopeType Scope>
struct RuleTraits<bool (*)(const Scope&)> : RuleShape<RuleKind::pause, void, void, Scope> {};

template <RuleScopeType Scope>
struct RuleTraits<Interest (*)(const Scope&, PlayerId)>
    : RuleShape<RuleKind::interest, void, void, Scope> {};

template <class Row, RuleScopeType Scope>
struct RuleTraits<bool (*)(const Row&, PlayerId, const Scope&)>
    : RuleShape<RuleKind::filter, Row, void, Scope> {};

template <class Row>
struct RuleTraits<Stock (*)(const Row&)> : RuleShape<RuleKind::stock, Row> {};

// A bot's "row" is its memory.
template <class Input, BotScopeType Scope>
struct RuleTraits<Input (*)(Scope&)> : RuleShape<RuleKind::bot, void, void, Scope> {};

template <class Input, class Memory, BotScopeType Scope>
  requires(!std::is_void_v<Input>)
struct RuleTraits<Input (*)(Memory&, Scope&)> : RuleShape<RuleKind::bot, Memory, void, Scope> {};

/// A server rule with a place among the shared ones.
template <auto SharedRule, auto ServerRule>
struct Before {
  static constexpr auto anchor = SharedRule;
  static constexpr auto rule = ServerRule;
};

template <auto SharedRule, auto ServerRule>
struct RuleTraits<Before<SharedRule, ServerRule>> : RuleTraits<decltype(ServerRule)> {};

template <int Version, auto Function>
struct Migrate {
  static constexpr int version = Version;
  static constexpr auto function = Function;
};

template <int Version, auto Function>
struct RuleTraits<Migrate<Version, Function>> : RuleShape<RuleKind::migration> {};

template <class Row>
struct FromOutside {};

template <class Row>
struct RuleTraits<FromOutside<Row>> : RuleShape<RuleKind::door, Row> {};

/// A declared route with no handler behind it.
template <class Row, class Message>
struct Handles {};

template <class Row, class Message>
struct RuleTraits<Handles<Row, Message>> : RuleShape<RuleKind::step, Row, Message> {};

template <auto Rule>
using TraitsOf = RuleTraits<std::remove_cv_t<decltype(Rule)>>;

template <auto Rule>
concept Anchored = requires { Rule.anchor; };

template <auto Rule>
void call_rule(Simulation& simulation, [[maybe_unused]] void* row,
               [[maybe_unused]] const void* message) {
  using Traits = TraitsOf<Rule>;
  using Row = typename Traits::Row;
  using Message = typename Traits::Message;
  if constexpr (Anchored<Rule>) {
    call_rule<Rule.rule>(simulation, row, message);
  } else if constexpr (!std::is_void_v<typename Traits::Scope>) {
    typename Traits::Scope scope{simulation};
    if constexpr (std::is_void_v<Row> && std::is_void_v<Message>) {
      Rule(scope);
    } else if constexpr (!std::is_void_v<typename Traits::Cargo>) {
      using Cargo = typename Traits::Cargo;
      const std::optional<Cargo> cargo = Rule(scope, *static_cast<const Message*>(message));
      if (cargo) simulation.pack(layout_of<Cargo>(), &*cargo);
    } else if constexpr (std::is_void_v<Row>) {
      Rule(scope, *static_cast<const Message*>(message));
    } else if constexpr (std::is_void_v<Message>) {
      Rule(*static_cast<Row*>(row), scope);
    } else {
      Rule(*static_cast<Row*>(row), *static_cast<const Message*>(message), scope);
    }
  }
}

/// `Index::table_of<Row>()` gives a row type's table.
template <auto Rule, class Index>
RuleInfo describe_rule() {
  using Traits = TraitsOf<Rule>;
  RuleInfo info{.call = &call_rule<Rule>};
  if constexpr (!std::is_void_v<typename Traits::Row>) {
    info.table = Index::template table_of<typename Traits::Row>();
  }
  if constexpr (!std::is_void_v<typename Traits::Message>) {
    info.message = tag_of<typename Traits::Message>;
  }
  return info;
}

}  // namespace tandem::detail
