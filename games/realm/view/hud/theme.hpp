#pragma once

#include <string_view>

#include "../palette.hpp"

// The look of the old game's client: gilt frames that have lost pieces, and titles out of register.
namespace realm::hud {

namespace ink {
inline constexpr Colour panel = palette::unloaded;
inline constexpr Colour well = palette::panel;
inline constexpr Colour frame = Colour::hex(0x9a8050);
inline constexpr Colour gold = palette::gold;
inline constexpr Colour text = palette::paper;
inline constexpr Colour dim = palette::mist;
inline constexpr Colour signal = palette::wire;
inline constexpr Colour fault = palette::missing;
inline constexpr Colour danger = Colour::hex(0xff737a);  ///< Light enough for small text.
inline constexpr Colour good = palette::health;
}  // namespace ink

inline void fill(Painter screen, const Box& box, Colour colour) { screen.box(box, colour); }

inline void outline(Painter screen, const Box& box, Colour colour, double width = 1) {
  const Vec size = box.size();
  fill(screen, Box::at(box.low, {size.x, width}), colour);
  fill(screen, Box::at({box.low.x, box.high.y - width}, {size.x, width}), colour);
  fill(screen, Box::at(box.low + Vec{0, width}, {width, size.y - (2 * width)}), colour);
  fill(screen, {{box.high.x - width, box.low.y + width}, box.high - Vec{0, width}}, colour);
}

/// Only the corners of a frame.
inline void brackets(Painter screen, const Box& box, Colour colour, double arm = 6) {
  for (const Vec side : {Vec{0, 0}, Vec{1, 0}, Vec{0, 1}, Vec{1, 1}}) {
    const Vec corner = box.low + Vec{box.size().x * side.x, box.size().y * side.y};
    const Vec inwards = Vec{1, 1} - (side * 2);
    fill(screen, Box::between(corner, corner + Vec{inwards.x * arm, inwards.y * 2}), colour);
    fill(screen, Box::between(corner, corner + Vec{inwards.x * 2, inwards.y * arm}), colour);
  }
}

struct PanelStyle {
  Colour edge = ink::frame;
  double opacity = 1;
  double cover = 0.9;  ///< How much of the world it hides.
};

inline void panel(Painter screen, const Box& box, const PanelStyle& style = {}) {
  const Colour edge = style.edge.faded(style.opacity);
  fill(screen, box, ink::panel.faded(style.cover * style.opacity));
  outline(screen, box.grown(1), ink::panel.faded(style.opacity));
  outline(screen, box, edge.faded(0.8));
  brackets(screen, box, mix(edge, ink::text.faded(edge.alpha), 0.3));
  // A piece of each long side has slipped.
  const double width = box.size().x;
  const Vec top = box.low + Vec{std::floor(0.7 * width), 0};
  const Vec bottom{box.low.x + std::floor(0.16 * width), box.high.y - 1};
  for (const Vec gap : {top, bottom})
    fill(screen, Box::at(gap, {14, 1}), ink::panel.faded(edge.alpha));
  fill(screen, Box::at(top + Vec{3, -3}, {10, 2}), ink::signal.faded(0.7 * style.opacity));
  fill(screen, Box::at(bottom + Vec{-2, 2}, {7, 2}), ink::fault.faded(0.7 * style.opacity));
}

inline void title(Painter screen, Vec at, std::string_view text, TextStyle style) {
  style.bold = true;
  style.shadow = false;
  TextStyle ghost = style;
  const Vec slip{maths::max(1, style.size / 14), 0};
  ghost.colour = ink::signal.faded(0.45 * style.colour.alpha);
  screen.text(at - slip, text, ghost);
  ghost.colour = ink::fault.faded(0.45 * style.colour.alpha);
  screen.text(at + slip, text, ghost);
  screen.text(at, text, style);
}

/// One line on a strip that fits it.
inline void strip(Painter screen, Vec at, std::string_view text, const TextStyle& style) {
  const Box box = Box::centred(at, {screen.text_width(text, style) + 18, 1.8 * style.size});
  fill(screen, box, ink::panel.faded(0.9 * style.colour.alpha));
  fill(screen, Box::at(box.low, {2, box.size().y}), style.colour);
  screen.text(at, text, style);
}

/// A place for an item or a tool.
inline void slot(Painter screen, const Box& box, bool chosen = false) {
  fill(screen, box, mix(ink::well, ink::gold, chosen ? 0.16 : 0).faded(0.94));
  outline(screen, box, chosen ? ink::gold : ink::frame.faded(0.7), chosen ? 2 : 1);
  outline(screen, box.grown(1), ink::panel);
}

inline void meter(Painter screen, const Box& box, double share, Colour colour) {
  const Vec size = box.size();
  fill(screen, Box::at(box.low, {size.x * maths::clamp(share, 0, 1), size.y}), colour);
}

}  // namespace realm::hud
