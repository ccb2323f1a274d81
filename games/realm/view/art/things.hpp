#pragma once

#include "ground.hpp"
#include "icons.hpp"

// Loot, bolts, and the marks of where one's tool would act.
namespace realm::art {

inline void draw_loot(Painter painter, const Window& window, Id id, const Loot& loot, double age) {
  const Ware ware = loot.item.ware;
  const Colour rarity = tier_colour(ware.tier);
  const double bob = maths::sin((3 * window.seconds) + static_cast<double>(id.bits % 16));
  const double hop = age < 0.4 ? 0.7 * maths::sin(maths::pi * age / 0.4) : 0;
  const Vec ground = window.sharp(loot.pos);
  painter.glow(ground, 0.9 + (0.2 * ware.tier), rarity.faded(0.55));
  draw_shadow(painter, ground + Vec{0, 0.4}, 0.5);
  for (int mote = 0; mote < 3 * (ware.tier - 1); ++mote) {
    const double risen = fraction((0.6 * window.seconds) + (0.37 * mote));
    painter.box(ground + Vec{((mote * 3 % 7) - 3) * 0.12, 0.2 - (risen * 0.6 * ware.tier)},
                {pixel, 3 * pixel}, rarity.faded(1 - risen));
  }
  draw_ware(painter, ware, window.sharp(ground - Vec{0, 0.12 + (0.05 * bob) + hop}), 0.8);
}

inline void draw_bolt(Painter painter, const Bolt& bolt, double seconds) {
  const Vec ahead = direction(bolt.heading);
  const Vec aside = perpendicular(ahead);
  const Vec at = bolt.pos;
  if (bolt.magic) {
    painter.glow(at, 1.3, palette::magic);
    for (int i = 5; i > 0; --i) {
      const Vec ember =
          at - (ahead * (0.17 * i)) + (aside * (0.1 * maths::sin((24 * seconds) + (2 * i))));
      painter.box(ember, Vec{1, 1} * (0.3 - (0.04 * i)), palette::magic.faded(1 - (0.14 * i)));
    }
    for (const Vec size : {Vec{6, 4}, Vec{4, 6}}) painter.box(at, size * pixel, palette::magic);
    painter.box(at, Vec{3, 3} * pixel, colours::white);
    return;
  }
  const Vec tail = at - (ahead * 0.65);
  painter.line(tail + Vec{0.08, 0.3}, at + Vec{0.08, 0.3}, pixel, palette::shadow);
  painter.line(tail - (ahead * 0.6), tail, pixel, palette::paper.faded(0.25));
  painter.line(tail, at, 2.4 * pixel, palette::ink);
  painter.line(tail, at, pixel, palette::sunset);
  for (const double side : {-0.11, 0.11}) {
    painter.line(at, at - (ahead * 0.17) + (aside * side), pixel, colours::white);
    painter.line(tail + (ahead * 0.12), tail + (aside * side), pixel, palette::danger);
  }
}

/// The corners of a box, in pixels.
inline void draw_brackets(const Easel& easel, double top, double bottom, double gap,
                          Colour colour) {
  for (const bool right : {false, true}) {
    for (const bool low : {false, true}) {
      const double x = right ? 11 + gap : -gap;
      const double y = low ? bottom - 1 + gap : top - gap;
      easel.box(right ? x - 2 : x, y, 3, 1, colour);
      easel.box(x, low ? y - 2 : y + 1, 1, 2, colour);
    }
  }
}

/// What the hero would dig or build if they used their tool now.
inline void draw_target(Painter painter, const Frame<Realm>& frame, const Hero& hero,
                        double seconds) {
  if (hero.health == 0) return;
  const double gap = beat(seconds, 3) % 2;
  Ground ground{frame};
  if (hero.tool == Tool::sword) {
    const Cell tile = tile_to_dig(hero, frame);
    if (material_of(ground[tile]).strength > 0)
      draw_brackets({painter, tile}, -6, 12, 1 + gap, palette::paper);
  }
  if (type_of(hero.tool).blocks == 0) return;
  const Cell tile = tile_to_build(hero);
  const Easel easel(painter, tile);
  if (!can_build(hero, frame)) {
    draw_brackets(easel, 0, 12, 0, palette::danger);
    easel.wire({4, 4}, {8, 8}, palette::danger);
    easel.wire({8, 4}, {4, 8}, palette::danger);
    return;
  }
  const Tile built = built_on(ground[tile], hero.tool);
  easel.box(0, 0, 12, 12, colour_of(built).faded(0.45));
  if (built == Tile::wall) easel.box(0, -6, 12, 12, palette::lighter(colour_of(built)).faded(0.45));
  if (built == Tile::chest) draw_tool(painter, Tool::chest, 0, centre_of(tile), 0.6);
  draw_brackets(easel, 0, 12, gap, palette::wire);
}

}  // namespace realm::art
