#pragma once

// What the server and every client both run.
#include <tandem/rules.hpp>

namespace game {
using namespace tandem;

using Pos = Vec2<Real<-400, 400, 64>>;  // the range, and the steps per unit

struct Input {
  Vec2<Real<-1, 1, 64>> move;
  TANDEM_FIELDS(move)
};

struct Walker {
  Pos pos;
  TANDEM_FIELDS(pos)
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

using World = Tables<Table<Walker, Predict::owned>, Table<Score>, Table<Gem>>;
using Step = StepOf<World, Input>;

inline void walk(Walker& walker, Step& s) {
  const double speed = 260;
  walker.pos += limit(s.input().move, 1) * speed * s.dt();
}

using MyGame = Game<World, Input, Rules<walk>>;

}  // namespace game
