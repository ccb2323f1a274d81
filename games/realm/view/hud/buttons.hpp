#pragma once

#include <cstdint>

#include "../../rules.hpp"
#include "theme.hpp"

namespace realm::hud {

enum class Deed : std::uint8_t {
  none,
  tool,
  drink,
  dash,
  pack,
  map,
  boards,
  chat,
  locate,
  close,
  slot,
  drop,
  zoom
};

/// What a press of the interface, or a key, asks for.
struct Action {
  Deed deed = Deed::none;
  int index = 0;  ///< Which tool or slot, or which way to zoom.
};

/// One without an action only keeps presses from the world.
using Buttons = ui::Buttons<Action>;

inline void text_button(Canvas& canvas, Buttons& buttons, const Box& box, std::string_view label,
                        Action action) {
  slot(canvas.screen(), box, canvas.controls().hovers(box));
  canvas.screen().text(box.centre(), label, {.size = 15, .colour = ink::text, .bold = true});
  buttons.add(box.grown(3), action);
}

inline constexpr double title_height = 38;

/// A panel with a title and a cross that closes it.
inline void draw_window(Canvas& canvas, Buttons& buttons, const Box& box, std::string_view name) {
  Painter screen = canvas.screen();
  panel(screen, box, {.cover = 1});
  // The title bar's texture has only partly loaded.
  const int columns = static_cast<int>(box.size().x - 6) / 6;
  const int whole = columns / 3;
  const Colour band = Colour::hex(0x3a2a5e);
  fill(screen, Box::at(box.low + Vec{3, 3}, {6 * whole, 30}), band);
  for (int i = 5 * whole; i < 5 * columns; ++i) {
    const Cell dot{i / 5, i % 5};
    if (Terrain{0}.draw(dot, 0) * whole > dot.x - whole)
      fill(screen, Box::at(box.low + Vec{3 + (6 * dot.x), 3 + (6 * dot.y)}, {6, 6}), band);
  }
  buttons.add(box);
  title(screen, box.low + Vec{10, title_height / 2}, name,
        {.size = 15, .colour = ink::gold, .align = Align::left});
  const Box cross = Box::centred({box.high.x - 20, box.low.y + (title_height / 2)}, {44, 44});
  for (const Vec arm : {Vec{5, 5}, Vec{5, -5}}) {
    screen.line(cross.centre() - arm, cross.centre() + arm, 2,
                canvas.controls().hovers(cross) ? ink::gold : ink::text);
  }
  buttons.add(cross, {Deed::close});
}

}  // namespace realm::hud
