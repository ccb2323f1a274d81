#pragma once

#include <array>
#include <string>

#include "../art/icons.hpp"
#include "situation.hpp"

// How a card looks.
namespace towers::hud {

constexpr std::string_view name_of(Rarity rarity) {
  constexpr std::array<std::string_view, 4> names{"Common", "Rare", "Epic", "Legendary"};
  return names[static_cast<std::size_t>(rarity)];
}

/// Its rarity, and how often anyone has taken it in this run.
inline std::string footnote_of(const Card& card, int taken) {
  return std::string(name_of(card.rarity)) + (taken > 0 ? " · taken " + number(taken) + "×" : "");
}

/// Upright with its picture on top, or lying with its picture on the left.
inline void draw_card(Painter painter, const Box& face, const Card& card, int taken) {
  const Colour rarity = palette::of(card.rarity);
  const Colour tint = mix(rarity, paper, 0.55);
  const Colour rarity_ink = mix(rarity, ink, 0.6);
  const bool upright = width(face) < 1.45 * height(face);
  const Align align = upright ? Align::centre : Align::left;
  const auto start = [upright](const Box& line) { return upright ? line.centre() : left_of(line); };

  Box rest = face.grown(-4.5);
  const Box picture = upright ? cut_top(rest, height(rest) * 0.36, 2)
                              : cut_left(rest, maths::min(width(rest) * 0.29, height(rest)), 8);
  fill(painter, picture, rarity, 7);
  fill(painter, picture.grown(-2.5), tint, 5);
  draw_card_icon(painter, card, picture.centre(),
                 0.84 * maths::min(width(picture), height(picture)));

  const bool roomy = !upright && height(rest) > 84;
  if (roomy) rest = {rest.low + Vec{0, 4}, rest.high - Vec{2, 3}};
  const Box name = cut_top(rest, 19);
  painter.text(start(name), card.name, bold(roomy ? 16 : 14, align, width(name)));
  const Box foot = cut_bottom(rest, 15);
  painter.text(start(foot), footnote_of(card, taken), bold(11, align, width(foot), rarity_ink));
  draw_paragraph(painter, rest, card.text, plain(roomy ? 14 : 12, align));
}

constexpr bool fits_upgrades(const Box& box) { return height(box) >= touch_target + 22; }

/// The upgrades that the room has taken, as many as fit.
inline void draw_upgrades(const Situation& s, Box box) {
  constexpr double pitch = touch_target;
  if (!fits_upgrades(box)) return;
  Painter screen = s.screen();
  screen.text(left_of(cut_top(box, 18, 4)), "Everyone’s upgrades", bold(15, Align::left, 0, paper));
  fill(screen, box, dark_wood, 10);
  const std::size_t columns = count_in(width(box), pitch);
  const std::size_t places = columns * count_in(height(box), pitch);
  std::size_t shown = 0;
  for (std::size_t i = 0; i < cards.size() && shown < places; ++i) {
    const Card& card = cards[i];
    const auto serves = [&card](auto stat) { return card.add.*stat + card.scale.*stat != 0; };
    if (s.upgrades.taken[i] == 0 || std::ranges::none_of(each_stat, serves)) continue;
    Box cell = column_of(box, shown % columns, columns, 0);
    cut_top(cell, pitch * static_cast<double>(count_in(shown++, columns)));
    cell = cut_top(cell, pitch);
    draw_sheet(screen, centred(cell, {38, 38}), mix(palette::of(card.rarity), paper, 0.55), 8);
    draw_card_icon(screen, card, cell.centre(), 30);
    if (s.upgrades.taken[i] > 1)
      draw_badge(screen, cell.centre() + Vec{13, 13}, 8.5, paper, s.upgrades.taken[i]);
    if (!s.widgets.asks_about(cell)) continue;
    s.widgets.show({std::string(card.name),
                    {{std::string(card.text)}, {footnote_of(card, s.upgrades.taken[i])}}},
                   cell);
  }
  if (shown == 0)
    screen.text(box.centre(), "None yet", plain(13, Align::centre, width(box), old_paper));
}

}  // namespace towers::hud
