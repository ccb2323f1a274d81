#pragma once

// What the server and every client both run: how the mallets and the puck move.
#include <tandem/rules.hpp>

namespace hockey {
using namespace tandem;

inline constexpr int sides = 4, goals_to_win = 5;
inline constexpr double wall = 400, corner_radius = 130, goal_width = 300;
inline constexpr double mallet_radius = 40, puck_radius = 22;
inline constexpr Vec home{0, 310};

using Pos = Vec2<Real<-480, 480, 32>>;
using Velocity = Vec2<Real<-1200, 1200, 8>>;

// A place, not a direction: other clients repeat our last input, and a place stays right longer.
struct Input {
  Vec2<Real<-800, 800, 1>> from_home;  // so that no input means guarding the goal
  TANDEM_FIELDS(from_home)
};
struct Mallet {
  Int<0, sides - 1> side;
  Pos pos;
  Velocity velocity;
  TANDEM_FIELDS(side, pos, velocity)
};
struct Puck {
  Pos pos;
  Velocity velocity;
  Timer<5> waiting;
  PlayerId hitter, earlier_hitter;
  TANDEM_FIELDS(pos, velocity, waiting, hitter, earlier_hitter)
};
struct Score {
  Name name;
  Int<0, goals_to_win> goals;
  TANDEM_FIELDS(name, goals)
};

// Rows that collide must be on one clock, so every client predicts all of them.
using World = Tables<Table<Mallet, Predict::visible, Show::now>,
                     Table<Puck, Predict::visible, Show::now>, Table<Score>>;
using Step = StepOf<World, Input>;

// Each player thinks of their own goal as the bottom one. These turn that view to the rink's and
// back.
inline Vec to_rink(Vec place, int side) {
  for (int turn = 0; turn < side; ++turn) place = perpendicular(place);
  return place;
}
inline Vec to_own_view(Vec place, int side) { return to_rink(place, sides - side); }

// The nearest place where a disc fits inside the rounded walls.
inline Vec inside_walls(Vec place, double radius) {
  const double flat = wall - corner_radius;
  const Vec core{maths::clamp(place.x, -flat, flat), maths::clamp(place.y, -flat, flat)};
  return core + limit(place - core, corner_radius - radius);
}

inline void steer(Mallet& mallet, Step& s) {
  Vec target = home + s.input().from_home;
  target.y = maths::clamp(target.y, 2 * mallet_radius, wall);
  const double room = target.y - mallet_radius;  // a player keeps to their own quarter
  target.x = maths::clamp(target.x, -room, room);
  target = to_rink(inside_walls(target, mallet_radius), mallet.side);
  mallet.velocity = limit((target - mallet.pos) * 25, 1000);
  mallet.pos += mallet.velocity * s.dt();
}

inline void bounce_off_mallets(Puck& puck, Step& s) {
  if (!puck.waiting.done()) return;
  for (const auto [id, owner, mallet] : s.near<Mallet>(puck.pos, mallet_radius + puck_radius)) {
    const Vec away = unit(puck.pos - mallet.pos, {0, 1});
    const double closing_speed = maths::max(dot(mallet.velocity - puck.velocity, away), 0.0);
    puck.velocity = limit(puck.velocity + away * closing_speed * 1.8, 950);
    puck.pos = mallet.pos + away * (mallet_radius + puck_radius);
    if (owner != puck.hitter) puck.earlier_hitter = puck.hitter;
    puck.hitter = owner;
  }
}

inline void glide(Puck& puck, Step& s) {
  if (!puck.waiting.done()) return;
  // Friction spares a slow puck, which would otherwise stop where nobody can reach it.
  if (length(puck.velocity) > 300) puck.velocity = puck.velocity * (1 - 0.35 * s.dt());
  puck.pos += puck.velocity * s.dt();

  const Vec pos = puck.pos;
  const bool facing_a_goal = maths::min(std::abs(pos.x), std::abs(pos.y)) < goal_width / 2;
  const Vec inside = inside_walls(pos, puck_radius);
  if (facing_a_goal || within(pos, inside, 0.01)) return;
  const Vec inwards = unit(inside - pos);
  if (dot(puck.velocity, inwards) < 0) puck.velocity = reflect(puck.velocity, inwards);
  puck.pos = inside;
}

struct Goal {
  PlayerId scorer;
  Pos pos;
  TANDEM_FIELDS(scorer, pos)
};

using Hockey = Game<World, Input, Rules<steer, bounce_off_mallets, glide>,
                    Settings{.snapshot_rate = 30, .jump_distance = 300}, Commands<>, Events<Goal>>;

}  // namespace hockey
