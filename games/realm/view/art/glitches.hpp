#pragma once

#include <cmath>
#include <string>

#include "icons.hpp"
#include "window.hpp"

namespace realm::art {

/// The disc of a glitch. What stands in it is changed too: see Solid.
class Disc {
 public:
  Disc(Painter painter, const Window& window, const Glitch& glitch)
      : painter_(painter),
        window_(&window),
        glitch_(&glitch),
        centre_(glitch.centre),
        radius_(glitch.radius),
        colour_(colour_of(glitch.kind)),
        time_(window.seconds) {}

  bool shown() const { return !glitch_->left.done() && window_->shows(centre_, radius_ + 2); }

  void draw_ground() {
    if (!glitch_->active()) return draw_warning();
    draw_tint();
    window_->for_each([&](Cell tile, const Window::Spot& spot) {
      if (!solid(spot.tile) && within(centre_of(tile), centre_, radius_ - 0.7)) draw_mark(tile);
    });
    // It stutters as it runs out.
    if (glitch_->left.seconds() < glitch_warning_seconds && beat(time_, 4) % 2 == 0) return;
    const auto rim = [&](Vec shift, double width, Colour colour) {
      draw_raster(
          painter_, centre_ + shift,
          {.radius = radius_, .hole = radius_ - width, .tear = 3 * pixel, .take = beat(time_, 5)},
          colour);
    };
    rim({}, 0.7, colour_.faded(0.2));
    rim({-2 * pixel, 0}, 2 * pixel, palette::missing.faded(0.6));
    rim({2 * pixel, 0}, 2 * pixel, palette::wire.faded(0.6));
    rim({}, 2 * pixel, colour_);
  }

  /// Around the border and halfway in, so that one is near wherever the hero is. None
  /// stands where it would hide the fight for the hill.
  void draw_signs(Vec hero, const Hill* hill) {
    const auto post = [&](double turns, double away) {
      const Vec foot = centre_ + (direction(turns * maths::tau) * away);
      if (hill == nullptr || !within(foot - Vec{0, 1.5}, hill->centre, hill_radius + 1.5))
        draw_sign(foot, hero);
    };
    const int outer = static_cast<int>(radius_ / 2);
    for (int i = 0; i < outer; ++i) post((i + 0.25) / outer, radius_);
    for (int i = 0; i < 3; ++i) post((i + 0.1) / 3, 0.42 * radius_);
  }

 private:
  double warning_left() const { return glitch_->left.seconds() - glitch_seconds; }

  /// A dotted border, and a ring that reaches it as the glitch takes hold.
  void draw_warning() {
    const double grown = radius_ * (1 - (warning_left() / glitch_warning_seconds));
    draw_raster(painter_, centre_, {.radius = grown, .step = 4 * pixel, .cover = 0.25},
                colour_.faded(0.25));
    draw_raster(painter_, centre_, {.radius = grown, .hole = maths::max(0, grown - pixel)},
                colour_.faded(0.7));
    draw_dotted_ring(painter_, centre_, radius_, 0.7, 2 * time_, 3 * pixel,
                     beat(time_, 3) % 2 == 0 ? colour_ : palette::paper);
  }

  void draw_tint() {
    const auto sheet = [&](Colour colour) {
      draw_raster(painter_, centre_, {.radius = radius_, .step = 4 * pixel}, colour);
    };
    switch (glitch_->kind) {
      case GlitchKind::ice: sheet(Colour::hex(0x8cbcff).faded(0.45)); break;
      case GlitchKind::recoil: sheet(Colour::hex(0x80103c).faded(0.42)); break;
      case GlitchKind::ricochet: sheet(Colour::hex(0x061e24).faded(0.45)); break;
      case GlitchKind::phantom: sheet(Colour::hex(0x1c1058).faded(0.6)); break;
      case GlitchKind::rewrite: sheet(Colour::hex(0x56088c).faded(0.42)); break;
      case GlitchKind::overclock: sheet(Colour::hex(0x7c2c04).faded(0.42)); break;
      case GlitchKind::undertow: sheet(Colour::hex(0x04403c).faded(0.5)); break;
      case GlitchKind::blizzard: sheet(Colour::hex(0x28306c).faded(0.4)); break;
    }
    draw_raster(painter_, centre_, {.radius = radius_, .step = 4 * pixel, .cover = 0.25},
                palette::ink.faded(0.1));
  }

  void draw_mark(Cell tile) {
    const Easel easel(painter_, tile);
    switch (glitch_->kind) {
      case GlitchKind::ice: return draw_sheen(easel, tile);
      case GlitchKind::blizzard: return draw_gust(easel, tile);
      case GlitchKind::undertow:
      case GlitchKind::recoil: return draw_pull(tile);
      case GlitchKind::ricochet: return draw_rally(easel, tile);
      case GlitchKind::phantom:
        easel.box(-1.5, -0.25, 3, 0.5, colour_.faded(0.4));
        return easel.box(-0.25, -1.5, 0.5, 3, colour_.faded(0.4));
      case GlitchKind::rewrite: return draw_garbage(easel, tile);
      case GlitchKind::overclock: return draw_circuit(easel, tile);
    }
  }

  void draw_sheen(const Easel& easel, Cell tile) const {
    const double kind = luck(tile, 80);
    if (kind < 0.16) {
      const double gleam = fraction(((tile.x + tile.y) / 16.0) - (0.3 * time_));
      const Colour white = colours::white.faded(0.2 + (0.45 * gleam * gleam));
      for (int i = 0; i < 7; ++i) easel.box(1 + i, 8 - i, 2, 1, white);
      for (int i = 0; i < 4; ++i) easel.box(6 + i, 8 - i, 1, 1, white);
    } else if (kind < 0.3) {
      const double fallen = fraction((0.3 * time_) + luck(tile, 81));
      easel.box(6 + (3 * maths::sin(7 * fallen)), (24 * fallen) - 12, 1, 1,
                colours::white.faded(maths::sin(maths::pi * fallen)));
    }
  }

  void draw_gust(const Easel& easel, Cell tile) const {
    if (luck(tile, 80) > 0.4) return;
    const double age = fraction((1.3 * time_) + luck(tile, 81));
    easel.box((30 * age) - 15, pick(tile, 82, 12), 4 + pick(tile, 83, 7), 1,
              colour_.faded(0.8 * maths::sin(maths::pi * age)));
  }

  /// Arrowheads that are drawn to the middle.
  void draw_pull(Cell tile) {
    if (tile.x % 2 != 0 || (tile.y + (tile.x / 2)) % 2 != 0) return;
    const Vec in = unit(centre_ - centre_of(tile));
    const double age = fraction((0.8 * time_) + (distance(centre_, centre_of(tile)) / 7));
    const Vec tip = centre_of(tile) + (in * (age - 0.3));
    for (const double side : {-0.22, 0.22}) {
      painter_.line(tip, tip - (in * 0.22) + (perpendicular(in) * side), pixel,
                    colour_.faded(0.7 * maths::sin(maths::pi * age)));
    }
  }

  /// Games of bat and ball that play themselves.
  void draw_rally(const Easel& easel, Cell tile) const {
    if (tile.x % 2 != 0 || luck(tile, 80) > 0.16) return;
    const auto to_and_fro = [](double x) { return std::abs((2 * fraction(x)) - 1); };
    const double time = time_ + (9 * luck(tile, 81));
    for (int echo = 0; echo < 5; ++echo) {
      const double then = time - (0.07 * echo);
      easel.box(-2 + (15 * to_and_fro(0.7 * then)), 10 * to_and_fro(0.45 * then), 1.5, 1.5,
                colour_.faded(0.7 / (1 + echo)));
    }
    for (const double x : {-3.5, 15.0})
      easel.box(x, (10 * to_and_fro(0.45 * time)) - 2, 1, 5, colour_.faded(0.45));
  }

  void draw_garbage(const Easel& easel, Cell tile) {
    const Cell take{tile.x + (97 * beat(time_ + luck(tile, 81), 0.8)), tile.y};
    const double kind = luck(take, 80);
    if (kind < 0.035) {
      easel.checks(0, 0, 4, pick(take, 82, 2) == 0 ? 2 : 4, 3, 0.5);
    } else if (kind < 0.08) {
      easel.box(-6, pick(take, 82, 11), 24, 1, (kind < 0.06 ? colour_ : palette::wire).faded(0.4));
    } else if (kind < 0.15) {
      painter_.text(centre_of(tile), std::to_string(100 + pick(take, 82, 500)),
                    {.size = 0.34, .colour = colour_.faded(0.6), .bold = true, .shadow = false});
    }
  }

  /// Traces, along which pulses race.
  void draw_circuit(const Easel& easel, Cell tile) const {
    const Cell trace{(tile.x + (3 * tile.y)) / 5, tile.y};
    if (luck(trace, 80) > 0.4) return;
    const int along = (tile.x + (3 * tile.y)) % 5;
    const double y = 2 + pick(trace, 81, 7);
    const double pulse = fraction((along / 9.0) - (1.8 * time_) + luck(trace, 82));
    const Colour lit = colour_.faded(0.2 + (0.65 * pulse * pulse * pulse));
    if (along < 4) easel.box(0, y, 12, 1, lit);
    if (along == 0 || along == 4) easel.box(along == 0 ? -3 : 0, y - 1, 3, 3, lit);
  }

  /// An error box on a post. It makes way for the hero.
  void draw_sign(Vec foot, Vec hero) {
    if (!window_->shows(foot, 3)) return;
    foot = snapped(foot);
    const double point = window_->point;
    const Vec icon = foot - Vec{0, 1.1};
    const Easel easel(painter_, foot);
    const double solidity = maths::clamp(distance(hero, icon - Vec{0, 0.6}) - 1.6, 0.3, 1);
    draw_shadow(painter_, foot + Vec{0, pixel}, 0.5);
    easel.box(-1.5, -8, 3, 8, palette::ink);
    easel.box(-0.5, -8, 1, 7, colour_);
    draw_glitch_sign(painter_, glitch_->kind, icon, 1);

    std::string title{name_of(glitch_->kind)};
    if (!glitch_->active())
      title += " in " + std::to_string(static_cast<int>(std::ceil(warning_left())));
    const TextStyle small{
        .size = 11 * point, .colour = palette::paper.faded(solidity), .shadow = false};
    const double width = painter_.text_width(text_of(glitch_->kind), small) + (12 * point);
    const Vec top = icon - Vec{0, 0.55 + (25 * point)};
    const Vec below = top + Vec{0, 16 * point};
    painter_.box(top, {width, 16 * point}, colour_.faded(solidity));
    painter_.box(below, {width, 16 * point}, palette::ink.faded(0.85 * solidity));
    painter_.text(top, title,
                  {.size = 12 * point,
                   .colour = palette::ink.faded(solidity),
                   .bold = true,
                   .shadow = false});
    painter_.text(below, text_of(glitch_->kind), small);
  }

  Painter painter_;
  const Window* window_;
  const Glitch* glitch_;
  Vec centre_;
  double radius_;
  Colour colour_;
  double time_;
};

}  // namespace realm::art
