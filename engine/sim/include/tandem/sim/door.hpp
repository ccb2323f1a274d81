#pragma once

#include <type_traits>

#include <tandem/sim/detail/outside.hpp>
#include <tandem/sim/game.hpp>

// For what cannot be a rule, because it has state of its own or differs between machines: a physics
// library, say. See docs/outside.md.
namespace tandem {

/// In a Server's Rules: the game's outside may set the rows of this table.
template <class Row>
inline constexpr detail::FromOutside<Row> from_outside{};

namespace detail {

template <class Row, auto... Each>
constexpr bool is_from_outside(Rules<Each...> /*rules*/) {
  return (std::is_same_v<std::remove_cv_t<decltype(Each)>, FromOutside<Row>> || ...);
}

}  // namespace detail

/// What a game's outside has before each tick. It reads the world as the last tick left it. What it
/// sets is recorded, so a replay needs only the rules.
template <class Server>
class Door : Server::Authority {
  using Base = typename Server::Authority;

 public:
  Door(detail::Simulation& simulation, detail::Writes& writes)
      : Base(simulation), world_(&simulation.world()), writes_(&writes) {}

  using Base::all;
  using Base::find;
  using Base::options;
  using Base::players;

  /// What that player holds for the coming tick.
  const typename Server::Game::Input& input(PlayerId player) const { return Base::input(player); }
  /// The game time of the coming tick, in seconds.
  double dt() const { return world_->speed.factor() / Server::Game::settings.tick_rate; }

  /// Replaces the values of that row, if there is one, as the coming tick begins.
  template <class Row>
  void set(Id id, const Row& row) {
    static_assert(detail::is_from_outside<Row>(typename Server::ServerRules{}),
                  "Tandem: the outside may not set this table: add from_outside<Row> to the "
                  "Server's Rules");
    writes_->add(*world_, Base::template table_of<Row>(), id, &row);
  }

 private:
  const detail::World* world_;
  detail::Writes* writes_;
};

namespace detail {

template <class Server, class Type>
class OutsideOf final : public Outside {
 public:
  void tick(Simulation& simulation, Writes& writes) override {
    Door<Server> door{simulation, writes};
    static_assert(
        requires { outside_.tick(door); },
        "Tandem: an outside needs a member void tick(Door<Server>&)");
    outside_.tick(door);
  }

 private:
  Type outside_{};
};

}  // namespace detail
}  // namespace tandem
