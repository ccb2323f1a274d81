#pragma once
#include <tandem/rules.hpp>

namespace duel {
using namespace tandem;

using Pos = Vec2<Real<-512, 512, 256>>;  // range, and steps per unit
using Dir = Vec2<Real<-1, 1, 128>>;

struct Input {
  Dir move, aim;
  bool fire{};
  TANDEM_FIELDS(move, aim, fire)
};
struct Ship {
  Pos pos;
  Angle<8> facing;
  Int<0, 3> hp{3};
  Int<0, 999> score;
  Timer<1> reload;
  Name name;
  TANDEM_FIELDS(pos, facing, hp, score, reload, name)
};
struct Shot {
  Vec2<Real<-540, 540, 256>> pos;  // further than a ship can go, so one can fire along a wall
  Angle<10> heading;
  TANDEM_FIELDS(pos, heading)
};
struct Hit {
  PlayerId by;
};

using World = Tables<Table<Ship, Predict::owned, Lag::compensated>, Table<Shot, Predict::owned>>;
using Step = StepOf<World, Input>;

inline void steer(Ship& ship, Step& s) {
  ship.pos += limit(s.input().move, 1) * 240 * s.dt();
  ship.facing = angle_of(s.input().aim);
  if (s.input().fire && ship.reload.every(250ms)) s.spawn(Shot{ship.pos, angle_of(s.input().aim)});
}

inline void fly(Shot& shot, Step& s) {
  shot.pos += direction(shot.heading) * 640 * s.dt();
  if (shot.pos.x.at_limit() || shot.pos.y.at_limit()) return s.destroy();
  for (auto [id, owner, ship] : s.seen<Ship>())  // where the shooter saw them
    if (owner != s.owner() && within(ship.pos, shot.pos, 22)) {
      s.send(id, Hit{s.owner()});  // only the server has a handler
      return s.destroy();
    }
}

using Duel = Game<World, Input, Rules<steer, fly>, Settings{.tick_rate = 60, .snapshot_rate = 20}>;
}  // namespace duel
