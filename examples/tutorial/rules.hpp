#pragma once

// What the server and every client both run.
#include <tandem/rules.hpp>

namespace game {
using namespace tandem;

using Pos = Vec2<Real<-400, 400, 64>>;  // the range, and the steps per unit

struct Input {
  Vec2<Real<-1, 1, 64>> move;
  bool dash = false;
  TANDEM_FIELDS(move, dash)
};

struct Walker {
  Pos pos;
  Timer<1> dashing, resting;
  TANDEM_FIELDS(pos, dashing, resting)
};
struct Score {
  Name name;
  Int<0, 1'000'000> gems;
  TANDEM_FIELDS(name, gems)
};
struct Gem {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Flag {
  Pos pos;
  Name name;
  TANDEM_FIELDS(pos, name)
};
struct Plant {};

using World = Tables<Table<Walker, Predict::owned>, Table<Score, Saved::with_player>, Table<Gem>,
                     Table<Flag, Saved::with_world>>;
using Step = StepOf<World, Input>;

inline void walk(Walker& walker, Step& s) {
  if (s.input().dash && walker.resting.every(1s)) walker.dashing.start(200ms);
  const double speed = walker.dashing.done() ? 260 : 900;
  walker.pos += limit(s.input().move, 1) * speed * s.dt();
}

using MyGame = Game<World, Input, Rules<walk>, Settings{}, Commands<Plant>>;

}  // namespace game
