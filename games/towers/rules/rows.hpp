#pragma once

#include <array>
#include <cstddef>

#include "../../visit.hpp"
#include "../content/cards.hpp"
#include "../content/stages.hpp"
#include "../content/waves.hpp"

// All that the server and its clients share.
namespace towers {

inline constexpr Settings settings{.tick_rate = 30, .snapshot_rate = 30};

struct Tile {
  Int<0, field_width - 1> x;
  Int<0, field_height - 1> y;
  TANDEM_FIELDS(x, y)

  bool operator==(const Tile&) const = default;
};

/// A point on the field, to an eighth of a tile.
using Spot = Vec2<Real<-1, 30.875, 8>>;
using StageNumber = Int<0, stages.size() - 1>;
using CardNumber = Int<0, cards.size() - 1>;
using Aim = Angle<6>;

struct Input {
  Vec2<Real<-2, 24, 16>> cursor;
  bool pointing{};  ///< Otherwise there is no cursor.
  TANDEM_FIELDS(cursor, pointing)
};

TANDEM_ENUM(Phase, lobby, running, won, lost)

/// There is one.
struct Run {
  Phase phase{};
  StageNumber stage;       ///< Of this run, or of the last.
  StageNumber next_stage;  ///< The one that the start button starts.
  PlayerId creator;
  Counter<4> starts;
  bool paused{};
  PlayerId paused_by;
  bool endless{};
  Int<1, 3> speed;
  Int<0, 9999> wave;       ///< The latest that was sent.
  Int<1, 9999> last_wave;  ///< Clearing it wins.
  bool entering{};         ///< Some of it has yet to enter, so the next cannot be called.
  Int<0, 63> countdown;    ///< Seconds to the next wave; 0 if none is to come.
  Int<0, 999> lives;
  TANDEM_FIELDS(phase, stage, next_stage, creator, starts, paused, paused_by, endless, speed, wave,
                last_wave, entering, countdown, lives)
};

struct Group {
  EnemyKind kind{};
  Int<0, 4095> count;
  TANDEM_FIELDS(kind, count)
};

/// The next wave. It has the Run's id.
struct Forecast {
  Array<Group, 4> groups;
  Real<0, 100'000, 64> toughness;  ///< Scales their health.
  TANDEM_FIELDS(groups, toughness)
};

/// How often each card has been taken, by anyone. It has the Run's id.
struct Upgrades {
  std::array<Int<0, 4095>, cards.size()> taken;
  TANDEM_FIELDS(taken)
};

/// How the run went, as of its last end. It has the Run's id.
struct Result {
  Int<0, 999'999> seconds;  ///< Of game time.
  Int<0, 9'999'999> deaths, leaks;
  TANDEM_FIELDS(seconds, deaths, leaks)
};

/// A slot, keyed by its player, who also owns it. The next four tables have the same key.
struct Player {
  Name name;
  bool connected{};
  TANDEM_FIELDS(name, connected)
};

struct Progress {
  Int<1, 999> level;
  Real<0, 4000, 4> experience;  ///< Towards the next.
  TANDEM_FIELDS(level, experience)
};

/// It has no owner, who would be sent it on a finer grid than they have any use for.
struct Cursor {
  Vec2<Real<-2, 24, 256, 16>> pos;
  bool shown{};
  TANDEM_FIELDS(pos, shown)
};

/// Tells an offer from its player's earlier ones.
using Deal = Counter<8>;

/// What only its player is told.
struct Hand {
  Array<TowerKind, 24> queue;  ///< The first is built next.
  Array<CardNumber, 3> offer;
  Deal deal;
  Int<0, 999> picks;  ///< That they are due, the one on offer included.
  Int<0, 99> rerolls, banishes;
  Real<0, 8, 10> reach;
  TANDEM_FIELDS(queue, offer, deal, picks, rerolls, banishes, reach)
};

/// As of the last end of a run. A tower's deeds are its builder's.
struct Figures {
  Int<0, 2'000'000'000> damage;
  Int<0, 9'999'999> kills, experience;
  Int<0, 999> towers, cards;
  TANDEM_FIELDS(damage, kills, experience, towers, cards)
};

struct Tower {
  TowerKind kind{};
  Tile tile;
  Aim aim;  ///< Of a beam.
  PlayerId builder;
  bool settling{};  ///< It was just moved, and cannot fire yet.
  Counter<3> shots;
  TANDEM_FIELDS(kind, tile, aim, builder, settling, shots)
};

using Health = Int<0, 16'000'000>;

/// One that dies ends with no health. One that leaks ends at the end of its lane.
struct Enemy {
  EnemyKind kind{};
  Int<0, 1> lane;
  /// Along the lane. A step adds a whole number of its steps, so a steady walk costs no traffic.
  Real<0, 127, 512> distance;
  Health health, full_health;
  bool chilled{}, burning{};
  TANDEM_FIELDS(kind, lane, distance, health, full_health, chilled, burning)
};

/// It flies straight, and ends at `to`. A chain's sets out again from each enemy but the last.
struct Projectile {
  TowerKind kind{};
  Spot from, to;
  Int<1, 31> steps;             ///< That this flight takes,
  Real<0, 31, 16, 1> progress;  ///< and has taken.
  TANDEM_FIELDS(kind, from, to, steps, progress)
};

struct Orb {
  Spot pos;
  Int<0, orb_values.size() - 1> grade;
  PlayerId taker;  ///< Set as it ends, unless it only made room for another.
  TANDEM_FIELDS(pos, grade, taker)
};

using World = Tables<Table<Run>, Table<Forecast>, Table<Upgrades>, Table<Result>, Table<Player>,
                     Table<Progress>, Table<Hand, Audience::owner>, Table<Figures>, Table<Cursor>,
                     Table<Tower>, Table<Enemy>, Table<Projectile>, Table<Orb>,
                     Table<arcade::Visit, Audience::owner>>;

constexpr bool over(const Run& run) { return run.phase == Phase::won || run.phase == Phase::lost; }

/// The creator has the start button. While they are away, everyone has.
template <class Rows>
bool may_start(const Rows& world, PlayerId player) {
  const auto* run = world.template find<Run>();
  if (run == nullptr) return false;
  const PlayerId creator = run->creator;
  const auto* slot = world.template find<Player>(Id::of(creator));
  return player == creator || slot == nullptr || !slot->connected;
}

}  // namespace towers
