#pragma once

#include <tandem/sim/game.hpp>

namespace tandem {

/// What a bot plays from. In a room's free seat it sees all of the shared tables; as a client, what
/// that client knows.
template <class Game>
class Sight : public Outbox<Game> {
 public:
  Sight(detail::WorldSource& source, PlayerId me, detail::CommandSink& commands, Random& random)
      : Outbox<Game>(commands), source_(&source), me_(me), random_(&random) {}

  PlayerId me() const { return me_; }
  Random& random() { return *random_; }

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
    return Rows<const Row>{source_->world().tables[Game::template table_of<Row>()]};
  }
  template <class Row, class Key>
  const Row* find(Key key) const {
    return all<Row>().find(key);
  }

 private:
  detail::WorldSource* source_;
  PlayerId me_;
  Random* random_;
};

}  // namespace tandem
