#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../facing.hpp"
#include "towers.hpp"

namespace towers::art {

inline constexpr std::size_t most_projectiles_drawn = 300;

/// `seed` chooses its kinks.
inline void draw_spark(Painter painter, Vec from, Vec to, std::uint64_t seed, double opacity = 1) {
  Random random(seed);
  const Vec aside = perpendicular(to - from);
  std::array<Vec, 5> points{from, {}, {}, {}, to};
  for (std::size_t i = 1; i < 4; ++i) {
    const double kink = random.real(0.04, 0.14) * (i % 2 == seed % 2 ? 1 : -1);
    points[i] = from + ((to - from) * (static_cast<double>(i) / 4)) + (aside * kink);
  }
  for (const bool core : {false, true}) {
    const Colour colour = core ? palette::lighter(palette::sun) : Colour::hex(0x5a4fcf);
    for (std::size_t i = 1; i < points.size(); ++i)
      painter.line(points[i - 1], points[i], (core ? 0.065 : 0.15) * opacity, colour);
  }
}

inline void draw_projectile(Canvas& canvas, Id id, const Projectile& shot, Facing facing) {
  const Vec from = facing.point(shot.from);
  const Vec way = facing.point(shot.to) - from;
  const Vec at = facing.point(position_of(shot));
  const auto lifted = [&](double share, double arch) {
    share = maths::clamp(share, 0, 1);
    return from + (way * share) - Vec{0, 4 * share * (1 - share) * arch * length(way)};
  };
  const double flown = maths::min(shot.progress / shot.steps, 1);

  if (type_of(shot.kind).attack == Attack::chain) {
    // It runs ahead of the row, so that it is seen to touch.
    const auto flicker = static_cast<std::uint64_t>(canvas.seconds() * 20);
    draw_spark(canvas, from, lifted(flown + 0.4, 0), id.bits + flicker);
  } else if (type_of(shot.kind).attack == Attack::dart) {
    const Pen pen = Pen(canvas, at, 0.44, angle_of(way)).edged(0.025);
    pen.blob({{{-0.7, 0}, {-0.1, 0}, 0.22}, {{-0.1, 0}, {0.9, 0}, 0.1}}, palette::paper);
  } else if (shot.kind == TowerKind::pepper) {
    canvas.circle(at, 0.1, palette::shadow);
    canvas.circle(lifted(flown - 0.24, 0.1), 0.06, palette::danger.faded(0.6));
    canvas.circle(lifted(flown - 0.12, 0.1), 0.1, palette::flame);
    const Pen pen(canvas, lifted(flown, 0.1), 0.32);
    pen.disc({}, 1, palette::danger);
    pen.disc({}, 0.62, palette::sun);
  } else {
    const double height = 4 * flown * (1 - flown);
    canvas.circle(at, 0.16 - (0.04 * height), palette::shadow);
    draw_acorn(Pen(canvas, lifted(flown, 0.3), 0.38 + (0.16 * height), 8 * flown).edged(0.03));
  }
}

}  // namespace towers::art
