#pragma once

#include <gtest/gtest.h>

#include <utility>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"

namespace planets {

/// A match with no bots, whose world a test arranges. At first it is one planet, at the origin.
class Stage : public detail::OpenRig<PlanetsServer> {
 public:
  static constexpr double planet_radius = 400;
  static constexpr Vec open_space{2500, 0};

  explicit Stage(int clients, Duration rtt = {}, Options options = {})
      : OpenRig({.clients = clients, .rtt = rtt, .room = {.bots = 0}}, options) {
    run(1500ms);
    arrange([](Host& w) {
      w.destroy_all<Planet, Lamp>();
      Random random{1};
      spawn_world(w, {.planets = {creation::heptagon({}, planet_radius, random)}});
    });
    for (std::size_t i = 0; std::cmp_less(i, clients); ++i) {
      put(i, open_space + Vec{0, 300.0 * static_cast<double>(i)},
          i % 2 == 0 ? Team::decla : Team::red);
    }
  }

  /// A fresh character for that client, at rest.
  void put(std::size_t index, Vec at, Team team) {
    arrange([&](Host& w) {
      *w.edit<Character>(player(index)) = {.pos = at, .up = angle_of(at), .team = team};
      w.edit<Player>(player(index))->team = team;
    });
  }
  void put(std::size_t index, Vec at) { put(index, at, team(index)); }

  /// On the planet, on the side that `angle` points to.
  void land(std::size_t index, double angle) {
    const Shape ground = shape_of(all<Planet>()[0].row);
    const auto touch = trace(ground, {direction(angle) * 1000, 82}, direction(angle) * -1000);
    put(index, touch->centre);
  }

  /// Presses fire for that long, and lets go.
  void fire(std::size_t index, double aim, Duration held = 40ms) {
    client(index).hold({.aim = aim, .fire = true});
    run(held);
    client(index).hold({.aim = aim});
  }

  PlayerId player(std::size_t index) { return client(index).player(); }
  Team team(std::size_t index) { return all<Player>().find(player(index))->team; }
  bool alive(std::size_t index) { return all<Character>().find(player(index)) != nullptr; }
  Character character(std::size_t index) {
    const Character* found = all<Character>().find(player(index));
    if (found == nullptr) ADD_FAILURE() << "client " << index << " has no character";
    return found != nullptr ? *found : Character{};
  }
  Claim claim() { return all<Claim>()[0].row; }
  Match match() { return all<Match>()[0].row; }
};

}  // namespace planets
