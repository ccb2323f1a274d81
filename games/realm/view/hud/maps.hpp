#pragma once

#include <algorithm>

#include "../art/icons.hpp"
#include "buttons.hpp"
#include "chart.hpp"
#include "glyphs.hpp"
#include "layout.hpp"
#include "words.hpp"

namespace realm::hud {

/// The minimap, and the window with all that has been explored.
class Maps {
 public:
  void watch(const Situation& s) { chart_.watch(s); }

  /// The next drawing of the window zooms to show the hill.
  void open() { level_ = unset; }
  void zoom(int way) {
    if (level_ != unset) level_ = std::clamp(level_ - way, 0, widest);
  }

  void draw_minimap(const Situation& s, const Layout& layout, Canvas& canvas, Buttons& buttons) {
    Painter screen = canvas.screen();
    const Projection view{layout.minimap.grown(-4), s.pos(), layout.compact ? 1.5 : 2.0};
    panel(screen, layout.minimap);
    chart_.draw(s, screen, view, 2);
    draw_marks(s, screen, view, false);
    buttons.add(layout.minimap, {Deed::map});
    if (layout.compact) return;
    const Box below =
        Box::at({layout.minimap.low.x, layout.minimap.high.y + 3}, {layout.minimap.size().x, 19});
    fill(screen, below, ink::panel.faded(0.82));
    screen.text(below.centre() - Vec{69, 0}, coordinates_of(s.pos()),
                {.size = 12, .colour = ink::text, .align = Align::left});
    constexpr std::array<std::string_view, 3> keys{"Map: M", "", "Map: Select"};
    screen.text(below.centre() + Vec{69, 0}, word_for(layout.device, keys),
                {.size = 11, .colour = ink::dim, .align = Align::right});
  }

  static Box window(const Layout& layout) { return layout.window({720, 520}); }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas, Buttons& buttons) {
    Painter screen = canvas.screen();
    const Box box = window(layout);
    draw_window(canvas, buttons, box, "MAP");
    screen.text(box.low + Vec{60, title_height / 2}, coordinates_of(s.pos()),
                {.size = 13, .colour = ink::dim, .align = Align::left});
    const Box area{box.low + Vec{6, title_height}, box.high - Vec{6, 6}};
    if (level_ == unset) level_ = level_to_show(s, area.size() / 2);
    const Projection view{area, s.pos(), scale_at(level_)};

    draw_void(screen, area);
    // 708 × 476 points make at most 21,000 boxes, which leaves a third of the vertices.
    chart_.draw(s, screen, view, 4);
    draw_marks(s, screen, view, true);
    text_button(canvas, buttons, Box::at(area.high - Vec{46, 92}, {40, 40}), "+", {Deed::zoom, 1});
    text_button(canvas, buttons, Box::at(area.high - Vec{46, 46}, {40, 40}), "−", {Deed::zoom, -1});
  }

 private:
  static constexpr int unset = -1;
  static constexpr int widest = 5;

  static double scale_at(int level) { return 4.0 / (1 << level); }

  static int level_to_show(const Situation& s, Vec half_size) {
    const Box room = Box::centred({}, 2 * half_size).grown(-12);
    int level = 0;
    while (level < widest && !room.contains((s.hill.centre - s.pos()) * scale_at(level))) ++level;
    return level;
  }

  /// Where nothing has been loaded.
  static void draw_void(Painter screen, const Box& area) {
    constexpr int pitch = 24;
    const Vec size = area.size();
    for (int x = pitch / 2; x < size.x; x += pitch)
      fill(screen, Box::at(area.low + Vec{x, 0}, {1, size.y}), ink::well);
    for (int y = pitch / 2; y < size.y; y += pitch)
      fill(screen, Box::at(area.low + Vec{0, y}, {size.x, 1}), ink::well);
  }

  /// A ring of dots, which can be cut off at the edge as a circle cannot.
  static void draw_glitch(Painter screen, const Projection& view, const Glitch& glitch) {
    const Vec centre = view.to_screen(glitch.centre);
    const double radius = glitch.radius * view.scale;
    const int dots = static_cast<int>(maths::max(8, 1.3 * radius));
    for (int i = 0; i < dots; ++i) {
      const Vec at = centre + (direction(maths::tau * i / dots) * radius);
      if (view.box.grown(-1).contains(at)) screen.box(at, {2, 2}, colour_of(glitch.kind));
    }
  }

  static void draw_marks(const Situation& s, Painter screen, const Projection& view, bool large) {
    const Box inner = view.box.grown(large ? -12 : -6);
    for (const auto [id, owner, glitch] : s.frame.all<Glitch>()) {
      draw_glitch(screen, view, glitch);
      const Vec at = view.to_screen(glitch.centre);
      if (!large || !inner.contains(at)) continue;
      screen.circle(at, 11, ink::panel.faded(0.8));
      draw_glitch_sign(screen, glitch.kind, at, 16);
    }
    for (const auto [id, owner, portal] : s.frame.all<Portal>()) {
      const Vec at = view.to_screen(portal.pos);
      if (!inner.contains(at)) continue;
      screen.box(at, {6, 8}, ink::panel);
      screen.box(at, {4, 6}, colour_of(portal));
    }
    for (const auto [id, owner, hero] : s.frame.all<Hero>()) {
      const Vec at = view.to_screen(hero.pos);
      if (owner == s.frame.me() || hero.health == 0 || !inner.contains(at)) continue;
      screen.box(at, {6, 6}, ink::panel);
      screen.box(at, {4, 4}, ink::danger);
    }
    const auto site = [&](Vec pos, Colour colour, std::string_view name) {
      Vec at = view.to_screen(pos);
      if (!inner.contains(at)) at = ui::border_point(inner, pos - s.pos());
      screen.circle(at, large ? 11 : 6.5, ink::panel.faded(0.85));
      glyph::crown(screen, at, large ? 7 : 4.5, colour);
      if (!large) return;
      const Vec label{maths::clamp(at.x, inner.low.x + 24, inner.high.x - 24),
                      at.y + (at.y > inner.high.y - 24 ? -24 : 24)};
      strip(screen, label, name, {.size = 12, .colour = colour});
    };
    if (large || s.hill.moves_in.seconds() < 30) site(s.hill.next, ink::signal, "Next hill");
    site(s.hill.centre, ink::gold, "Hill");
    glyph::arrow(screen, view.to_screen(s.pos()), large ? 8 : 5, s.me.facing, colours::white);
  }

  Chart chart_;
  int level_ = unset;
};

}  // namespace realm::hud
