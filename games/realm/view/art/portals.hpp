#pragma once

#include <string>

#include "window.hpp"

namespace realm::art {

/// A stone arch with the other game's signal in it, which is static while it is shut. A hidden one
/// is only a tear in the picture.
inline void draw_portal(Painter painter, const Window& window, const Portal& portal) {
  const Colour colour = colour_of(portal);
  const bool open = portal.sign.barrier == Barrier::none;
  const Easel easel(painter, snapped(portal.pos + Vec{0, 0.4}));
  if (open) painter.glow(easel.at(0, -10), 3, colour.faded(0.55));
  for (int row = 0; row < 13; ++row) {
    const double half = row < 10 ? 8 : 8 - (2 * (row - 9));
    const Cell take{row, beat(window.seconds, 8)};
    const double wave = open ? fraction((row / 6.0) - window.seconds) : 0.6 * luck(take, 90);
    const double slip = portal.hidden ? pick(take, 91, 5) - 2 : 0;
    easel.box(slip - half, -2 * (row + 1), 2 * half, 2.2,
              mix(palette::ink, colour, 0.3 + (0.7 * wave * wave)));
  }
  for (int i = 0; open && i < 7; ++i) {
    const double risen = fraction((0.6 * window.seconds) + luck({i, 0}, 92));
    easel.box((2 * i) - 7, -24 * risen, 1, 2, palette::paper.faded(maths::sin(maths::pi * risen)));
  }
  if (portal.hidden) return;

  // The left half, from the ground up.
  static constexpr std::array<Box, 6> stones{{{{-13, -3}, {-7, 1}},
                                              {{-12, -10}, {-8, -3}},
                                              {{-12, -20}, {-8, -10}},
                                              {{-11, -25}, {-6, -20}},
                                              {{-8, -28}, {-2, -24}},
                                              {{-2, -30}, {0, -25}}}};
  for (const bool outline : {true, false}) {
    for (const Box& stone : stones) {
      const Box box = stone.grown(outline ? 1 : 0);
      const Vec size = box.high - box.low;
      for (const double left : {box.low.x, -box.high.x}) {
        easel.box(left, box.low.y, size.x, size.y, outline ? palette::ink : colour_of(Tile::rock));
        if (!outline) easel.box(left, box.low.y, size.x, 1, palette::steel);
      }
    }
  }
  easel.box(-1, -29, 2, 3, colour);
}

inline std::string state_of(const Signpost& sign) {
  switch (sign.barrier) {
    case Barrier::none:
      return sign.players == 0 ? "Nobody there yet" : std::to_string(sign.players) + " playing";
    case Barrier::full: return "Full";
    case Barrier::down: return "Not answering";
    case Barrier::incompatible: return "Another version";
    default: return "Closed";
  }
}

/// Where it leads, and how many play there.
inline void draw_signpost(Painter painter, const Window& window, const Portal& portal) {
  const double point = window.point;
  const std::string state = state_of(portal.sign);
  const TextStyle large{.size = 14 * point,
                        .colour = palette::ink,
                        .bold = true,
                        .max_width = 150 * point,
                        .shadow = false};
  const TextStyle small{.size = 12 * point, .colour = palette::paper, .shadow = false};
  const double width =
      maths::max(painter.text_width(portal.sign.title, large), painter.text_width(state, small)) +
      (14 * point);
  const Vec lower = window.sharp(portal.pos - Vec{0, 2.3 + (9 * point)});
  const Vec upper = lower - Vec{0, 19 * point};
  painter.box(upper, {width, 20 * point}, palette::lighter(colour_of(portal), 0.15));
  painter.box(lower, {width, 18 * point}, palette::ink.faded(0.88));
  painter.text(upper, portal.sign.title, large);
  painter.text(lower, state, small);
}

}  // namespace realm::art
