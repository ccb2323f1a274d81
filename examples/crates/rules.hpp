#pragma once

// What the server and every client both know. Only hands are predicted: Box2D moves the rest.
#include <tandem/rules.hpp>

namespace crates {
using namespace tandem;

inline constexpr Vec pit_size{800, 800};
inline constexpr std::size_t most_toys = 40;

using Pos = Vec2<Real<-400, 400, 16>>;

TANDEM_ENUM(Kind, crate, ball)

struct Input {
  Pos pointer;
  bool closed = false;
  TANDEM_FIELDS(pointer, closed)
};
struct Hand {
  Name name;
  Pos pos;
  bool closed = false;
  TANDEM_FIELDS(name, pos, closed)
};
struct Toy {
  Kind kind = Kind::crate;
  Int<28, 52> radius;  // of a crate, half its side
  Pos pos;
  Angle<12> angle;
  TANDEM_FIELDS(kind, radius, pos, angle)
};
// Apart from Hand, as the server decides it and would spoil the hand's prediction.
struct Grip {
  Id toy;
  Pos spot;  // where on the toy, from its centre, as if it were upright
  TANDEM_FIELDS(toy, spot)
};
struct Drop {
  Kind kind = Kind::crate;
  TANDEM_FIELDS(kind)
};

using World = Tables<Table<Hand, Predict::owned>, Table<Toy, Lag::compensated>, Table<Grip>>;
using Step = StepOf<World, Input>;

inline void move_hand(Hand& hand, Step& s) {
  hand.pos = s.input().pointer;
  hand.closed = s.input().closed;
}

using Crates = Game<World, Input, Rules<move_hand>, Settings{.snapshot_rate = 30, .delay_ms = 70},
                    Commands<Drop>>;

}  // namespace crates
