#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>

#include "bodies.hpp"
#include "icons.hpp"
#include "sprites/heroes.hpp"

namespace realm::art {

/// A hero, as one frame shows them.
class Figure {
 public:
  Figure(Painter painter, const Window& window, const Hero& hero, const Pose& pose, Colour colour)
      : painter_(painter),
        window_(&window),
        hero_(&hero),
        pose_(&pose),
        colour_(colour),
        middle_(window.sharp(hero.pos)),
        ahead_(direction(hero.facing)) {}

  void draw() {
    if (hero_->health == 0) return draw_fallen();
    draw_dash();
    draw_footing(painter_, *window_, middle_ + to_feet, 0.75);
    const bool behind = ahead_.y < (hero_->tool == Tool::sword ? 0.62 : -0.3);
    if (behind) draw_tool();
    draw_body();
    if (!behind) draw_tool();
    if (hero_->shield > 0) draw_shield();
  }

  /// A fraction of the vertices, for those at the back of a crowd.
  void draw_plainly() {
    if (hero_->health == 0) return;
    const Easel easel(painter_, middle_ - Vec{0, beat(pose_->walked, 2.2) % 2 * pixel});
    const bool flash = since(pose_->hurt) < 0.12;
    easel.box(-4.5, -10, 9, 14, palette::ink);
    easel.box(-5.5, -8, 11, 9, palette::ink);
    easel.box(-3.5, -9, 7, 11, palette::darker(colour_, 0.2));
    easel.box(-4.5, -8, 9, 6, flash ? colours::white : colour_);
    if (ahead_.y > -0.7) {
      const double x = std::rint(1.5 * ahead_.x);
      easel.box(x - 2.5, -6, 5, 4, palette::ink);
      for (const double eye : {-1.5, 0.5}) easel.box(x + eye, -5, 1, 2, palette::wire);
    }
    const double reach = since(pose_->struck) < 0.2 ? 17 : 11;
    draw_strokes(ahead_,
                 {{{6, 0}, {reach, 0}, 1.4, tier_colour(tier_of(hero_->tool, hero_->gear))}});
  }

  /// On the ground: a ring around one's own hero, and an arrow where they aim.
  void draw_own_ring() {
    if (hero_->health == 0) return;
    painter_.glow(middle_, 3.2, palette::sunset.faded(0.3));
    painter_.box(middle_ + Vec{0, 3 * pixel}, {1.3, 0.75}, palette::paper,
                 {.outline = 0.8 * pixel, .corner = 1});
    painter_.shape(shapes::dart, middle_ + (ahead_ * 2.3), 0.14, hero_->facing,
                   palette::paper.faded(0.7));
  }

  /// Above the head. Without a name, only the hurt show their health.
  void draw_tag(std::string_view name, bool own, bool bot, bool crowned) {
    const double point = window_->point;
    Vec at = middle_ - Vec{0, 13 * pixel};
    if (crowned) {
      sprites::crown.stand(painter_, at + Vec{0, 4 * pixel});
      at.y -= 4 * pixel;
    }
    if (hero_->health > 0 && (!name.empty() || hero_->health < full_health)) {
      const double share = hero_->health / double{full_health};
      const Colour fill = !own ? palette::danger : share > 0.3 ? palette::health : palette::gold;
      draw_bar(painter_, at, 0.9, share, fill);
    }
    at.y -= (1.4 * pixel) + (8 * point);
    const Colour ink = own ? palette::ink : bot ? palette::mist : palette::paper;
    const TextStyle style{.size = 12 * point,
                          .colour = ink.faded(hero_->health > 0 || own ? 1 : 0.5),
                          .bold = true,
                          .max_width = 110 * point,
                          .shadow = false};
    if (name.empty()) return;
    const Vec plate{painter_.text_width(name, style) + (8 * point), 15 * point};
    painter_.box(at, plate, own ? palette::paper : palette::ink.faded(0.55));
    painter_.text(at, name, style);
  }

 private:
  double since(double time) const { return window_->seconds - time; }

  void draw_body() {
    Paint paint = pose_->paint(colour_, window_->seconds);
    const std::size_t view = std::abs(ahead_.x) > 0.62 ? 1 : ahead_.y > 0 ? 0 : 2;
    if (view == 1 && ahead_.x < 0) paint.scale.x = -pixel;
    const bool wading = window_->wet(hero_->pos);
    const int step = pose_->walking() ? beat(pose_->walked, 2.2) % 4 : 0;
    const Easel feet(painter_, middle_ + to_feet);
    for (int leg = 0; leg < 2 && !wading; ++leg) {
      const bool lifted = step == 1 + (2 * leg);
      const double x = (leg == 0 ? -2.5 : 0.5) + (lifted && view == 1 ? (2 * leg) - 1 : 0);
      feet.box(x - 1, -4, 4, lifted ? 3 : 4, palette::ink);
      feet.box(x, -4, 2, lifted ? 2 : 3, palette::slate);
    }
    const Vec hem = feet.at(0, wading ? 0 : -2 - (step % 2));
    paint.sunk = wading ? 2 : 0;
    sprites::heroes[view].stand(painter_, hem, paint);
    if (hero_->gear.armour == 0) return;
    paint.trim = tier_colour(hero_->gear.armour);
    paint.edge = palette::ink.faded(0);
    sprites::armours[static_cast<std::size_t>(hero_->gear.armour - 1)].stand(
        painter_, hem - Vec{0, wading ? 0 : pixel}, paint);
  }

  void draw_fallen() {
    const bool flicker = beat(window_->seconds, 9) % 7 == 0;
    draw_shadow(painter_, middle_ + to_feet, 0.9);
    sprites::fallen.stand(
        painter_, middle_ + to_feet,
        {.main = mix(colour_, palette::slate, 0.55), .tear = flicker ? 1.0 : 0.0});
  }

  /// Copies of them that the picture has failed to wipe.
  void draw_dash() {
    const double left = 1 - (since(pose_->dashed) / 0.4);
    if (left <= 0 || !within(pose_->dash_start, middle_, settings.jump_distance)) return;
    for (int copy = 0; copy < 4; ++copy) {
      const Vec at = pose_->dash_start + ((middle_ - pose_->dash_start) * (copy / 4.0));
      const Colour ghost = (copy % 2 == 0 ? colour_ : palette::wire).faded(left * (copy + 2) / 7);
      for (int line = 0; line < 6; ++line) {
        painter_.box(at + (Vec{line % 2, (2 * line) - 8} * pixel),
                     Vec{line == 0 ? 5 : 9, 1.3} * pixel, ghost);
      }
    }
  }

  void draw_shield() {
    if (hero_->shield < settings.tick_rate && beat(window_->seconds, 6) % 2 == 0) return;
    const Vec centre = middle_ - Vec{0, 3 * pixel};
    painter_.circle(centre, 0.8, palette::wire.faded(0.16));
    draw_dotted_ring(painter_, centre, 0.8, 0.35, 3 * window_->seconds, 1.3 * pixel, palette::wire);
  }

  struct Stroke {
    Vec from, to;
    double width;
    Colour colour;
  };

  /// In pixels from the hero, with x along `heading`. They share one outline.
  void draw_strokes(Vec heading, std::initializer_list<Stroke> strokes) {
    const auto place = [&](Vec at) {
      return middle_ + (((heading * at.x) + (perpendicular(heading) * at.y)) * pixel);
    };
    for (const double edge : {1.6, 0.0}) {
      for (const Stroke& stroke : strokes) {
        if (edge > 0 && stroke.width < 1) continue;
        painter_.line(place(stroke.from), place(stroke.to), (stroke.width + edge) * pixel,
                      edge > 0 ? palette::ink : stroke.colour);
      }
    }
  }

  void draw_tool() {
    const int tier = tier_of(hero_->tool, hero_->gear);
    const Colour metal = tier_colour(tier);
    const double kick = maths::max(0, 1 - (since(pose_->struck) / 0.2));
    if (hero_->tool == Tool::sword) return draw_sword(tier, metal);
    if (hero_->tool == Tool::bow) {
      const double x = 9 - (2 * kick);
      const Vec nock{x - (kick > 0 ? 3 : 5), 0};
      draw_strokes(ahead_, {{nock, {x - 3, -6}, 0.5, palette::paper},
                            {nock, {x - 3, 6}, 0.5, palette::paper},
                            {{x, -2.5}, {x - 3, -6}, 1.3, metal},
                            {{x, 2.5}, {x - 3, 6}, 1.3, metal},
                            {{x, -2.5}, {x, 2.5}, 1.6, palette::wood}});
    } else if (hero_->tool == Tool::wand) {
      const double x = 11 + (3 * kick);
      draw_strokes(ahead_,
                   {{{x - 7, 0}, {x, 0}, 1.3, palette::wood}, {{x, 0}, {x, 0}, 3.4, metal}});
      painter_.glow(middle_ + (ahead_ * (x * pixel)), 0.6 + kick, palette::magic.faded(0.8));
    } else {
      realm::draw_tool(painter_, hero_->tool, 0, middle_ + (ahead_ * (0.5 + (0.3 * kick))), 0.5);
    }
  }

  /// It rests on one side, and each swing takes it to the other.
  void draw_sword(int tier, Colour metal) {
    constexpr double half_sweep = 1.15;
    const double side = pose_->backhand ? -1 : 1;
    const double age = since(pose_->struck);
    const double swung = maths::min(age / 0.1, 1);
    const double settled = maths::clamp((age - 0.2) / 0.25, 0, 1);
    const double angle = side * half_sweep * ((2 * swung) - 1) * (1 - (0.5 * settled));
    if (age < 0.25) {
      const Colour streak = mix(metal, colours::white, 0.6).faded(1 - (age / 0.25));
      const double start = hero_->facing - (side * half_sweep);
      const double sweep = side * 2 * half_sweep * swung;
      painter_.arc(middle_, sword_reach - 0.45, start + (0.2 * sweep), 0.7 * sweep, 0.5,
                   streak.faded(0.35));
      painter_.arc(middle_, sword_reach - 0.2, start, sweep, 0.14, streak);
    }
    const double x = 5 + (3 * (1 - settled));
    draw_strokes(direction(hero_->facing + angle),
                 {{{x - 1, 0}, {x + 7 + tier, 0}, 1.6 + (0.2 * tier), metal},
                  {{x + 1, -2}, {x + 1, 2}, 1.1, tier > 0 ? palette::gold : palette::bark}});
  }

  Painter painter_;
  const Window* window_;
  const Hero* hero_;
  const Pose* pose_;
  Colour colour_;
  Vec middle_;
  Vec ahead_;
};

}  // namespace realm::art
