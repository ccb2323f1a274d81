#pragma once

#include <array>

#include "situation.hpp"

// Everyone's cursors.
namespace towers::hud {

/// Among more players than this, names would cover the field.
inline constexpr std::size_t most_named_cursors = 12;

inline void draw_arrow(Painter painter, Vec tip, Colour colour) {
  constexpr double size = 11;
  constexpr double angle = -2.05;
  const Vec at = tip - (direction(angle) * size);
  painter.shape(shapes::dart, at, size, angle, colour);
  painter.shape(shapes::dart, at, size, angle, ink, {.outline = 1.6});
}

inline void draw_teammates_cursors(const Situation& s) {
  Painter screen = s.screen();
  const auto cursors = s.frame.all<Cursor>();
  // In a crowd, only those near one's own pointer are named.
  const bool crowd = cursors.size() > most_named_cursors;
  for (const auto [id, owner, cursor] : cursors) {
    if (!cursor.shown || s.is_me(id)) continue;
    const Vec at = s.field.to_screen(cursor.pos);
    const Colour theirs = colour_of(id.player());
    draw_arrow(screen, at, theirs);
    if (crowd && !within(at, s.canvas.controls().screen_pointer(), 3 * s.field.scale())) continue;
    const std::string_view name = s.name_of(id.player());
    const TextStyle style = bold(11, Align::centre, 90);
    const Vec corner = at + Vec{12, 17};
    const Box tag = kept_inside({corner, corner + Vec{screen.text_width(name, style) + 12, 18}},
                                s.layout.garden);
    draw_sheet(screen, tag, mix(theirs, paper, 0.35), 9);
    screen.text(tag.centre(), name, style);
  }
}

/// The ring within which it gathers orbs.
inline void draw_own_cursor(const Situation& s, Vec at) {
  constexpr int dashes = 12;
  Painter screen = s.screen();
  const Colour own = colour_of(s.frame.me());
  const double reach = s.hand.reach * s.field.scale();
  screen.circle(at, reach, own.faded(0.13));
  for (int i = 0; i < dashes; ++i) {
    const double start = (s.now() * 0.4) + (i * maths::tau / dashes);
    screen.arc(at, reach, start, 0.55 * maths::tau / dashes, 4, ink.faded(0.45));
    screen.arc(at, reach, start, 0.55 * maths::tau / dashes, 2.2, own);
  }
  screen.circle(at, 4.5, ink);
  screen.circle(at, 3, own);
}

}  // namespace towers::hud
