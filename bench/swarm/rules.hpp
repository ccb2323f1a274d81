// What clients know of the swarm. There are no shared rules, so the codec is on its own.
#pragma once

#include <tandem/rules.hpp>

namespace swarm {
using namespace tandem;

inline constexpr int tick_rate = 20;
inline constexpr double steps_per_unit = 16;

using Coordinate = Real<0, 4096 - (1 / steps_per_unit), steps_per_unit>;
using Pos = Vec2<Coordinate>;
using Heading = Angle<8>;

struct Entity {
  Pos pos;
  Heading heading;
  Int<0, 255> health;
  Int<0, 3> team;
  TANDEM_FIELDS(pos, heading, health, team)
};

/// It is sent and received every tick, and moves nothing.
struct Input {
  Int<0, 255> steer;
  TANDEM_FIELDS(steer)
};

using Swarm = Game<Tables<Table<Entity>>, Input, Rules<>,
                   Settings{.tick_rate = tick_rate, .snapshot_rate = tick_rate}>;

}  // namespace swarm
