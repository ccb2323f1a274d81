#pragma once

#include <array>
#include <cstddef>

#include "../../visit.hpp"
#include "tuning.hpp"

// All that the server and its clients share.
namespace planets {

TANDEM_ENUM(Team, none, decla, red)

constexpr Team rival_of(Team team) { return team == Team::decla ? Team::red : Team::decla; }

/// One value for each team.
template <class T>
struct PerTeam {
  T decla{};
  T red{};
  TANDEM_FIELDS(decla, red)

  constexpr T& operator[](Team team) { return team == Team::red ? red : decla; }
  constexpr const T& operator[](Team team) const { return team == Team::red ? red : decla; }
};

using Aspect = Real<view::narrowest, view::widest, 50>;

struct Input {
  Vec2<Real<-1, 1, 31>> move;
  Angle<10> aim;
  bool fire{};  ///< Holding it charges a shot, and letting go fires.
  bool leap{};
  Aspect aspect{16.0 / 9};  ///< Of the player's screen.
  TANDEM_FIELDS(move, aim, fire, leap, aspect)
};

/// What it takes to simulate a character, but not to draw it.
struct Inner {
  Vec2<Real<-4000, 4000, 16>> velocity;
  Real<0, vitals::full_energy, 40> energy{vitals::full_energy};
  Real<0, 1, 200> straining;  ///< How long it has pushed away from its surface.
  bool leap_held{};
  Timer<5> wounded;  ///< It heals once this is done.
  Timer<1> protection;
  TANDEM_FIELDS(velocity, energy, straining, leap_held, wounded, protection)
};

struct Character {
  Vec2<Real<-6000, 6000, 64, 1>> pos;  ///< Of its head.
  Angle<12, 6> up{-maths::pi / 2};     ///< From its feet to its head.
  Angle<5> gaze;
  Team team{};
  Real<0, vitals::full_health, 10, 0.25> health{vitals::full_health};
  Real<0, 1, 280, 4> charge;  ///< The share of a full charge that it has held.
  bool grounded{};
  bool shielded{};
  Counter<2> leaps;
  Undrawn<Inner> inner;
  TANDEM_FIELDS(pos, up, gaze, team, health, charge, grounded, shielded, leaps, inner)
};

struct Shot {
  Vec2<Real<-8190, 8190, 64, 0.5>> pos;
  Angle<14, 7> heading;
  Real<0, weapon::full_damage, 200, 0.125> damage;
  Int<0, weapon::bounces> bounces;
  Team team{};
  TANDEM_FIELDS(pos, heading, damage, bounces, team)
};

/// It never changes. Its Claim has the same id.
struct Planet {
  Vec2<Real<-4096, 4096, 1>> pos;
  std::array<Vec2<Real<-1400, 1400, 1>>, 7> corners;  ///< From `pos`.
  Real<0, 1400, 1> radius;                            ///< Their mean distance.
  Int<1, 4> worth;
  Int<0, 255> style;  ///< Chooses its name and colour. A world's planets count up from any.
  TANDEM_FIELDS(pos, corners, radius, worth, style)
};

struct Claim {
  /// 1 is all decla's, and -1 all red's.
  Real<-1, 1, 16'000, 64> balance;
  /// Whoever last took the balance to their end, until it is back at 0.
  Team holder{};
  bool contested{};
  TANDEM_FIELDS(balance, holder, contested)

  /// The balance as `team` sees it.
  double share_of(Team team) const { return team == Team::red ? -balance : +balance; }
};

struct Lamp {
  Vec2<Real<-4096, 4096, 1>> pos;
  Angle<8> hue;
  Real<0.5, 1.5, 32> brightness;
  Team lean{};  ///< Who holds the planet next to it.
  TANDEM_FIELDS(pos, hue, brightness, lean)
};

/// Keyed by its player, alive or not.
struct Player {
  Name name;
  Team team{};
  bool bot{};
  bool alive{};
  Int<0, 999> kills, deaths, captures;
  TANDEM_FIELDS(name, team, bot, alive, kills, deaths, captures)
};

/// What only its player is told. It has their Player's id.
struct Lookout {
  Aspect aspect{16.0 / 9};
  Vec2<Real<-6000, 6000, 1>> post;  ///< Where they look while they have no character.
  Timer<5> respawn;
  PlayerId killer;
  Counter<4> hits;  ///< Their shots that did damage.
  TANDEM_FIELDS(aspect, post, respawn, killer, hits)
};

/// All that its owner is told of a distant character.
struct Bearing {
  Angle<7> direction;
  Team team{};
  TANDEM_FIELDS(direction, team)
};

/// There is one.
struct Match {
  PerTeam<Int<0, 99'999>> score;
  Int<1, 99'999> score_limit;
  Team winner{};
  Int<0, 15> seconds_to_next;  ///< Once there is a winner.
  TANDEM_FIELDS(score, score_limit, winner, seconds_to_next)
};

/// An event, for the feed.
struct Kill {
  PlayerId killer, victim;
  PlayerId helper;    ///< Who had hit the victim before, if anyone else had.
  Int<0, 99> streak;  ///< The killer's kills in this life.
  bool bounced{};
  bool long_shot{};
  TANDEM_FIELDS(killer, victim, helper, streak, bounced, long_shot)
};

// The map is public. Where characters and shots are is not.
using World =
    Tables<Table<Character, Predict::owned, Lag::compensated>, Table<Shot, Predict::owned>,
           Table<Planet, Audience::everyone>, Table<Claim, Audience::everyone>,
           Table<Lamp, Audience::everyone>, Table<Player, Audience::everyone>,
           Table<Match, Audience::everyone>, Table<Lookout, Audience::owner>,
           Table<Bearing, Audience::owner>, Table<arcade::Visit, Audience::owner>>;
using Step = StepOf<World, Input>;

}  // namespace planets
