#pragma once

#include <array>

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"
#include "steering.hpp"

// The state of the own character.
namespace planets::hud {

inline constexpr double low_health = weapon::tap_damage;  ///< Any fresh shot would kill.

/// Health, and energy with what the shot being charged will take of it.
inline void draw_vitals(const Character& me, const Layout& layout, Canvas& canvas) {
  constexpr Colour healthy = Colour::hex(0x6ff0a8);
  Painter screen = canvas.screen();
  const Box& box = layout.vitals;
  const Vec size = box.size();
  ui::plate(screen, box.centre(), size);
  const double left = box.low.x + (2.2 * layout.text);
  const double width = box.high.x - 10 - left;
  const Vec health{left + (width / 2), box.low.y + (0.33 * size.y)};
  const Vec energy{health.x, box.low.y + (0.71 * size.y)};

  const Colour state = me.health > low_health
                           ? healthy
                           : mix(colours::danger, colours::white, 0.4 * pulse(canvas, 2));
  ui::bar(screen, health, {width, 0.22 * size.y}, me.health / vitals::full_health, state);
  const Vec cross{box.low.x + (1.2 * layout.text), health.y};
  for (const Vec arm : {Vec{3.5, 0}, Vec{0, 3.5}})
    screen.line(cross - arm, cross + arm, 2.6, state);

  const double stored = me.inner.energy / vitals::full_energy;
  ui::bar(screen, energy, {width, 0.15 * size.y}, stored, gold);
  screen.shape(shapes::diamond, {cross.x, energy.y}, 5, maths::pi / 2, gold);
  if (me.charge == 0) return;
  const double cost = maths::min(damage_at(me.charge) / vitals::full_energy, stored);
  screen.box({left + (width * (stored - (cost / 2))), energy.y}, {width * cost, 0.15 * size.y},
             colours::white, {.corner = size.y});
}

/// Around the character, where the eyes are: charge as a ring, and missing energy as an arc.
inline void draw_charge(const Character& me, Canvas& canvas) {
  Painter screen = canvas.screen();
  const auto [at, radius] = halo_of(me, canvas);
  const double extra =
      (damage_at(me.charge) - weapon::tap_damage) / (weapon::full_damage - weapon::tap_damage);
  const bool full = me.charge.at_limit() && me.charge > 0;
  screen.arc(at, radius, (maths::pi / 2) - (maths::pi * extra), maths::tau * extra, full ? 3 : 2,
             full ? colours::white : gold.faded(0.9), {.glow = full ? 7.0 : 0.0});

  const double stored = me.inner.energy / vitals::full_energy;
  const double opacity = maths::min(8 * (1 - stored), 1);
  constexpr double sweep = 1.3;
  screen.arc(at, radius + 6, sweep / 2, -sweep, 4.5, colours::night.faded(0.6 * opacity));
  screen.arc(at, radius + 6, sweep / 2, -sweep * stored, 2.5, gold.faded(opacity));
}

/// Reddens the screen's edges: after a hit, and in beats while health is low. It is paint rather
/// than light, which a bright haze would drown.
inline void draw_danger(const Character& me, double pain, Canvas& canvas) {
  constexpr Colour blood = Colour::hex(0xb00018);
  constexpr int coats = 10;
  const double beat = me.health <= low_health ? 0.45 + (0.25 * pulse(canvas, 1.1)) : 0;
  const double strength = maths::max(pain, beat);
  if (strength < 0.03) return;
  const Vec size = canvas.screen_size();
  for (int coat = 1; coat <= coats; ++coat) {
    const double depth = 0.09 * maths::min(size.x, size.y) * coat / coats;
    canvas.screen().box(size / 2, size - Vec{depth, depth},
                        blood.faded(0.25 * strength * (coats + 1 - coat) / coats),
                        {.outline = depth});
  }
}

/// Bright while a leap is possible.
inline void draw_leap_button(const Character& me, const Layout& layout, Canvas& canvas) {
  if (!layout.touch) return;
  const auto [at, radius] = layout.leap;
  canvas.controls().touch_zone({at - Vec{radius + 6, radius + 6}, layout.screen}, leap_key);
  const bool ready = me.grounded && me.inner.energy >= vitals::leap_cost;
  const Colour ink = colours::white.faded(ready ? 0.95 : 0.35);
  Painter screen = canvas.screen();
  screen.circle(
      at, radius,
      canvas.controls().down(leap_key) ? colours::mist.faded(0.5) : colours::night.faded(0.5));
  screen.circle(at, radius, ink.faded(0.7), {.outline = 2});
  for (const Vec tip : {at - Vec{0, 19}, at - Vec{0, 10}}) {
    for (const double side : {-9.0, 9.0}) screen.line(tip, tip + Vec{side, 8}, 2.5, ink);
  }
  screen.text(at + Vec{0, 13}, "LEAP", {.size = 12, .colour = ink, .bold = true});
}

/// What standing on this planet is doing to its claim.
inline void draw_capture(const Situation& s, const Layout& layout, Canvas& canvas) {
  const auto* claim = s.frame.find<Claim>(s.underfoot);
  const auto* planet = s.frame.find<Planet>(s.underfoot);
  if (claim == nullptr || planet == nullptr) return;
  const Team team = s.player.team;
  const double share = claim->share_of(team);

  ui::Phrase doing{share < 0 ? "Freeing" : "Capturing"};
  if (claim->holder == team) doing = {"Holding"};
  if (claim->contested) doing = {"Fighting for", mix(gold, colours::white, pulse(canvas, 2))};
  const std::array<ui::Phrase, 3> phrases{
      {doing,
       {std::string(planet_name(*planet)), ink_of(claim->holder)},
       {"+" + digits(planet->worth), gold}}};
  const Box box =
      ui::caption(canvas.screen(), layout.status, phrases, {.size = layout.text + 1, .bold = true});
  if (share == 1 && !claim->contested) return;
  const Vec under{layout.status.x, box.high.y + 6};
  ui::plate(canvas.screen(), under, {box.size().x - 12, 10});
  ui::bar(canvas.screen(), under, {box.size().x - 16, 6}, std::abs(share),
          colour_of(share < 0 ? rival_of(team) : team));
}

}  // namespace planets::hud
