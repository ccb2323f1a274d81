#pragma once

#include "pen.hpp"

// What bugs have in common. They are seen from above, and walk along x.
namespace towers::art {

struct Legs {
  int pairs = 3;
  double hip = 0;  ///< Where along the body they meet.
  double reach = 0.7;
  double fan = 0.75;  ///< The angle between two.
  double width = 0.08;
};

/// `swing` is from -1 to 1. Each leg moves against its neighbours.
inline void draw_legs(const Pen& pen, const Legs& legs, double swing) {
  for (const Pen& side : pen.both_sides()) {
    double step = swing;
    for (int i = 0; i < legs.pairs; ++i, step = -step) {
      const double lean = (i - ((legs.pairs - 1) / 2.0)) * legs.fan;
      const Vec hip{legs.hip + (0.15 * lean), 0};
      const Vec knee = hip + (unit({(0.6 * lean) + (0.2 * step), 1}) * (0.7 * legs.reach));
      const Vec foot = knee + (unit({(2 * lean) + step, 1}) * (0.35 * legs.reach));
      side.strokes({hip, knee, foot}, legs.width, palette::ink);
    }
    swing = -swing;
  }
}

inline void draw_feelers(const Pen& pen, Vec root, Vec bend, Vec tip) {
  for (const Pen& side : pen.both_sides()) side.strokes({root, bend, tip}, 0.06, palette::ink);
}

/// `at` is the right one.
inline void draw_eyes(const Pen& pen, Vec at, double radius, Colour white = colours::white) {
  for (const Pen& side : pen.both_sides()) {
    side.disc(at, radius, white);
    side.disc(at + Vec{0.35 * radius, 0}, 0.55 * radius, palette::ink);
  }
}

/// The parting of the wing cases, and a gleam on one.
inline void draw_seam(const Pen& pen, double tail, double neck, double half_width) {
  pen.stroke({tail, 0}, {neck, 0}, 0.05, palette::ink);
  pen.stroke({maths::lerp(tail, neck, 0.35), -0.55 * half_width},
             {maths::lerp(tail, neck, 0.7), -0.55 * half_width}, 0.22 * half_width,
             colours::white.faded(0.5));
}

/// Every boss wears one. Its points are ahead.
inline void draw_crown(const Pen& pen) {
  // The base has corners to spare, which draw the mean to where it sees between the points.
  pen.plate(corners({{-0.6, -0.7},
                     {0.58, -0.92},
                     {0.2, -0.36},
                     {0.85, 0},
                     {0.2, 0.36},
                     {0.58, 0.92},
                     {-0.6, 0.7},
                     {-0.68, 0.4},
                     {-0.7, 0.13},
                     {-0.7, -0.13},
                     {-0.68, -0.4}}),
            palette::sun);
  pen.disc({-0.22, 0}, 0.2, palette::danger);
}

}  // namespace towers::art
