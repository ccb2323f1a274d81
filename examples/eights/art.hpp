#pragma once

// How cards look. Suits are made of shapes, as a phone's font may turn them into emoji.
#include <tandem/view.hpp>

#include "rules.hpp"

namespace eights {

inline constexpr Vec card_size{60, 86};
inline constexpr Colour paper = Colour::hex(0xf2efe6), red = Colour::hex(0xd5304a);

inline Colour ink_of(Suit suit) {
  return suit == Suit::hearts || suit == Suit::diamonds ? red : colours::night;
}

inline void draw_suit(Painter painter, Vec at, double size, Suit suit) {
  const Colour ink = ink_of(suit);
  const auto dot = [&](double x, double y) {
    painter.circle(at + Vec{x, y} * size, size * 0.5, ink);
  };
  const auto wedge = [&](double tip, double base, double half_width) {
    painter.polygon(std::array{at + Vec{0, tip} * size, at + Vec{half_width, base} * size,
                               at + Vec{-half_width, base} * size},
                    ink);
  };
  if (suit == Suit::diamonds) return painter.shape(shapes::diamond, at, size, maths::pi / 2, ink);
  const double lobes = suit == Suit::hearts ? -0.35 : 0.22;
  dot(-0.42, lobes);
  dot(0.42, lobes);
  if (suit == Suit::hearts) return wedge(0.9, -0.1, 0.83);
  wedge(-0.2, 1, 0.28);
  if (suit == Suit::clubs) return dot(0, -0.5);
  wedge(-1, -0.03, 0.83);
}

inline void draw_card(Painter painter, Vec at, Card card) {
  constexpr std::array ranks{"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};
  painter.box(at, card_size, paper, {.corner = 7});
  painter.text(at - Vec{13, 26}, ranks.at(card.rank - 1),
               {.size = 22, .colour = ink_of(card.suit), .bold = true, .shadow = false});
  draw_suit(painter, at + Vec{0, 13}, 18, card.suit);
}

inline void draw_back(Painter painter, Vec at, Vec size, Colour colour) {
  painter.box(at, size, colours::panel, {.corner = size.x / 8});
  painter.box(at, size, colour, {.outline = 2, .corner = size.x / 8});
}

}  // namespace eights
