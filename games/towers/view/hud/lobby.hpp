#pragma once

#include <array>

#include "../art/towers.hpp"
#include "menu.hpp"
#include "team.hpp"

// Before the first run.
namespace towers::hud {

inline void draw_how_to_play(const Situation& s, const Box& box) {
  Painter screen = s.screen();
  const std::array<std::string_view, 3> lines{
      "Plant towers to keep bugs from the honey.",
      s.touch() ? "Sweep up orbs before your friends do." : "Point at orbs before your friends do.",
      "Each level deals you three cards: pick one."};
  const double size = maths::min(height(box) / 3, 32) - 3;
  std::array<Vec, 3> pictures;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Box row = row_of(box, i, lines.size(), 0);
    pictures[i] = cut_left(row, size, 8).centre();
    draw_paragraph(screen, row, lines[i], plain(s.layout.folds() ? 13 : 15));
  }
  draw_tower(screen, first_tower, pictures[0], size, resting_angle);
  draw_orb(screen, static_cast<int>(orb_values.size()) - 1, pictures[1], size * 0.7);
  for (const Rarity rarity : {Rarity::rare, Rarity::epic, Rarity::legendary}) {
    const Vec at = pictures[2] + (Vec{0.22, 0.1} * size * (static_cast<int>(rarity) - 2));
    draw_sheet(screen, Box::centred(at, Vec{0.48, 0.66} * size),
               mix(palette::of(rarity), paper, 0.4), 4);
  }
}

inline void draw_company(const Situation& s, Box box) {
  const std::size_t players = s.frame.all<Player>().size();
  s.screen().text(left_of(cut_top(box, 16, 4)),
                  players > 1 ? "In the garden: " + std::to_string(players) : "In the garden",
                  bold(13, Align::left, 0, faint_ink));
  draw_team(s, box, 26);
}

inline void draw_lobby(const Situation& s) {
  const Format format = s.layout.format;
  Box page = draw_page(
      s, format == Format::tall ? Vec{480, 700} : Vec{860, format == Format::low ? 380 : 540});
  const auto draw_title = [&](const Box& box, double size) {
    s.screen().text(box.centre(), "Guard the honey!", bold(size, Align::centre, width(box)));
  };
  if (format == Format::low) {
    draw_stages(s, cut_left(page, width(page) * 0.48, 14));
    if (height(page) > 250) draw_title(cut_top(page, 32, 4), 24);
    draw_start(s, cut_bottom(page, 50, 8), "Start");
    draw_company(s, cut_bottom(page, 46, 4));
    return draw_how_to_play(s, page);
  }

  draw_title(cut_top(page, 44, 10), format == Format::wide ? 34 : 28);
  draw_start(s, centred(cut_bottom(page, 56, 12), {340, 56}), "Start");
  if (format == Format::wide) {
    Box lower = cut_bottom(page, 112, 16);
    draw_how_to_play(s, cut_left(lower, width(lower) * 0.55, 16));
    draw_company(s, lower);
  } else {
    draw_company(s, cut_bottom(page, height(page) > 440 ? 76 : 46, 8));
    draw_how_to_play(s, cut_bottom(page, 102, 10));
  }
  draw_stages(s, page);
}

}  // namespace towers::hud
