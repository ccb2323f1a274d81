#pragma once

#include <tandem/sim/game.hpp>

namespace tandem {

/// What a bot plays from. In a room's free seat it sees all of the shared tables; as a client, what
/// that client knows.
template <class Game>
class Sight : public Outbox<Game> {
 public:
  Sight(detail::WorldSource& source, PlayerId me, detail::CommandSink& commands,
        detail::BotKit& kit)
      : Outbox<Game>(commands), source_(&source), me_(me), kit_(&kit) {}

  PlayerId me() const { return me_; }
  Random& random() { return kit_->random; }
  /// It is a client that was asked to go through portals, as by `bots --travel`.
  bool travels() const { return kit_->travels; }

  /// Between two samples of input.
  static constexpr double dt() {
    return static_cast<double>(Game::settings.ticks_per_input()) / Game::settings.tick_rate;
  }
  /// The room's tick, as a time.
  double seconds() const {
    return static_cast<double>(source_->world().tick) / Game::settings.tick_rate;
  }

  template <class Row>
  Rows<const Row> all() const {
    return Rows<const Row>{table<Row>()};
  }
  template <class Row, class Key = Id>
  const Row* find(Key key = sole_id) const {
    return all<Row>().find(key);
  }

  /// See `StepOf::near`. It scans the table, as one index for each bot would cost more.
  template <class Row>
  std::vector<Entry<const Row>> near(Vec centre, double reach) const {
    return detail::scan_near<Row>(all<Row>(), centre, reach);
  }

  /// See `StepOf::derived`.
  template <class T>
  const T& derived() const {
    using Row = typename T::Source;
    return kit_->derived.template get<T>(table<Row>(), all<Row>());
  }

 private:
  template <class Row>
  const detail::TableData& table() const {
    return source_->world().tables[Game::template table_of<Row>()];
  }

  detail::WorldSource* source_;
  PlayerId me_;
  detail::BotKit* kit_;
};

}  // namespace tandem
