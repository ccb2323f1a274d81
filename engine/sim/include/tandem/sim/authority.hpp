#pragma once

#include <cstddef>

#include <tandem/sim/game.hpp>

namespace tandem {

struct NoOptions {};

/// A player in the room: `for (auto [id, player, seat] : w.players())`.
using Seat = detail::Seat;

/// What a server rule has: the whole world, with the server's own tables and options. Edits show at
/// once. Spawns, removals and the other changes to a table apply when the rule's pass is over, so
/// rows stay where they are while it runs.
template <class GameType, class SecretTables = Tables<>, class OptionsType = NoOptions>
class Authority : public detail::RuleScope<typename GameType::World, typename GameType::Input> {
  using Base = detail::RuleScope<typename GameType::World, typename GameType::Input>;
  using Base::sim;

 public:
  using Game = GameType;
  using Secrets = SecretTables;
  using Options = OptionsType;
  using Base::Base;

  template <class Row>
  static constexpr std::size_t table_of() {
    if constexpr (Secrets::template has<Row>) {
      return detail::first_game_table + Game::World::count + Secrets::template position<Row>;
    } else {
      static_assert(Game::World::template has<Row>,
                    "Tandem: no table has this row type: add it to the game's Tables, or to the "
                    "Authority's");
      return Game::template table_of<Row>();
    }
  }

  /// Set in the config file, under the game's name.
  const Options& options() const {
    return *static_cast<const Options*>(static_cast<const void*>(sim().world().options.data()));
  }

  template <class Row>
  Rows<const Row> all() const {
    return Rows<const Row>{sim().world().tables[table_of<Row>()]};
  }
  template <class Row, class Key = Id>
  const Row* find(Key key = sole_id) const {
    return all<Row>().find(key);
  }
  /// For a row that must be there. If it is not, this throws, which ends the room and no other.
  template <class Row, class Key = Id>
  const Row& at(Key key = sole_id) const {
    return *required(find<Row>(key));
  }

  /// See `StepOf::near`. It may miss a row that this same pass has moved into reach.
  template <class Row>
  std::vector<Entry<const Row>> near(Vec centre, double reach) const {
    return detail::rows_near<Row>(sim().world().tables[table_of<Row>()], sim().derived(), centre,
                                  reach);
  }

  /// See `StepOf::derived`. It does not follow edits that are made later in the same pass.
  template <class T>
  const T& derived() const {
    using Row = typename T::Source;
    return sim().derived().template get<T>(sim().world().tables[table_of<Row>()], all<Row>());
  }

  /// As `all` and `find`, for writing.
  template <class Row>
  Rows<Row> edit() {
    return Rows<Row>{sim().world().tables[table_of<Row>()]};
  }
  template <class Row, class Key>
  Row* edit(Key key) {
    return edit<Row>().find(key);
  }
  template <class Row, class Key = Id>
  Row& edit_at(Key key = sole_id) {
    return *required(edit<Row>(key));
  }

  /// The rows where this player's display showed them when it sampled their current input.
  template <class Row>
  SeenRows<Row> seen(PlayerId viewer) const {
    return this->template seen_by<Row>(viewer);
  }

  /// Adds rows to one or more tables, under one new id.
  template <class Row, class... Layers>
  Id spawn(PlayerId owner, const Row& row, const Layers&... layers) {
    const Id id = sim().spawn(table_of<Row>(), owner, &row);
    (put(id, layers, owner), ...);
    return id;
  }
  template <class Row, class... Layers>
  Id spawn(const Row& row, const Layers&... layers)
    requires(!std::is_same_v<Row, PlayerId>)
  {
    return spawn(PlayerId{}, row, layers...);
  }

  /// Adds or replaces the row with this id: a key from `Id::of`, or another table's row.
  template <class Row>
  void put(Id id, const Row& row, PlayerId owner = {}) {
    sim().put(table_of<Row>(), id, owner, &row);
  }

  /// The same for rows that are keyed by a player, and owned by them.
  template <class... Row>
  void put(PlayerId player, const Row&... rows) {
    (put(Id::of(player), rows, player), ...);
  }
  /// The same for a table's only row.
  template <class Row>
  void put(const Row& row) {
    put(sole_id, row);
  }

  /// These act on every row with the id.
  void destroy(Id id) { sim().destroy(id); }
  void teleport(Id id) { sim().teleport(id); }
  void set_owner(Id id, PlayerId owner) { sim().set_owner(id, owner); }

  template <class... Row>
  void destroy_all() {
    const auto destroy_each = [this](const auto& rows) {
      for (const auto& entry : rows) destroy(entry.id);
    };
    (destroy_each(all<Row>()), ...);
  }

  void destroy_owned(PlayerId owner) {
    const auto& tables = sim().world().tables;
    for (std::size_t t = detail::first_game_table; t < tables.size(); ++t) {
      for (std::size_t i = 0; i < tables[t].size(); ++i) {
        if (tables[t].head(i).owner == owner) destroy(tables[t].head(i).id);
      }
    }
  }

  /// Overrides the table's audience for one row.
  template <class Row>
  void set_audience(Id id, Audience audience) {
    sim().set_audience(Game::template table_of<Row>(), id, audience);
  }

  Rows<const Seat> players() const {
    return Rows<const Seat>{sim().world().tables[detail::player_table]};
  }

  using Base::input;
  const typename Game::Input& input(PlayerId player) const { return this->input_of(player); }

  /// 1 to 255, for Audience::team. 0, the default, is no team.
  void set_team(PlayerId player, int team) {
    Rows<Seat> seats{sim().world().tables[detail::player_table]};
    if (Seat* seat = seats.find(Id::of(player))) seat->team = team;
  }

  /// From the next tick on: 0 pauses, and up to 16 is faster. Commands are handled at any speed.
  void set_speed(double factor) {
    using detail::GameSpeed;
    sim().world().speed.steps = static_cast<std::int32_t>(
        detail::saturate(factor * GameSpeed::normal, 0, GameSpeed::fastest, GameSpeed::normal));
  }

  /// Asks to send a human to another game. They play on until `Departing` or `TurnedBack` answers,
  /// and further calls for them do nothing meanwhile.
  void travel(PlayerId player, const Destination& to) { sim().travel(player, to); }

  /// Draws that no client can foresee, unlike those of `random`: for loot, and for dealing cards.
  SecretRandom& secret_random() { return sim().world().secret; }

  template <class Event>
  void tell(PlayerId player, const Event& event) {
    if (player) sim().tell(player, Game::template event_type<Event>(), &event);
  }
  template <class Event>
  void tell_all(const Event& event) {
    sim().tell({}, Game::template event_type<Event>(), &event);
  }

 private:
  template <class Row>
  Row* required(Row* row) const {
    if (row == nullptr) sim().world().tables[table_of<std::remove_const_t<Row>>()].lacks_row();
    return row;
  }
};

}  // namespace tandem
