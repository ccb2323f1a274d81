#pragma once

#include <array>

#include "moment.hpp"

namespace planets {

/// A planet's ground, and the ring and the seal that show its Claim.
class PlanetLook {
 public:
  explicit PlanetLook(const Planet& planet) : shape_(shape_of(planet)), ground_(ground_of(planet)) {
    for (const Vec corner : planet.corners) ring_ = maths::max(ring_, length(corner) + ring_gap);
  }

  const Shape& shape() const { return shape_; }

  void advance(const Planet& planet, const Claim& claim, const Moment& now) {
    if (seen_ && claim.holder != holder_ && claim.holder != Team::none)
      celebrate(planet, claim, now);
    const double easing = seen_ ? now.easing(0.08) : 1;
    seen_ = true;
    holder_ = claim.holder;
    balance_ = maths::lerp(balance_, claim.balance, easing);
    alarm_ = maths::lerp(alarm_, claim.contested ? 1 : 0, easing);
    flourish_ *= 1 - now.easing(0.4);
  }

  /// Each of its segments fills with the balance, so that any part of a large ring tells the whole.
  void draw_ring(const Planet& planet, const Moment& now) const {
    Canvas& canvas = now.canvas;
    const double radius = ring_ + (50 * flourish_);
    const int segments = static_cast<int>(4 + (ring_ / 110));
    const double pitch = maths::tau / segments;
    const double sweep = pitch - (90 / radius);
    const double width = now.at_least(2, 9) * (holder_ == Team::none ? 1 : 1.3 + flourish_);
    const Colour track = colours::white.faded(0.22 + (0.6 * alarm_ * now.pulse(3)));
    const Box view = now.view().grown(pitch * radius);
    for (int i = 0; i < segments; ++i) {
      const double start = (i * pitch) + (now.seconds * 25 / ring_);
      if (!view.contains(planet.pos + (direction(start) * radius))) continue;
      canvas.arc(planet.pos, radius, start, sweep, now.at_least(1, 4) * (1 + (3 * alarm_)), track);
      if (std::abs(balance_) < 0.01) continue;
      canvas.arc(planet.pos, radius, start, sweep * std::abs(balance_), width, colour_of(leader()),
                 {.glow = holder_ == Team::none ? 0.0 : 30.0});
      const double gap = start - ((pitch - sweep) / 2);
      draw_mark(canvas, leader(), planet.pos + (direction(gap) * radius), now.at_least(3.5, 16),
                gap, colour_of(leader()).faded(holder_ == Team::none ? 0.5 : 1));
    }
  }

  void draw_ground(const Moment& now) const {
    Surface surface = ground_;
    surface.glow += 0.5 * flourish_;
    surface.outline = holder_ == Team::none ? 0 : now.at_least(1.5, 7);
    surface.outline_colour = colour_of(holder_).faded(0.9);
    now.canvas.body(shape_, surface);
  }

  /// In the middle: the holder's emblem inside a dial, and under it a pip for each point of worth.
  void draw_seal(const Planet& planet, const Moment& now) const {
    Canvas& canvas = now.canvas;
    const double size = (44 + (0.055 * planet.radius)) * (1 + (0.5 * flourish_));
    const double line = now.at_least(1.5, 0.11 * size);
    canvas.circle(planet.pos, size, colours::night.faded(0.3 + (0.4 * std::abs(balance_))));
    canvas.circle(planet.pos, size, colours::white.faded(0.35 + (0.6 * alarm_ * now.pulse(3))),
                  {.outline = line});
    if (std::abs(balance_) >= 0.01) {
      canvas.arc(planet.pos, size, -maths::pi / 2, maths::tau * balance_ * 1.005, line,
                 colour_of(leader()));
      draw_mark(canvas, leader(), planet.pos, 0.5 * size, -maths::pi / 2,
                colour_of(leader()).faded(holder_ == Team::none ? 0.35 : 1));
    }
    const Colour pip = holder_ == Team::none ? colours::white : Colour::hex(0xffe08a);
    for (int i = 0; i < planet.worth; ++i) {
      const double angle = (maths::pi / 2) + (0.42 * (i - ((planet.worth - 1) / 2.0)));
      const Vec at = planet.pos + (direction(angle) * (1.42 * size));
      canvas.shape(shapes::diamond, at, 0.31 * size, angle, colours::night.faded(0.6));
      canvas.shape(shapes::diamond, at, 0.23 * size, angle, pip);
    }
  }

 private:
  static constexpr double ring_gap = 60;

  /// Neighbouring styles are unlike, as one world's planets count up. None is a team's colour.
  static Surface ground_of(const Planet& planet) {
    constexpr auto hex = Colour::hex;
    static constexpr std::array<Surface, 11> kinds{{
        {.colour = hex(0x9a92ad), .accent = hex(0x6d6685), .patches = 0.7, .craters = 1},
        {.colour = hex(0xe6b566), .accent = hex(0x9c5f3f), .bands = 0.9},
        {.colour = hex(0x1f8a94), .accent = hex(0x8fcf68), .patches = 1, .craters = 0.12},
        {.colour = hex(0x66506e), .accent = hex(0xffb52e), .veins = 0.9, .craters = 0.6},
        {.colour = hex(0xc9e6ea),
         .accent = hex(0x7fb4c4),
         .patches = 0.6,
         .veins = 0.3,
         .craters = 0.4},
        {.colour = hex(0x8b5fd0), .accent = hex(0xeba6dd), .bands = 0.85},
        {.colour = hex(0xd1a574), .accent = hex(0xa3704d), .bands = 0.4, .craters = 0.85},
        {.colour = hex(0x4a6c78), .accent = hex(0x5cffc0), .veins = 0.7, .craters = 0.5},
        {.colour = hex(0xd98bb0), .accent = hex(0xf7dcc8), .patches = 0.9, .craters = 0.45},
        {.colour = hex(0x4fae8c), .accent = hex(0xdcefb0), .bands = 0.8},
        {.colour = hex(0x7c8f4a), .accent = hex(0xd6c878), .patches = 0.8, .craters = 0.7},
    }};
    const int style = planet.style;
    Surface surface = kinds[static_cast<std::size_t>(style) % kinds.size()];
    surface.glow = 0.15;
    surface.bevel = 30 + (0.03 * planet.radius);
    surface.angle = 0.7 * maths::sin(style);
    surface.seed = style;
    return surface;
  }

  Team leader() const { return balance_ > 0 ? Team::decla : Team::red; }

  void celebrate(const Planet& planet, const Claim& claim, const Moment& now) {
    const Colour colour = colour_of(claim.holder);
    flourish_ = 1;
    now.canvas.ripple(planet.pos, ring_ + 420, colour.faded(0.8));
    now.flares.add({.at = planet.pos,
                    .colour = colour,
                    .strength = 9,
                    .reach = (2 * ring_) + 500,
                    .shadows = false},
                   1.2);
    for (const Vec corner : planet.corners) {
      now.canvas.burst(planet.pos + corner, colour,
                       {.count = 14,
                        .speed = 1100,
                        .size = 9,
                        .seconds = 1,
                        .heading = angle_of(corner),
                        .spread = 1.1});
    }
  }

  Shape shape_;
  Surface ground_;
  double ring_ = 0;
  bool seen_ = false;
  Team holder_{};
  double balance_ = 0;
  double alarm_ = 0;     ///< 1 while it is contested.
  double flourish_ = 0;  ///< 1 at a capture, and then fading.
};

}  // namespace planets
