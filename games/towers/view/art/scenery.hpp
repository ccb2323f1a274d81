#pragma once

#include "pen.hpp"
#include "season.hpp"

// The things that stand about in a garden. All are upright, and lit from the top left.
namespace towers::art {

inline void draw_tree(const Pen& pen, const Season& season) {
  pen.stroke({-0.35, 0.66}, {0.5, 0.66}, 0.6, palette::shadow);
  pen.blob({{{0, 0.2}, {0, 0.72}, 0.15}, {{-0.2, 0.82}, {0.2, 0.82}, 0.07}}, palette::bark);
  const Pen crown = pen.part({0, -0.2});
  crown.blob({{{-0.54, 0.24}, {0.54, 0.24}, 0.36},
              {{-0.26, 0.38}, {-0.26, 0.38}, 0.33},
              {{0.24, 0.4}, {0.24, 0.4}, 0.3},
              {{-0.42, -0.16}, {0.42, -0.16}, 0.36},
              {{0, -0.34}, {0, -0.34}, 0.42}},
             palette::darker(season.canopy, 0.22));
  for (const Vec tuft :
       {Vec{-0.56, 0.16}, Vec{-0.42, -0.18}, Vec{-0.1, 0.14}, Vec{0.34, -0.2}, Vec{0.36, 0.08}})
    crown.disc(tuft, 0.3, season.canopy);
  crown.disc({-0.02, -0.35}, 0.38, season.canopy);
  for (const Vec tuft : {Vec{-0.46, -0.26}, Vec{-0.14, -0.5}, Vec{-0.24, -0.3}})
    crown.disc(tuft, 0.15, palette::lighter(season.canopy, 0.25));
  for (const Vec fruit :
       {Vec{-0.5, 0.2}, Vec{0.26, -0.32}, Vec{0.54, 0.22}, Vec{-0.02, 0.3}, Vec{-0.12, -0.08}}) {
    crown.disc(fruit, 0.095, season.fruit);
    crown.disc(fruit - Vec{0.03, 0.03}, 0.03, colours::white.faded(0.8));
  }
}

inline void draw_bush(const Pen& pen, const Season& season) {
  pen.stroke({-0.4, 0.42}, {0.5, 0.42}, 0.8, palette::darker(season.surround, 0.16));
  for (const Vec lobe :
       {Vec{-0.55, 0.25}, Vec{-0.36, -0.2}, Vec{0.1, -0.34}, Vec{0.44, -0.08}, Vec{0.55, 0.28}})
    pen.stroke(lobe, {0, 0.3}, 0.72, season.bush);
  for (const Vec berry : {Vec{-0.46, 0.1}, Vec{0.02, -0.3}, Vec{0.4, 0.2}})
    pen.disc(berry, 0.09, mix(season.bush, season.fruit, 0.45));
}

inline void draw_rock(const Pen& pen) {
  pen.stroke({-0.25, 0.32}, {0.4, 0.32}, 1, palette::shadow);
  pen.plate(corners({{-0.78, 0.2},
                     {-0.5, -0.46},
                     {0.1, -0.68},
                     {0.62, -0.3},
                     {0.76, 0.36},
                     {0.3, 0.62},
                     {-0.5, 0.6}}),
            palette::darker(palette::stone, 0.12));
  pen.patch(corners({{-0.72, 0.16}, {-0.47, -0.42}, {0.1, -0.63}, {0.54, -0.3}, {0.14, 0.14}}),
            palette::lighter(palette::stone, 0.3));
  pen.ball({0.62, 0.58}, 0.2, palette::stone);
}

inline void draw_lily(const Pen& pen, bool flowering) {
  pen.disc({}, 0.8, Colour::hex(0x4fa85c));
  pen.patch(corners({{0.1, 0}, {0.84, -0.26}, {0.84, 0.26}}), Colour::hex(0x62bfe6));
  if (!flowering) return;
  pen.part({-0.15, 0}).petals(6, 0.15, 0.34, 0.13, palette::lighter(palette::rose));
  pen.disc({-0.15, 0}, 0.14, palette::sun);
}

inline void draw_tuft(const Pen& pen, Colour colour) {
  for (const Vec tip : {Vec{-0.7, -0.3}, Vec{0, -0.7}, Vec{0.7, -0.35}})
    pen.stroke({0.3 * tip.x, 0.6}, tip, 0.3, colour);
}

inline void draw_flower(const Pen& pen, Colour colour) {
  for (const Vec petal : {Vec{0.6, 0}, Vec{0.3, 0.52}, Vec{-0.3, 0.52}})
    pen.stroke(petal, -petal, 0.55, colour);
  pen.disc({}, 0.3, palette::honey);
}

inline void draw_fallen_leaf(const Pen& pen, Colour colour) {
  pen.stroke({-0.25, 0}, {0.25, 0}, 0.95, colour);
  pen.stroke({0.3, 0}, {0.75, 0}, 0.45, colour);
  pen.stroke({-1.1, 0}, {0.4, 0}, 0.16, palette::darker(colour, 0.2));
}

/// Where the bugs come from.
inline void draw_burrow(const Pen& pen) {
  pen.disc({0.06, 0.12}, 0.98, palette::shadow);
  pen.petals(9, 0.5, 0.66, 0.27, Colour::hex(0xa8713f));
  pen.disc({}, 0.64, Colour::hex(0x6b4429));
  pen.disc({0, 0.05}, 0.53, Colour::hex(0x1f140f));
}

/// The gingham that the honey stands on.
inline void draw_cloth(const Pen& pen) {
  pen.plate(corners({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}), palette::paper);
  const Colour red = palette::danger.faded(0.34);
  for (const double near : {-1.0, -0.2, 0.6}) {
    const double far = near + 0.4;
    pen.patch(corners({{near, -1}, {far, -1}, {far, 1}, {near, 1}}), red);
    pen.patch(corners({{-1, near}, {-1, far}, {1, far}, {1, near}}), red);
  }
}

}  // namespace towers::art
