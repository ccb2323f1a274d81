#pragma once

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// Every planet and who holds it, and the own place.
inline void draw_minimap(const Situation& s, const Layout& layout, Canvas& canvas) {
  Painter screen = canvas.screen();
  const Vec middle = layout.map.centre();
  const double radius = layout.map.size().x / 2;
  const double scale = radius / (world_radius + 250);
  screen.circle(middle, radius, colours::night.faded(0.88));
  screen.circle(middle, radius, colours::mist.faded(0.25), {.outline = 1});

  for (const auto [id, owner, planet] : s.frame.all<Planet>()) {
    const auto* claim = s.frame.find<Claim>(id);
    if (claim == nullptr) continue;
    const Vec at = middle + planet.pos * scale;
    const double size = maths::max(planet.radius * scale, 3);
    const bool held = claim->holder != Team::none;
    screen.circle(at, size, held ? colour_of(claim->holder) : colours::mist.faded(0.55));
    if (held) draw_badge(screen, at, 0.42 * size, claim->holder, colours::night.faded(0.75));
    // The ring is how firmly it is held, or how nearly taken.
    const Colour leader = ink_of(claim->balance > 0 ? Team::decla : Team::red);
    screen.arc(at, size + 1.5, -maths::pi / 2, maths::tau * std::abs(claim->balance), 1,
               claim->contested ? colours::white.faded(pulse(canvas, 2)) : leader);
  }

  if (s.me == nullptr) return;
  const Vec at = middle + limit(s.me->pos * scale, radius - 2);
  screen.circle(at, 4.5, colours::night);
  screen.circle(at, 3, gold);
  screen.circle(at, 5 + (2 * pulse(canvas, 1)), gold.faded(0.5), {.outline = 1});
}

}  // namespace planets::hud
