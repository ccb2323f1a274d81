#pragma once

#include "bug_parts.hpp"

namespace towers::art {

inline void draw_stag(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.hip = -0.2, .reach = 0.78}, swing);
  for (const Pen& side : pen.both_sides()) {
    side.part({0.35, 0.15}, 1, 0.1 * swing)
        .blob({{{}, {0.28, 0.24}, 0.07},
               {{0.28, 0.24}, {0.6, 0.02}, 0.05},
               {{0.26, 0.22}, {0.34, 0.02}, 0.035}},
              Colour::hex(0xf2d6a2));
  }
  pen.pod({-0.52, 0}, {-0.3, 0}, 0.42, coat);
  draw_seam(pen, -0.92, 0, 0.42);
  pen.pod({0.32, -0.12}, {0.32, 0.12}, 0.17, palette::darker(coat, 0.5));
  pen.pod({0.04, -0.18}, {0.04, 0.18}, 0.2, palette::darker(coat));
  draw_eyes(pen, {0.37, 0.15}, 0.075, palette::sun);
  draw_crown(pen.part({}, 0.25));
}

inline void draw_queen(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.hip = 0.22, .reach = 0.72, .width = 0.06}, swing);
  draw_feelers(pen, {0.7, 0.08}, {0.86, 0.32}, {0.98, 0.22});
  const Pen belly = pen.part({0.1, 0}, 1, 0.06 * swing);
  belly.ball({-0.82, 0}, 0.24, palette::darker(coat, 0.1));
  belly.ball({-0.58, 0}, 0.4, coat);
  belly.ball({-0.3, 0}, 0.44, palette::lighter(coat, 0.25));
  for (const Vec egg : {Vec{-0.45, 0.2}, Vec{-0.52, -0.1}, Vec{-0.26, -0.25}, Vec{-0.28, 0.03}})
    belly.disc(egg, 0.08, palette::paper);
  const Colour head = Colour::hex(0x8d2f66);
  pen.ball({0.26, 0}, 0.22, head);
  pen.ball({0.58, 0}, 0.23, head);
  draw_eyes(pen, {0.67, 0.12}, 0.08, palette::sun);
  draw_crown(pen.part({0.34, 0}, 0.25));
}

inline void draw_hornet(const Pen& pen, Colour coat, double swing) {
  draw_feelers(pen, {0.7, 0.08}, {0.9, 0.16}, {0.96, 0.36});
  pen.plate(corners({{-1, 0}, {-0.65, -0.1}, {-0.65, 0.1}}), palette::paper);
  pen.pod({-0.45, 0}, {-0.25, 0}, 0.3, coat);
  pen.stroke({-0.56, -0.24}, {-0.56, 0.24}, 0.11, palette::ink);
  pen.stroke({-0.32, -0.27}, {-0.32, 0.27}, 0.12, palette::ink);
  for (const Pen& side : pen.both_sides()) {
    const Pen wing = side.part({0.2, 0.1}, 1, 0.18 * swing);
    wing.pod({-0.1, 0.15}, {-0.42, 0.48}, 0.1, Colour::hex(0xc4e4f2));
    wing.pod({-0.02, 0.2}, {-0.15, 0.68}, 0.15, Colour::hex(0xeaf8ff));
    wing.stroke({}, {-0.15, 0.68}, 0.025, palette::ink);
  }
  pen.ball({0.18, 0}, 0.26, palette::bark);
  pen.pod({0.58, -0.08}, {0.58, 0.08}, 0.19, coat);
  draw_eyes(pen, {0.62, 0.15}, 0.1, palette::danger);
  draw_crown(pen.part({0.22, 0}, 0.24));
}

inline void draw_goliath(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.hip = -0.12, .reach = 0.88, .width = 0.12}, swing);
  const Colour bone = Colour::hex(0xf4ead2);
  pen.blob(
      {{{0.5, 0}, {0.8, 0}, 0.08}, {{0.8, 0}, {0.94, 0.16}, 0.05}, {{0.8, 0}, {0.94, -0.16}, 0.05}},
      bone);
  pen.pod({-0.42, 0}, {-0.28, 0}, 0.54, coat);
  pen.stroke({-0.95, 0}, {0, 0}, 0.05, palette::ink);
  for (const Pen& side : pen.both_sides()) {
    side.strokes({{-0.76, 0.16}, {-0.58, 0.34}, {-0.44, 0.16}, {-0.26, 0.38}}, 0.08, bone);
    side.plate(corners({{0.55, 0.56}, {0.05, 0.42}, {0.25, 0.2}}), bone);
  }
  pen.pod({0.5, -0.08}, {0.5, 0.08}, 0.17, palette::darker(coat, 0.5));
  pen.pod({0.16, -0.18}, {0.16, 0.18}, 0.27, palette::lighter(coat, 0.15));
  draw_eyes(pen, {0.55, 0.14}, 0.07, palette::flame);
  draw_crown(pen.part({0.14, 0}, 0.25));
}

}  // namespace towers::art
