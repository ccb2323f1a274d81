#pragma once

#include <array>
#include <cstddef>

#include "sprites/creatures.hpp"
#include "window.hpp"

// What heroes and creatures share, and the creatures.
namespace realm::art {

/// The state of a body's animation. Times are the canvas's.
struct Pose {
  static constexpr double long_ago = -100;

  Vec pos;
  double pace = 0;    ///< In tiles a second.
  double walked = 0;  ///< In tiles.
  double struck = long_ago;
  double hurt = long_ago;
  double dashed = long_ago;
  double arrived = long_ago;
  Vec dash_start;
  bool backhand = false;

  void move(Vec to, double dt) {
    const double way = within(to, pos, settings.jump_distance) ? distance(to, pos) : 0;
    if (dt > 0) pace += ((way / dt) - pace) * maths::easing(dt, 1.0 / 18);
    walked += way;
    pos = to;
  }

  bool walking() const { return pace > 0.4; }

  /// Flashes after a hit, and comes together after a spawn.
  Paint paint(Colour main, double seconds) const {
    Paint paint{.main = main};
    if (seconds - hurt < 0.12) paint.wash = colours::white.faded(0.85);
    if (seconds - hurt < 0.2) paint.tear = 1;
    const double forming = 1 - ((seconds - arrived) / 0.5);
    if (forming <= 0) return paint;
    paint.wash = palette::wire.faded(forming);
    paint.tear = std::ceil(5 * forming);
    return paint;
  }
};

/// From a body's position down to where it is drawn to stand.
inline constexpr Vec to_feet{0, 4 * pixel};

inline void draw_footing(Painter painter, const Window& window, Vec foot, double width) {
  if (!window.wet(foot - to_feet)) return draw_shadow(painter, foot, width);
  const double age = fraction(1.2 * window.seconds);
  const Vec size{width, 0.4 * width};
  painter.box(foot - Vec{0, pixel}, size * (1.2 + (0.8 * age)),
              palette::foam.faded(0.4 * (1 - age)), {.corner = width});
  painter.box(foot - Vec{0, 0.5 * pixel}, {1.1 * width, 2 * pixel}, palette::foam.faded(0.8));
}

struct Breed {
  const std::array<Sprite, 2>* steps;
  Colour colour;
  double stride;  ///< In tiles.
};

inline Breed breed_of(Species species) {
  switch (species) {
    case Species::slime: return {&sprites::slime, Colour::hex(0xa6e04a), 0.55};
    case Species::wolf: return {&sprites::wolf, Colour::hex(0x9a9cc0), 0.5};
    case Species::skeleton: return {&sprites::skeleton, Colour::hex(0xf0e8d4), 0.4};
    case Species::golem: break;
  }
  return {&sprites::golem, Colour::hex(0xb08468), 0.5};
}

inline void draw_creature(Painter painter, const Window& window, const Creature& creature,
                          const Pose& pose) {
  const Breed breed = breed_of(creature.species);
  const Vec ahead = direction(creature.facing);
  const double bite = (window.seconds - pose.struck) / 0.25;
  const double lunge = bite < 1 ? maths::sin(maths::pi * bite) : 0;
  const double cycle = pose.walking() ? fraction(pose.walked / (2 * breed.stride)) : 0;
  const bool second = cycle > 0.5 || lunge > 0;
  const bool hunting = creature.gait == Gait::chase || window.seconds - pose.struck < 1.5;

  Paint paint = pose.paint(breed.colour, window.seconds);
  paint.trim = hunting ? palette::danger : palette::gold;
  if (hunting) paint.edge = Colour::hex(0x7a1230);
  if (ahead.x < 0) paint.scale.x = -pixel;
  if (window.wet(creature.pos)) paint.sunk = 3;
  double hop = second ? pixel : 0;
  if (creature.species == Species::slime) {
    hop = 0.3 * maths::max(0, -maths::sin(maths::tau * cycle));
    paint.scale.y *= 1 + (0.07 * maths::sin((4 * window.seconds) + pose.walked));
  }

  const Sprite& sprite = (*breed.steps)[second ? 1 : 0];
  const Vec foot = window.sharp(creature.pos + to_feet + (ahead * (0.4 * lunge)));
  draw_footing(painter, window, foot, 0.8 * sprite.size().x * pixel);
  sprite.stand(painter, foot - Vec{0, hop}, paint);
  if (lunge == 0) return;
  // Jaws, closing on what it bit.
  for (int tooth = 0; tooth < 6; ++tooth) {
    const Vec place{((tooth % 3) - 1) * 2.5, (tooth < 3 ? -1 : 1) * (5 - (4 * bite))};
    painter.box(creature.pos + ahead + (place * pixel), Vec{1.4, 2.5} * pixel, palette::paper);
  }
}

inline void draw_health(Painter painter, const Window& window, const Creature& creature) {
  const double full = type_of(creature.species).health;
  if (creature.health >= full) return;
  const double height = (*breed_of(creature.species).steps)[0].size().y + 3;
  draw_bar(painter, window.sharp(creature.pos + to_feet) - Vec{0, height * pixel},
           0.6 + (full / 240), creature.health / full, palette::danger);
}

}  // namespace realm::art
