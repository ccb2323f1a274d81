#pragma once

#include <cstddef>
#include <type_traits>

#include <tandem/sim/detail/near.hpp>
#include <tandem/sim/detail/simulation.hpp>
#include <tandem/sim/seen.hpp>
#include <tandem/sim/tables.hpp>

namespace tandem {
namespace detail {

/// What every rule can do.
template <class World, class Input>
class RuleScope {
 public:
  explicit RuleScope(Simulation& simulation) : simulation_(&simulation) {}

  /// The row that the rule was handed, or that a message fell through; and its owner.
  Id id() const { return sim().call().id; }
  PlayerId owner() const { return sim().call().owner; }
  /// In a handler: who sent the command, or owns the row that sent the message.
  PlayerId sender() const { return sim().call().sender; }

  Tick tick() const { return sim().world().tick; }
  /// The game time of this step, in seconds; 0 while a command or a join is handled.
  double dt() const { return sim().dt(); }
  double speed() const { return sim().world().speed.factor(); }

  /// The input of the row's owner; neutral if it has none.
  const Input& input() const { return input_of(owner()); }

  /// Draws that a client can repeat, and so foresee.
  Random& random() { return sim().random(); }

  /// To the handlers of the row's tables; if they have none, to the world's.
  template <class Message>
  void send(Id target, const Message& message) {
    sim().send(target, checked_tag<Message>(), &message, sizeof message);
  }
  /// To the world's handlers.
  template <class Message>
  void send(const Message& message) {
    send(Id{}, message);
  }
  /// To every row that has a handler for it.
  template <class Message>
  void broadcast(const Message& message) {
    sim().broadcast(checked_tag<Message>(), &message, sizeof message);
  }

 protected:
  Simulation& sim() const { return *simulation_; }

  const Input& input_of(PlayerId player) const {
    return static_cast<const HeldInput<Input>*>(sim().world().held_input(player))->input;
  }

  template <class Row>
  SeenRows<Row> seen_by(PlayerId viewer) const {
    constexpr std::size_t table = shared_table<World, Row>();
    static_assert(World::policies[table - first_game_table].lag == Lag::compensated,
                  "Tandem: seen<Row>() needs the table's history: add Lag::compensated to it");
    sim().note_read(Simulation::history_read);
    return SeenRows<Row>{sim().seen(table, viewer)};
  }

 private:
  template <class Message>
  static TypeTag checked_tag() {
    static_assert(std::is_trivially_copyable_v<Message> && alignof(Message) <= 8,
                  "Tandem: a message must be a plain struct that owns no memory");
    return tag_of<Message>;
  }

  Simulation* simulation_;
};

}  // namespace detail

/// What a shared rule has besides its row. It reads other rows as they were when its pass began,
/// and affects them only by messages and spawns, which apply when the pass is over.
template <class World, class Input>
class StepOf : public detail::RuleScope<World, Input> {
 public:
  using detail::RuleScope<World, Input>::RuleScope;

  template <class Row>
  Rows<const Row> all() const {
    static_assert(!hidden<Row>(),
                  "Tandem: clients cannot see all of this table, so a shared rule may only `find` "
                  "its owner's rows in it");
    return Rows<const Row>{table<Row>()};
  }

  /// See `Rows::find`. In a table that is hidden from some, it finds only the owner's rows.
  template <class Row, class Key = Id>
  const Row* find(Key key = sole_id) const {
    const detail::TableData& rows = table<Row>();
    if constexpr (!hidden<Row>()) {
      return Rows<const Row>{rows}.find(key);
    } else {
      const std::size_t index = rows.find(key);
      if (index == detail::TableData::absent || rows.head(index).owner != this->owner()) return {};
      return static_cast<const Row*>(rows.row(index));
    }
  }

  /// Those of `all` whose position is within `reach`, in id order. A large table is indexed.
  template <class Row>
  std::vector<Entry<const Row>> near(Vec centre, double reach) const {
    all<Row>();
    return detail::rows_near<Row>(table<Row>(), this->sim().derived(), centre, reach);
  }

  /// `T{all<T::Source>()}`, made once and again only when that table changes: a spatial index, say.
  template <class T>
  const T& derived() const {
    using Row = typename T::Source;
    return this->sim().derived().template get<T>(table<Row>(), all<Row>());
  }

  /// The rows where the owner's display showed them when it sampled this input.
  template <class Row>
  SeenRows<Row> seen() const {
    return this->template seen_by<Row>(this->owner());
  }

  /// Adds a row with the same owner, which gets the same id on the server and on clients. The
  /// spawns of a row without an owner are not predicted: a client gets no id for them.
  template <class Row>
  Id spawn(const Row& row) {
    return this->sim().spawn(detail::shared_table<World, Row>(), this->owner(), &row);
  }

  /// Removes this row, and any that share its id.
  void destroy() { this->sim().destroy(this->id()); }

  /// Says that this row did not travel to where it now is, so nothing is drawn or hit on the way.
  void teleport() { this->sim().teleport(this->id()); }

 private:
  template <class Row>
  static constexpr bool hidden() {
    if constexpr (World::template has<Row>) {
      return World::policies[World::template position<Row>].audience > Audience::everyone;
    }
    return false;
  }

  template <class Row>
  const detail::TableData& table() const {
    this->sim().note_read(detail::shared_table<World, Row>());
    return this->sim().world().tables[detail::shared_table<World, Row>()];
  }
};

}  // namespace tandem
