#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "sprites/items.hpp"

// Each icon fills a square of `size`, in the world or on the screen.
namespace realm {
namespace art {

inline void draw_icon(Painter painter, const Sprite& sprite, Vec centre, double size, Paint paint) {
  paint.scale = Vec{size, size} / 12;
  sprite.draw(painter, centre, paint);
}

/// Better tiers also have more pips.
inline void draw_item(Painter painter, ItemKind kind, int tier, Vec centre, double size) {
  draw_icon(painter, sprites::wares[static_cast<std::size_t>(kind)], centre, size,
            {.trim = tier_colour(tier)});
  const double unit = size / 12;
  for (int pip = 0; tier > 1 && pip < tier; ++pip) {
    const Vec at = centre + (Vec{5, 4.5 - (2.5 * pip)} * unit);
    painter.box(at, Vec{3, 3} * unit, palette::ink);
    painter.box(at, Vec{1.6, 1.6} * unit, tier_colour(tier));
  }
}

}  // namespace art

inline void draw_ware(Painter painter, Ware ware, Vec centre, double size) {
  art::draw_item(painter, ware.kind, ware.tier, centre, size);
}

inline void draw_tool(Painter painter, Tool tool, int tier, Vec centre, double size) {
  switch (tool) {
    case Tool::sword: return art::draw_item(painter, ItemKind::sword, tier, centre, size);
    case Tool::bow: return art::draw_item(painter, ItemKind::bow, tier, centre, size);
    case Tool::wand: return art::draw_item(painter, ItemKind::wand, tier, centre, size);
    case Tool::wall:
      return art::draw_icon(painter, art::sprites::bricks, centre, size,
                            {.main = colour_of(Tile::wall)});
    case Tool::chest:
      return art::draw_icon(painter, art::sprites::chest, centre, size, {.main = palette::wood});
  }
}

inline void draw_crown(Painter painter, Vec centre, double size) {
  art::draw_icon(painter, art::sprites::crown, centre, size * 4 / 3, {});
}

inline void draw_glitch_sign(Painter painter, GlitchKind kind, Vec centre, double size) {
  art::draw_icon(painter, art::sprites::glitch_signs[static_cast<std::size_t>(kind)], centre, size,
                 {.main = colour_of(kind)});
}

constexpr std::string_view name_of(GlitchKind kind) {
  constexpr std::array<std::string_view, 8> names{"Ice",     "Recoil",    "Ricochet", "Phantom",
                                                  "Rewrite", "Overclock", "Undertow", "Blizzard"};
  return names[static_cast<std::size_t>(kind)];
}

constexpr std::string_view text_of(GlitchKind kind) {
  constexpr std::array<std::string_view, 8> texts{
      "Nothing has grip",           "Hits pull you in",         "Shots bounce off walls",
      "Walls stop nothing",         "The land rewrites itself", "Heroes are faster",
      "All is drawn to the middle", "The wind blows you east"};
  return texts[static_cast<std::size_t>(kind)];
}

}  // namespace realm
