#pragma once

#include <string>

#include "buttons.hpp"
#include "glyphs.hpp"
#include "layout.hpp"
#include "situation.hpp"
#include "words.hpp"

namespace realm::hud {

inline constexpr double hill_warning_seconds = 20;

inline ui::Phrase state_of_hill(const Situation& s) {
  const Colour colour = colour_of(s.hill, s.frame.me());
  if (s.hill.contested) return {"Contested!", colour};
  if (s.holds_hill()) return {"You hold the hill", colour};
  if (s.hill.holder) return {"Held by " + isolated(s.hill.holder_name), ink::danger};
  return {"The hill is free", ink::text};
}

/// The compass in words, for a screen reader.
inline std::string whereabouts(const Situation& s) {
  const Vec way = s.hill.centre - s.pos();
  return "You are at " + coordinates_of(s.pos()) + ". The hill is " + number(length(way)) + " m " +
         bearing_of(way) + ".";
}

inline void draw_compass(const Situation& s, const Layout& layout, Canvas& canvas,
                         Buttons& buttons) {
  Painter screen = canvas.screen();
  const Box box = layout.compass;
  const ui::Phrase state = state_of_hill(s);
  const Vec way = s.hill.centre - s.pos();
  const bool there = within(way, {}, hill_radius);
  panel(screen, box, {.edge = there ? state.colour : ink::frame});
  buttons.add(box, {Deed::map});

  const Vec dial = box.low + Vec{25, 24};
  screen.circle(dial, 17, ink::well);
  screen.circle(dial, 17, ink::frame, {.outline = 1});
  if (there) glyph::crown(screen, dial, 10, state.colour);
  if (!there) glyph::arrow(screen, dial, 13, angle_of(way), ink::gold);

  const double left = box.low.x + 50;
  const double right = box.high.x - 9;
  screen.text({left, box.low.y + 15}, state.text,
              {.size = layout.text + 1,
               .colour = state.colour,
               .align = Align::left,
               .bold = true,
               .max_width = right - left});

  // Numbers are set by themselves, or each new one would take room in the text atlas.
  TextStyle small{.size = 12, .colour = ink::text, .align = Align::left};
  const double y = box.low.y + 34;
  const std::string count = number(there ? s.reign_points() : length(way));
  screen.text({left, y}, count, small);
  small.colour = ink::dim;
  screen.text({left + screen.text_width(count, small) + 3, y}, there ? "pts" : "m", small);

  const double seconds = s.hill.moves_in.seconds();
  small.align = Align::right;
  screen.text({right - screen.text_width(clock(seconds), small) - 4, y},
              right - left > 140 ? "moves in" : "moves", small);
  small.colour = seconds < hill_warning_seconds ? ink::danger : ink::text;
  screen.text({right, y}, clock(seconds), small);
}

/// On the border of the screen, for the hill and, shortly before it moves, its next site.
inline void draw_hill_arrows(const Situation& s, const Layout& layout, Canvas& canvas) {
  const Box border = Box{{}, layout.screen}.grown(-18);
  const auto point_to = [&](Vec pos, Colour colour) {
    if (border.contains(canvas.to_screen(pos))) return;
    const Vec way = unit(canvas.to_screen(pos) - border.centre());
    const Vec at = ui::border_point(border, way, layout.panels());
    glyph::arrow(canvas.screen(), at, 9, angle_of(way), colour);
    canvas.screen().circle(at - (way * 21), 11, ink::panel.faded(0.8));
    glyph::crown(canvas.screen(), at - (way * 21), 7, colour);
  };
  if (s.hill.moves_in.seconds() < hill_warning_seconds) point_to(s.hill.next, ink::signal);
  point_to(s.hill.centre, ink::gold);
}

}  // namespace realm::hud
