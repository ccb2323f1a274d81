#pragma once

#include "moment.hpp"

namespace planets {

/// A comet in the shape of its team's emblem, and a light.
class ShotLook {
 public:
  explicit ShotLook(const Shot& shot) : tail_end_(shot.pos), bounces_(shot.bounces) {}

  static void strike(const Shot& shot, const Moment& now) {
    const Colour colour = colour_of(shot.team);
    now.canvas.explosion(shot.pos, 50 + (80 * power_of(shot)), colour);
    now.flares.add(light_of(shot, 2), 0.3);
  }

  static void fizzle(const Shot& shot, const Moment& now) {
    now.canvas.burst(shot.pos, colour_of(shot.team),
                     {.count = 7,
                      .speed = 900,
                      .size = 7,
                      .seconds = 0.35,
                      .heading = shot.heading,
                      .spread = 0.7});
    now.flares.add(light_of(shot, 1), 0.15);
  }

  void draw(const Shot& shot, const Moment& now) {
    Canvas& canvas = now.canvas;
    const Colour colour = colour_of(shot.team);
    const Colour hot = mix(colour, colours::white, 0.8);
    if (shot.bounces > bounces_) {
      tail_end_ = shot.pos;
      canvas.flash(shot.pos, 130, hot);
      canvas.burst(shot.pos, mix(colour, colours::white, 0.4),
                   {.count = 12,
                    .speed = 1000,
                    .size = 6,
                    .seconds = 0.4,
                    .heading = shot.heading,
                    .spread = 2});
    }
    bounces_ = shot.bounces;

    const double radius = weapon::shot_radius * (0.6 + (1.1 * power_of(shot)));
    const double tail = maths::min(distance(shot.pos, tail_end_), 24 * radius);
    const Vec ahead = direction(shot.heading);
    const auto streak = [&](double share, Colour ink, const Style& style) {
      const Vec aside = perpendicular(ahead) * (radius * share);
      canvas.polygon({{shot.pos + aside, shot.pos - aside, shot.pos - (ahead * (tail * share))}},
                     ink, style);
    };
    canvas.light(light_of(shot, 1));
    if (tail > radius) {
      streak(1, colour.faded(0.55), {.glow = 1.5 * radius});
      streak(0.5, hot.faded(0.7), {.additive = true});
    }
    canvas.glow(shot.pos, 6 * radius, colour.faded(0.8));
    draw_mark(canvas, shot.team, shot.pos, 1.25 * radius, shot.heading, colour);
    draw_mark(canvas, shot.team, shot.pos, 0.85 * radius, shot.heading, hot);
  }

 private:
  static double power_of(const Shot& shot) { return shot.damage / weapon::full_damage; }

  static Light light_of(const Shot& shot, double boost) {
    return {.at = shot.pos,
            .colour = mix(colour_of(shot.team), colours::white, 0.15),
            .strength = boost * 5 * power_of(shot),
            .reach = 550 + (600 * power_of(shot)),
            .radius = weapon::shot_radius};
  }

  Vec tail_end_;  ///< Where it was first seen, or last bounced.
  int bounces_;
};

}  // namespace planets
