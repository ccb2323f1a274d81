#pragma once

#include <array>
#include <cstddef>

#include "pen.hpp"

// What is worth having: orbs and honey.
namespace towers::art {

/// By grade.
inline constexpr std::array orb_colours{Colour::hex(0x8ff0ff), Colour::hex(0x2f7df0),
                                        Colour::hex(0xffd23a), Colour::hex(0xa63df2)};
static_assert(orb_colours.size() == orb_values.size(), "Give the new orb a look");

constexpr Colour orb_colour(int grade) { return orb_colours[static_cast<std::size_t>(grade)]; }

/// A dewdrop, a diamond, a star and a cut jewel.
inline void draw_gem(const Pen& pen, int grade) {
  static const auto five_points = star<5>(0.55);
  const Colour colour = orb_colour(grade);
  if (grade == 0) pen.ball({}, 0.7, colour);
  if (grade == 1) pen.part({}, 0.9, upwards).plate(shapes::diamond, colour);
  if (grade == 2) pen.part({0, 0.06}, 0.94, upwards).plate(five_points, colour);
  if (grade == 3) {
    pen.plate(corners({{-0.5, -0.68}, {0.5, -0.68}, {0.9, -0.16}, {0, 0.88}, {-0.9, -0.16}}),
              colour);
    pen.patch(corners({{0, -0.68}, {0.36, -0.16}, {0, 0.84}, {-0.36, -0.16}}),
              palette::lighter(colour, 0.3));
    pen.stroke({-0.84, -0.16}, {0.84, -0.16}, 0.07, palette::lighter(colour, 0.6));
    return pen.stroke({-0.46, -0.5}, {-0.58, -0.34}, 0.13, colours::white);
  }
  pen.disc({-0.17, -0.2}, grade == 0 ? 0.24 : 0.16, colours::white);
}

/// A glass pot from the side, `full` from 0 to 1.
inline void draw_pot(const Pen& pen, double full) {
  const Colour glass = Colour::hex(0xe6f3ee);
  pen.blob({{{-0.3, -0.02}, {0.3, -0.02}, 0.5},
            {{-0.3, 0.4}, {0.3, 0.4}, 0.5},
            {{-0.6, 0}, {-0.6, 0.4}, 0.2},
            {{0.6, 0}, {0.6, 0.4}, 0.2}},
           glass);
  if (full > 0) {
    // Half of the inside, from the bottom up; the honey is the part of it under its level.
    static constexpr std::array<Vec, 7> wall{{{0.36, 0.84},
                                              {0.56, 0.76},
                                              {0.69, 0.6},
                                              {0.74, 0.4},
                                              {0.74, 0},
                                              {0.68, -0.22},
                                              {0.5, -0.42}}};
    const double level = maths::lerp(0.76, wall.back().y, maths::min(full, 1));
    std::array<Vec, 2 * wall.size()> honey;
    std::size_t count = 1;
    honey[0] = wall[0];
    for (; count < wall.size() && wall[count - 1].y > level; ++count) {
      const Vec rise = wall[count] - wall[count - 1];
      honey[count] = wall[count - 1] + (rise * maths::min((level - wall[count - 1].y) / rise.y, 1));
    }
    for (std::size_t i = 0; i < count; ++i) honey[(2 * count) - 1 - i] = {-honey[i].x, honey[i].y};
    pen.patch(std::span(honey).first(2 * count), palette::honey);
    const double surface = honey[count - 1].x - 0.06;
    pen.stroke({-surface, level}, {surface, level}, 0.1, palette::sun);
  }
  pen.stroke({-0.54, -0.08}, {-0.54, 0.34}, 0.12, colours::white.faded(0.75));
  pen.pod({0.18, -0.6}, {0.42, -0.88}, 0.06, palette::wood);
  pen.pod({-0.46, -0.58}, {0.46, -0.58}, 0.13, Colour::hex(0xe2574c));
  for (const double x : {-0.36, 0.0, 0.36}) pen.disc({x, -0.58}, 0.06, palette::paper);
}

}  // namespace towers::art
