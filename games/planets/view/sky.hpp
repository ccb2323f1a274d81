#pragma once

#include "moment.hpp"

// What lies behind everything: haze, stars, dust and the edge of the world.
namespace planets::sky {

/// Calls `draw(place, random)` for one speck in each square of a grid that the camera passes at
/// `parallax` times the speed of the world.
template <class Draw>
void scatter(const Box& view, double spacing, double parallax, const Draw& draw) {
  const Vec shift = (view.low + view.high) * ((1 - parallax) / 2);
  const auto index = [spacing](double place) {
    return static_cast<int>(std::floor(place / spacing));
  };
  for (int row = index(view.low.y - shift.y) - 1; row <= index(view.high.y - shift.y) + 1; ++row) {
    for (int column = index(view.low.x - shift.x) - 1; column <= index(view.high.x - shift.x) + 1;
         ++column) {
      Random random(static_cast<std::uint64_t>((row * 4099) + column + std::llrint(spacing * 1e6)));
      const Vec place = shift + ((Vec{column + 0.5, row + 0.5} + random.point(0.5)) * spacing);
      draw(place, random);
    }
  }
}

inline void draw_stars(const Moment& now) {
  Canvas& canvas = now.canvas;
  const auto star = [&](Vec at, Random& random, double radius) {
    const Colour tint = mix(Colour::hex(0x9db8ff), Colour::hex(0xffe2c0), random.real());
    const Colour colour = tint.faded(0.3 + (0.4 * now.pulse(random.real(0.05, 0.3))));
    canvas.circle(at, now.at_least(0.45, radius * random.real(0.5, 1)), colour, {.additive = true});
    return colour;
  };
  scatter(now.view(), 190, 0.06, [&](Vec at, Random& random) { star(at, random, 2.2); });
  scatter(now.view(), 680, 0.16, [&](Vec at, Random& random) {
    const Colour colour = star(at, random, 4.5);
    const double ray = random.real(10, 26);
    canvas.glow(at, 2 * ray, colour.faded(0.5));
    for (const Vec arm : {Vec{ray, 0}, Vec{0, ray}}) {
      canvas.line(at - arm, at + arm, 1.6, colour.faded(0.7), {.additive = true});
    }
  });
}

/// It moves nearly with the world, and so shows one's speed in open space.
inline void draw_dust(const Moment& now) {
  scatter(now.view(), 430, 0.75, [&](Vec at, Random& random) {
    const Vec sway = direction(now.seconds * random.real(-0.4, 0.4)) * 40;
    now.canvas.glow(at + sway, random.real(12, 26), colours::mist.faded(0.3));
  });
}

inline void draw_edge(const Moment& now) {
  constexpr int dashes = 120;
  constexpr Colour colour = Colour::hex(0x9a86ff);
  const Box view = now.view().grown(200);
  for (int i = 0; i < dashes; ++i) {
    const Vec out = direction((i * maths::tau / dashes) + (0.006 * now.seconds));
    if (!view.contains(out * edge_radius)) continue;
    const Vec half = perpendicular(out) * 60;
    now.canvas.line((out * edge_radius) - half, (out * edge_radius) + half, now.at_least(1.2, 5),
                    colour.faded(0.4), {.glow = 50, .additive = true});
  }
}

inline void draw(const Moment& now) {
  now.canvas.background(Colour::hex(0x0e0c28));
  now.canvas.haze({.density = 0.34, .clouds = 0.75});
  draw_stars(now);
  draw_dust(now);
  draw_edge(now);
}

}  // namespace planets::sky
