#pragma once

#include <tandem/rules.hpp>

namespace fair {
using namespace tandem;

inline constexpr int side = 64;
using Pos = Vec2<Real<-2000, 2000, 64, 16>>;

TANDEM_ENUM(Mood, calm, merry, cross)

/// One of every kind of field.
struct Sampler {
  bool flag = false;
  Id id;
  PlayerId player;
  Int<-5, 300> whole{7};
  Real<-0.5, 2, 100> real;
  Angle<10, 8> angle;
  Timer<5> timer;
  Counter<3> counter;
  Mood mood = Mood::calm;
  Vec3<Real<-9, 9, 10>> place;
  Rotation<> turn;
  std::array<Int<0, 9>, 3> digits;
  Array<Vec2<Int<0, 9>>, 4> path;
  Text<8> word;
  Undrawn<Int<0, 99>> hidden;
  TANDEM_FIELDS(flag, id, player, whole, real, angle, timer, counter, mood, place, turn, digits,
                path, word, hidden)
};

struct Input {
  Vec2<Real<-1, 1, 64>> move;
  bool toss = false;
  TANDEM_FIELDS(move, toss)
};

struct Visitor {
  Pos pos;
  Timer<1> rest;
  Counter<> hits;
  TANDEM_FIELDS(pos, rest, hits)
};
struct Ball {
  Pos pos;
  Timer<1> life{500ms};
  TANDEM_FIELDS(pos, life)
};
struct Kite {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Stall {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Lawn {
  Int<0, 9> daisies;
  TANDEM_FIELDS(daisies)
};
struct Purse {
  Int<0, 999> coins;
  ChunkWindow<side> window;
  TANDEM_FIELDS(coins, window)
};
struct Note {
  Text<16> words;
  TANDEM_FIELDS(words)
};

struct Hit {};
struct Bell {};
struct Hop {};
struct Go {
  Destination to;
  TANDEM_FIELDS(to)
};
struct Greeting {
  Text<32> words;
  TANDEM_FIELDS(words)
};

using World =
    Tables<Table<Visitor, Predict::owned, Lag::compensated, Priority{.weight = 2}>,
           Table<Ball, Predict::visible, Show::now, Audience::in_range>,
           Table<Kite, Predict::none, Show::past, Lag::ignored, Audience::everyone, Saved::no>,
           Table<Stall, Audience::everyone, Saved::with_world>,
           Table<Lawn, Cells{.side = side}, Saved::with_chunk>,
           Table<Purse, Audience::owner, Saved::with_player>, Table<Note, Audience::team>>;
using Step = StepOf<World, Input>;

struct Stalls {
  using Source = Stall;

  explicit Stalls(Rows<const Stall> rows) {
    std::vector<Obstacle> all;
    for (const Entry<const Stall> stall : rows)
      all.push_back({.id = stall.id, .shape = Shape::circle(stall.row.pos, 10)});
    obstacles = Obstacles(std::move(all));
  }

  Obstacles obstacles;
};

inline void stroll(Visitor& visitor, Step& s) {
  const std::array body{Circle{.centre = visitor.pos, .radius = 4}};
  const Vec way = limit(s.input().move, 1) * 60 * s.dt();
  visitor.pos += s.derived<Stalls>().obstacles.slide(body, way).moved;
  if (s.input().toss && s.speed() > 0 && visitor.rest.every(400ms)) s.spawn(Ball{visitor.pos});
}

inline void roll(Ball& ball, Step& s) {
  ball.pos += direction(s.random().angle()) * s.dt();
  const SeenRows<Visitor> visitors = s.seen<Visitor>();
  for (const auto [id, owner, visitor] : visitors.near(ball.pos, 8)) {
    if (owner != s.owner()) s.send(id, Hit{});
  }
  const bool lonely = s.near<Visitor>(ball.pos, 500).empty() || s.all<Visitor>().empty();
  if (ball.life.done() || lonely) s.destroy();
}

inline void hop(Visitor& visitor, Hop /*command*/, Step& s) {
  if (s.sender() != s.owner() || s.find<Visitor>(s.id()) == nullptr || s.tick() == 0) return;
  visitor.pos += {0, 100};
  s.teleport();
}

inline void ring(Step& s, Hit /*hit*/) { s.broadcast(Bell{}); }

using Fair = Game<World, Input, Rules<stroll, roll, hop, ring, handles<Visitor, Hit>>,
                  Settings{.tick_rate = 30,
                           .snapshot_rate = 15,
                           .input_rate = 30,
                           .blend_ms = 80,
                           .jump_distance = 50,
                           .delay_ms = 100,
                           .rewind_ms = 300,
                           .predicted_rows = 64},
                  Commands<Hop, Go, Sampler>, Events<Greeting, Sampler, TurnedBack>>;

static_assert(std::is_same_v<Fair::Step, StepOf<Fair::World, Fair::Input>>);
static_assert(Fair::settings.ticks_per_snapshot() == 2 && Fair::settings.ticks_per_input() == 1);

}  // namespace fair
