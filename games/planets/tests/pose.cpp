// Pins a character's pose after 300 ticks of scripted input, in which it lands, walks, leaps,
// steers and fires. Several toolchains build this file, so it uses no test framework.
#include <array>
#include <cstdio>

#include "../rules.hpp"
#include "../server/creation.hpp"

namespace {
using namespace planets;

/// In the fields' own steps: x, y, up, and the velocity's x and y.
using Pose = std::array<int, 5>;
constexpr Pose pinned{6604, -45987, 3094, -9371, -2726};

Input input_at(Tick tick) {
  if (tick < 40) return {.move = {0, 1}};
  if (tick < 160) return {.move = {1, 0.2}, .fire = true};
  if (tick < 240) return {.move = {-0.6, -0.8}, .fire = true, .leap = true};
  return {.move = {-1, 0.3}, .aim = 0.5};
}

}  // namespace

int main() {
  const PlayerId me{1};
  detail::World world{detail::game_info<Planets>().tables};
  Random random{7};
  const Planet planet = creation::heptagon({}, 300, random);
  const Character start{.pos = {10, -400}, .up = -1.2, .team = Team::decla};
  world.tables[Planets::table_of<Planet>()].put({.id = Id{1}}, &planet);
  auto& characters = world.tables[Planets::table_of<Character>()];
  characters.put({.id = Id{2}, .owner = me}, &start);
  const Character& character = Rows<const Character>{characters}[0].row;

  detail::Simulation simulation{detail::game_info<Planets>(), me};
  int ticks_on_foot = 0;
  for (Tick tick = 0; tick < 300; ++tick) {
    const detail::HeldInput<Input> held{.input = input_at(tick)};
    world.hold_input(me, &held);
    simulation.step(world, {});
    ticks_on_foot += character.grounded ? 1 : 0;
  }

  const Pose pose{static_cast<int>(character.pos.x * 64), static_cast<int>(character.pos.y * 64),
                  character.up.steps(), static_cast<int>(character.inner.velocity.x * 16),
                  static_cast<int>(character.inner.velocity.y * 16)};
  std::printf("pose {%d, %d, %d, %d, %d} after %d ticks on foot and %d leaps\n", pose[0], pose[1],
              pose[2], pose[3], pose[4], ticks_on_foot, character.leaps.since({}));
  return pose == pinned && ticks_on_foot > 50 && character.leaps.since({}) == 1 ? 0 : 1;
}
