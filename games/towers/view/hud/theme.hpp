#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../palette.hpp"
#include "boxes.hpp"

// Paper, wood and ink.
namespace towers::hud {

using palette::honey;
using palette::ink;
using palette::paper;
inline constexpr Colour faint_ink = Colour::hex(0x76593a);
inline constexpr Colour old_paper = Colour::hex(0xeedcb3);
inline constexpr Colour wood = Colour::hex(0x96622f);
inline constexpr Colour dark_wood = Colour::hex(0x6b421e);
inline constexpr Colour leaf = palette::sprout;
inline constexpr Colour alarm = palette::danger;

/// Of a tower that has nothing to aim at.
inline constexpr double resting_angle = -0.6;

constexpr TextStyle plain(double size, Align align = Align::left, double max_width = 0,
                          Colour colour = ink) {
  return {.size = size, .colour = colour, .align = align, .max_width = max_width, .shadow = false};
}
constexpr TextStyle bold(double size, Align align = Align::left, double max_width = 0,
                         Colour colour = ink) {
  TextStyle style = plain(size, align, max_width, colour);
  style.bold = true;
  return style;
}

inline void fill(Painter painter, const Box& box, Colour colour, double corner) {
  painter.box(box, colour, {.corner = corner});
}
inline void frame_box(Painter painter, const Box& box, Colour colour, double corner, double line) {
  painter.box(box, colour, {.outline = line, .corner = corner});
}

/// An inked piece of card that lies `lift` above its shadow.
inline void draw_sheet(Painter painter, const Box& box, Colour colour = paper, double corner = 10,
                       double lift = 0) {
  const Colour edge = ink.faded(colour.alpha);
  if (lift > 0) fill(painter, box.moved({0, lift}), edge, corner);
  fill(painter, box, edge, corner);
  fill(painter, box.grown(-1.5), colour, corner - 1.5);
}

/// Boards that run the long way.
inline void draw_planks(Painter painter, const Box& box) {
  if (width(box) <= 0 || height(box) <= 0) return;
  fill(painter, box.grown(2), ink, 0);
  fill(painter, box, wood, 0);
  const bool level = width(box) > height(box);
  const std::size_t boards = count_in(level ? height(box) : width(box), 30) + 1;
  for (std::size_t i = 1; i < boards; ++i) {
    Box board = level ? row_of(box, i, boards, 0) : column_of(box, i, boards, 0);
    fill(painter, level ? cut_top(board, 1.5) : cut_left(board, 1.5), dark_wood.faded(0.55), 0);
  }
}

inline void draw_meter(Painter painter, const Box& box, double share, Colour colour) {
  fill(painter, box, ink, height(box));
  Box inside = box.grown(-1.5);
  fill(painter, inside, old_paper, height(box));
  fill(painter, cut_left(inside, width(inside) * maths::clamp(share, 0, 1)), colour, height(box));
}

/// A disc with a number on it.
inline void draw_badge(Painter painter, Vec at, double radius, Colour colour, int number) {
  painter.circle(at, radius, ink);
  painter.circle(at, radius - 1.5, colour);
  painter.text(at, std::to_string(number), bold(1.15 * radius, Align::centre, 1.7 * radius));
}

inline constexpr double line_pitch = 1.22;

/// In the middle of the box's height, and set smaller where it would not fit.
inline void draw_paragraph(Painter painter, const Box& box, std::string_view text,
                           TextStyle style) {
  constexpr double smallest = 10;
  style.max_width = width(box);
  auto lines = painter.wrap(text, style);
  const auto needed = [&] { return static_cast<double>(lines.size()) * style.size * line_pitch; };
  while (needed() > height(box) && style.size > smallest) {
    --style.size;
    lines = painter.wrap(text, style);
  }
  Vec at = style.align == Align::left ? left_of(box) : box.centre();
  at.y -= (needed() - (style.size * line_pitch)) / 2;
  for (const std::string_view line : lines) {
    painter.text(at, line, style);
    at.y += style.size * line_pitch;
  }
}

/// A line or two on a slip of paper, whose top is at `at`. Returns its height.
inline double draw_note(Painter painter, Vec at, std::string_view text, double max_width,
                        Colour colour = paper) {
  const TextStyle style = bold(14, Align::centre, max_width - 24, ink.faded(colour.alpha));
  const auto lines = painter.wrap(text, style);
  Vec size{0, (static_cast<double>(lines.size()) * style.size * line_pitch) + 13};
  for (const auto line : lines) size.x = maths::max(size.x, painter.text_width(line, style) + 24);
  draw_sheet(painter, Box::centred(at + Vec{0, size.y / 2}, size), colour, 12);
  draw_paragraph(painter, Box::centred(at + Vec{0, size.y / 2}, {style.max_width, 2 * size.y}),
                 text, style);
  return size.y;
}

}  // namespace towers::hud
