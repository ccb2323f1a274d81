#pragma once

#include <array>

#include "theme.hpp"

// The interface's own small pictures. Each fills about `2 * radius` points each way.
namespace realm::hud::glyph {

inline void crown(Painter screen, Vec at, double radius, Colour colour) {
  constexpr std::array<Vec, 7> corners{
      {{-0.8, 0.6}, {-1, -0.6}, {-0.42, -0.15}, {0, -0.85}, {0.42, -0.15}, {1, -0.6}, {0.8, 0.6}}};
  screen.shape(corners, at, radius, 0, colour);
}

inline void pack(Painter screen, Vec at, double radius, Colour colour) {
  screen.arc(at - Vec{0, 0.5 * radius}, 0.42 * radius, maths::pi, maths::pi, 2, colour);
  screen.box(at + Vec{0, 0.25 * radius}, Vec{1.7, 1.4} * radius, colour, {.corner = 3});
  screen.box(at + Vec{0, 0.1 * radius}, {1.7 * radius, 1.5}, ink::panel);
  screen.box(at + Vec{0, 0.2 * radius}, Vec{0.4, 0.5} * radius, ink::panel);
}

inline void speech(Painter screen, Vec at, double radius, Colour colour) {
  screen.box(at - Vec{0, 0.15 * radius}, Vec{2, 1.35} * radius, colour, {.corner = 3});
  screen.shape(shapes::triangle, at + (Vec{-0.4, 0.5} * radius), 0.5 * radius, 1.9, colour);
  for (const double x : {-0.5, 0.0, 0.5})
    screen.box(at + (Vec{x, -0.15} * radius), {2.5, 2.5}, ink::panel);
}

inline void podium(Painter screen, Vec at, double radius, Colour colour) {
  for (const Vec step : {Vec{-0.7, 1.1}, Vec{0, 1.7}, Vec{0.7, 0.7}})
    screen.box(at + (Vec{step.x, 0.85 - (step.y / 2)} * radius), Vec{0.58, step.y} * radius,
               colour);
}

inline void dash(Painter screen, Vec at, double radius, Colour colour) {
  for (const double x : {-0.1, 0.7}) {
    for (const double y : {-0.7, 0.7})
      screen.line(at + (Vec{x - 0.6, y} * radius), at + Vec{x * radius, 0}, 3, colour);
  }
}

inline void lock(Painter screen, Vec at, double radius, Colour colour) {
  screen.arc(at - Vec{0, 0.2 * radius}, 0.55 * radius, maths::pi, maths::pi, 1.5, colour);
  screen.box(at + Vec{0, 0.4 * radius}, Vec{1.7, 1.2} * radius, colour);
}

/// Points along `angle`, with a dark edge for any ground.
inline void arrow(Painter screen, Vec at, double radius, double angle, Colour colour) {
  screen.shape(shapes::dart, at, radius, angle, ink::panel.faded(colour.alpha), {.outline = 3});
  screen.shape(shapes::dart, at, radius, angle, colour);
}

}  // namespace realm::hud::glyph
