#pragma once

#include "creation.hpp"
#include "host.hpp"
#include "teams.hpp"

// A match, from a new world to the slow motion of its ending.
namespace planets {

inline constexpr auto payday = 1500ms;
inline constexpr int ending_seconds = 10;
/// One step of game speed. At 0 these rules would stop too.
inline constexpr double slowest_speed = 1.0 / 256;

inline void spawn_world(Host& w, const Creation& world) {
  std::vector<Id> ids;
  ids.reserve(world.planets.size());
  for (const Planet& planet : world.planets) ids.push_back(w.spawn(planet, Claim{}, Garrison{}));
  for (const Lamp& lamp : world.lamps) {
    const auto nearest = std::ranges::min_element(world.planets, {}, [&lamp](const Planet& planet) {
      return distance(planet.pos, lamp.pos) - planet.radius;
    });
    w.spawn(lamp, Tether{ids[static_cast<std::size_t>(nearest - world.planets.begin())]});
  }
}

inline void begin_match(Host& w) {
  w.destroy_all<Character, Shot, Planet, Lamp, Match>();
  spawn_world(w, create(w.random()));
  w.spawn(Match{.score_limit = w.options().score_limit}, Referee{.payday = payday});
  w.set_speed(1);

  even_out_humans(w);
  for (auto [id, owner, player] : w.edit<Player>()) {
    player = {.name = player.name, .team = player.team, .bot = player.bot};
    w.edit_at<Lookout>(id).respawn.stop();
  }
}

inline void open_room(Host& w, Started /*started*/) { begin_match(w); }

inline void referee(Match& match, Host& w) {
  Referee& clocks = w.edit_at<Referee>(w.id());
  if (match.winner != Team::none) {
    // Real time, as game time is what slows down.
    const double seconds = ++clocks.ticks_since_win / double{settings.tick_rate};
    if (seconds >= ending_seconds) return begin_match(w);
    match.seconds_to_next = std::ceil(ending_seconds - seconds);
    // In steps, as each change of speed is a correction for every player.
    return w.set_speed(maths::max(maths::pow(2, -std::floor(4 * seconds) / 4), slowest_speed));
  }

  if (clocks.payday.every(payday)) {
    for (const auto [id, owner, claim] : w.all<Claim>()) {
      if (claim.holder != Team::none) award(w, claim.holder, w.at<Planet>(id).worth);
    }
  }
  // Teams that pass the limit level play on.
  const Team leader = match.score.decla > match.score.red ? Team::decla : Team::red;
  if (match.score[leader] >= match.score_limit && match.score.decla != match.score.red) {
    match.winner = leader;
    match.seconds_to_next = ending_seconds;
    for (auto [id, visitor, visit] : w.edit<arcade::Visit>()) {
      if (w.at<Player>(Id::of(visitor)).team == leader) ++visit.won.planets;
    }
  }
}

}  // namespace planets
