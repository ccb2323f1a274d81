// What clients know of the bodies. There are no shared rules, so the codec is on its own.
#pragma once

#include <tandem/rules.hpp>

namespace tumble {
using namespace tandem;

inline constexpr int tick_rate = 30;
inline constexpr double half_side = 30;  ///< Of the box. Its floor is at z = 0.

struct Body {
  Vec3<Real<-half_side, half_side, 100>> pos;
  Rotation<1000> rotation;
  TANDEM_FIELDS(pos, rotation)
};

struct Input {};

using Tumble = Game<Tables<Table<Body>>, Input, Rules<>,
                    Settings{.tick_rate = tick_rate, .snapshot_rate = tick_rate}>;

}  // namespace tumble
