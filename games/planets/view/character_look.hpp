#pragma once

#include "gait.hpp"

namespace planets {

class CharacterLook {
 public:
  explicit CharacterLook(const Character& character)
      : gait_(character),
        was_(character),
        gaze_(direction(character.gaze)),
        random_(static_cast<std::uint64_t>(std::llrint(character.pos.x))),
        next_blink_(random_.real(0.5, 4)) {}

  static void arrive(const Character& character, const Moment& now) {
    const Colour colour = colour_of(character.team);
    now.canvas.flash(character.pos, 300, mix(colour, colours::white, 0.5));
    now.canvas.ripple(character.pos, 260, colour);
    now.canvas.burst(character.pos, colour, {.count = 18, .speed = 800, .size = 7});
    now.flares.add(
        {.at = character.pos, .colour = colour, .strength = 3, .reach = 700, .shadows = false},
        0.6);
  }

  static void explode(const Character& character, const Moment& now) {
    const Colour colour = colour_of(character.team);
    now.canvas.explosion(character.pos, 300, colour);
    now.canvas.burst(character.pos, colour,
                     {.count = 16, .speed = 750, .size = 24, .seconds = 1.1});
    now.canvas.burst(character.pos, colours::white, {.count = 14, .speed = 2200, .size = 6});
    now.flares.add({.at = character.pos,
                    .colour = mix(colour, colours::white, 0.3),
                    .strength = 14,
                    .reach = 1500,
                    .radius = 45},
                   0.8);
  }

  void advance(const Character& character, const Moment& now) {
    gait_.advance(character, now);
    age_ += now.dt;
    if (age_ > next_blink_ + blink_seconds) next_blink_ = age_ + random_.real(1.5, 5);
    gaze_ += (direction(character.gaze) - gaze_) * now.easing(0.04);
    charge_ = maths::lerp(charge_, character.charge, now.easing(character.charge > 0 ? 0.1 : 0.02));
    shield_ = maths::lerp(shield_, character.shielded ? 1 : 0, now.easing(0.09));
    hurt_ *= 1 - now.easing(0.13);
    // A correction of one's own healing takes back far less than any shot does.
    if (character.health < was_.health - (weapon::spent_damage / 2)) hurt_ = 1;
    if (character.leaps != was_.leaps) puff(was_, now, 1);
    if (character.grounded && !was_.grounded) puff(character, now, 0.6);
    was_ = character;
  }

  /// Its wake, its aura and its crest.
  void draw_behind(const Character& character, bool mine, const Moment& now) const {
    Canvas& canvas = now.canvas;
    const Colour colour = colour_of(character.team);
    const Vec up = direction(character.up);
    const double speed = length(gait_.velocity());
    if (!character.grounded && speed > 120) {
      const Vec back = gait_.velocity() / -speed;
      const double thrust = maths::min(speed / movement::flying_speed, 1);
      const Vec nozzle = character.pos - (up * 20) + (back * 55);
      canvas.trail(nozzle, 42, colour.faded(0.8 * thrust));
      canvas.shape(flame, nozzle, thrust * (62 + (14 * now.pulse(11))), angle_of(back),
                   mix(colour, colours::white, 0.55).faded(0.6), {.glow = 24, .additive = true});
    }
    if (mine) {
      canvas.glow(character.pos, 260, mix(colour, colours::white, 0.6).faded(0.9));
      canvas.circle(character.pos - (up * 5), 122 + (5 * now.pulse(0.7)),
                    colours::white.faded(0.75), {.outline = now.at_least(1.6, 5)});
    }

    // Decla wears a ball on a stalk, and red a spike: their emblems, and two silhouettes.
    const Vec lean = unit(up - limit(gait_.velocity() / 1800, 0.35));
    const bool ball = character.team == Team::decla;
    const Vec crest = character.pos + (lean * (ball ? 82 : 64));
    const double size = ball ? 17 : 27;
    const double edge = outline_width(now);
    if (ball) canvas.line(character.pos, crest, 1.8 * edge, colours::night);
    draw_mark(canvas, character.team, crest, size + ((ball ? 1 : 1.5) * edge), angle_of(lean),
              colours::night);
    draw_mark(canvas, character.team, crest, size, angle_of(lean), skin(character));
  }

  void draw_body(const Character& character, const Moment& now) const {
    // One is not told of characters much beyond the view, so their shadows must be gone by there.
    const Box view = now.view();
    const Vec half = (view.high - view.low) / 2;
    const Vec offset = character.pos - view.low - half;
    const double out = maths::max(std::abs(offset.x) / half.x, std::abs(offset.y) / half.y);
    const double known = maths::sqrt(view::interest_share);
    now.canvas.body(shape_of(gait_.pose(character, now)),
                    {.colour = skin(character),
                     .glow = 0.9,
                     .bevel = 22,
                     .outline = outline_width(now),
                     .outline_colour = colours::night,
                     .shadow = maths::min((known - out) / 0.15, age_ / 0.3)});
  }

  /// Its eyes, its charge and its shield.
  void draw_in_front(const Character& character, const Moment& now) const {
    draw_eyes(character, now);
    if (charge_ > 0.02) draw_charge(character, now);
    if (hurt_ > 0.02) now.canvas.glow(character.pos, 210, colours::white.faded(0.8 * hurt_));
    if (shield_ < 0.02) return;
    const Colour colour = mix(colour_of(character.team), colours::white, 0.6).faded(shield_);
    const Vec centre = character.pos - (direction(character.up) * 5);
    const double radius = 150 - (40 * shield_);
    now.canvas.circle(centre, radius, colour.faded(0.13), {.additive = true});
    now.canvas.circle(centre, radius, colour.faded(0.6 + (0.3 * now.pulse(4))),
                      {.outline = 5, .glow = 26});
    now.canvas.arc(centre, radius - 17, -2.6, 0.7, 7, colours::white.faded(0.6 * shield_));
  }

 private:
  static constexpr double blink_seconds = 0.16;
  static constexpr std::array<Vec, 4> flame{{{1, 0}, {-0.1, 0.3}, {-0.4, 0}, {-0.1, -0.3}}};

  static double outline_width(const Moment& now) { return now.at_least(1.1, 4.5); }

  static void puff(const Character& character, const Moment& now, double force) {
    const Vec soles =
        character.pos - (direction(character.up) * (body::leg_length + body::foot_radius));
    now.canvas.flash(soles, 150 * force, colours::mist.faded(force));
    for (const double side : {-1.3, 1.3}) {
      now.canvas.burst(soles, colours::mist.faded(0.5),
                       {.count = 7,
                        .speed = 650 * force,
                        .size = 15 * force,
                        .seconds = 0.45,
                        .heading = character.up + side,
                        .spread = 0.6});
    }
  }

  Colour skin(const Character& character) const {
    return mix(colour_of(character.team), colours::white, hurt_);
  }

  void draw_eyes(const Character& character, const Moment& now) const {
    const Vec up = direction(character.up);
    const Vec across = perpendicular(up);
    const bool shut = age_ > next_blink_ || hurt_ > 0.35;
    for (const double side : {-1.0, 1.0}) {
      const Vec eye = character.pos + (up * 5) + (across * (17 * side)) + (gaze_ * 12);
      if (shut) {
        now.canvas.line(eye - (across * 9), eye + (across * 9), 7, colours::night);
        continue;
      }
      now.canvas.line(eye - (up * 3), eye + (up * 3), 30, colours::white);
      now.canvas.circle(eye + (gaze_ * 6), 9 - (2 * charge_), colours::night);
    }
  }

  void draw_charge(const Character& character, const Moment& now) const {
    const Colour colour = colour_of(character.team);
    const double throb = character.charge.at_limit() ? 0.25 * now.pulse(8) : 0;
    const double size = (8 + (16 * charge_)) * (1 + throb);
    const Vec at = character.pos + (unit(gaze_) * (body::head_radius + 10 + size));
    now.canvas.light(
        {.at = at, .colour = colour, .strength = 3 * charge_, .reach = 600, .radius = 12});
    now.canvas.glow(at, 7 * size, colour.faded(charge_));
    now.canvas.circle(at, size, mix(colour, colours::white, 0.5 + (0.5 * charge_)), {.glow = size});
    const double closing = 1 - (2.5 * age_) + std::floor(2.5 * age_);
    now.canvas.circle(at, size + (55 * closing), colour.faded(charge_ * (1 - closing)),
                      {.outline = 4, .additive = true});
  }

  Gait gait_;
  Character was_;
  Vec gaze_;
  Random random_;
  double next_blink_;
  double age_ = 0;
  double charge_ = 0;
  double shield_ = 0;
  double hurt_ = 0;  ///< 1 when it is hit, and then fading.
};

}  // namespace planets
