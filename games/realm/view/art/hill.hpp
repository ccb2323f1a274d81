#pragma once

#include <cmath>
#include <string>

#include "sprites/items.hpp"
#include "sprites/scenery.hpp"
#include "window.hpp"

namespace realm::art {

/// The next site shows for this long before the hill moves there.
inline constexpr double hill_notice_seconds = 25;

/// The rim is dotted while the hill is free, whole while it is held, and torn while it is
/// contested. Rings run inwards for its holder, and outwards for everyone else.
inline void draw_hill(Painter painter, const Window& window, const Hill& hill, PlayerId me) {
  if (!window.shows(hill.centre, hill_radius + 1)) return;
  const Colour colour = colour_of(hill, me);
  const double time = window.seconds;
  const auto ring = [&](double radius, double width, Colour ink, double tear = 0) {
    draw_raster(painter, hill.centre,
                {.radius = radius,
                 .hole = radius - width,
                 .step = pixel,
                 .tear = tear,
                 .take = beat(time, 6)},
                ink);
  };
  draw_raster(painter, hill.centre, {.radius = hill_radius}, palette::ink.faded(0.25));
  painter.glow(hill.centre, 1.6 * hill_radius, colour.faded(0.5));
  ring(hill_radius + pixel, 5 * pixel, palette::ink.faded(0.6));
  if (hill.holder || hill.contested) {
    ring(hill_radius, 3 * pixel, colour, hill.contested ? 3 * pixel : 0);
  } else {
    draw_dotted_ring(painter, hill.centre, hill_radius - (1.5 * pixel), 0.45, time, 3 * pixel,
                     colour);
  }
  ring(hill_radius - 0.75, pixel, colour.faded(0.45));
  ring(1, pixel, colour.faded(0.6));
  // Runes, between the two outer rings.
  for (int i = 0; i < 20; ++i) {
    const Easel rune(
        painter, snapped(hill.centre + (direction(i * maths::tau / 20) * (hill_radius - 0.53))));
    const Colour lit = colour.faded(0.3 + (0.6 * fraction((i / 20.0) - (0.3 * time))));
    rune.box(pick({i, 0}, 70, 3) - 1.5, -1.5, 1, 3, lit);
    rune.box(-1.5, pick({i, 0}, 71, 3) - 1.5, 3, 1, lit);
  }
  if (!hill.holder) return;
  const double wave = hill.holder == me ? 1 - fraction(time) : fraction(time);
  ring(1 + (wave * (hill_radius - 1.2)), 2 * pixel,
       colour.faded(0.45 * maths::sin(maths::pi * wave)));
}

/// A banner in a shaft of light. It is only a picture, and stops no one.
inline void draw_banner(Painter painter, const Window& window, const Hill& hill, PlayerId me) {
  const Colour colour = colour_of(hill, me);
  const Easel easel(painter, snapped(hill.centre));
  for (int i = 0; i < 14; ++i) {
    const double risen = fraction((0.35 * window.seconds) + luck({i, 0}, 72));
    const Vec from = hill.centre + (direction(2.4 * i) * (0.8 + (0.21 * i)));
    painter.box(from - Vec{0, 1.6 * risen}, {pixel, 3 * pixel},
                colour.faded(maths::sin(maths::pi * risen)));
  }
  for (int part = 0; part < 8; ++part)
    easel.box(-6, -6 * (part + 1), 12, 6, colour.faded(0.2 - (0.024 * part)));
  easel.box(-1.5, -28, 3, 29, palette::ink);
  easel.box(-0.5, -27, 1, 27, palette::steel);
  const bool flash = hill.contested && beat(window.seconds, 3) % 2 == 0;
  sprites::banner[beat(window.seconds, 3) % 2].stand(
      painter, easel.at(7, -18),
      {.main = palette::darker(colour, 0.12), .tear = flash ? 1.0 : 0.0});
}

inline void draw_next_hill(Painter painter, const Window& window, const Hill& hill) {
  const double left = hill.moves_in.seconds();
  if (left > hill_notice_seconds || !window.shows(hill.next, hill_radius + 1)) return;
  // It loads like a progress bar.
  const double loaded = 1 - (left / hill_notice_seconds);
  draw_raster(painter, hill.next, {.radius = hill_radius, .step = 4 * pixel, .cover = 0.25},
              palette::gold.faded(0.3));
  draw_dotted_ring(painter, hill.next, hill_radius, 0.45, -window.seconds, 1.5 * pixel,
                   palette::paper);
  painter.arc(hill.next, hill_radius, -maths::pi / 2, loaded * maths::tau, 2 * pixel,
              palette::gold);
  painter.text(hill.next - Vec{0, 0.55}, "NEXT HILL",
               {.size = 0.42, .colour = palette::gold, .bold = true});
  painter.text(hill.next + Vec{0, 0.25}, std::to_string(static_cast<int>(std::ceil(left))),
               {.size = 0.9, .colour = palette::paper, .bold = true});
}

}  // namespace realm::art
