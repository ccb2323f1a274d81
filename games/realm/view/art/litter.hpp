#pragma once

#include <array>
#include <cstddef>

#include "ground.hpp"

// What lies on the ground and stops no one, and the flaws of a game that nobody maintains.
namespace realm::art {

inline void draw_plant(const Easel& easel, Cell tile, Floor floor, double seconds) {
  const double kind = luck(tile, 30);
  const Colour ground = colour_of(floor);
  if (kind < 0.3) {
    const Colour blade =
        kind < 0.14 ? palette::lighter(ground, 0.16) : palette::darker(ground, 0.2);
    const double bent = maths::sin((1.3 * seconds) - (0.5 * tile.x) - (0.2 * tile.y)) > 0.6 ? 1 : 0;
    easel.box(0, 1, 1, 2, blade);
    easel.box(2, 1, 1, 2, blade);
    easel.box(2 + bent, 0, 1, 1, blade);
    easel.box(4, 2, 1, 1, blade);
  } else if (kind < 0.33 && floor == Floor::moss) {
    easel.box(1, 2, 1, 2, palette::mist);
    easel.box(0, 0, 3, 2, Colour::hex(0xc9688a));
    easel.box(0, 0, 1, 1, palette::sunset);
  } else if (kind < 0.39 && floor == Floor::meadow) {
    constexpr std::array petals{Colour::hex(0xd89ab4), Colour::hex(0xd9d2b4),
                                Colour::hex(0x9fa4e0)};
    const Colour petal = petals[static_cast<std::size_t>(pick({tile.x / 6, tile.y / 6}, 31, 3))];
    easel.box(1, 3, 1, 1, palette::darker(ground));
    easel.box(0, 1, 3, 1, petal);
    easel.box(1, 0, 1, 3, petal);
    easel.box(1, 1, 1, 1, Colour::hex(0xd9a23c));
  }
}

inline void draw_ripple(const Easel& easel, Cell tile, Floor floor, double seconds) {
  if (luck(tile, 30) > 0.45) return;
  const double age = fraction((0.3 * seconds) + luck(tile, 31));
  const double width = std::rint(6 * maths::sin(maths::pi * age));
  const Colour glint = luck(tile, 32) < 0.25 ? Colour::hex(0xf0b0a8) : palette::foam;
  const Colour colour = mix(colour_of(floor), glint, 0.35);
  easel.box(std::rint((3 * age) - (width / 2)), 1, width, 1, colour);
  easel.box(std::rint(3 * age) + 1, 3, width - 4, 1, colour);
}

inline void draw_skate_marks(const Easel& easel, Cell tile) {
  if (luck(tile, 30) > 0.3) return;
  const Colour mark = mix(colour_of(Floor::ice), palette::foam, 0.5);
  for (int i = 0; i < 3 + pick(tile, 31, 3); ++i) easel.box(i, 3 - i, 2, 1, mark);
}

inline void draw_slabs(const Easel& easel, Cell tile) {
  const double kind = luck(tile, 30);
  const Colour slab = mix(colour_of(Tile::paving), colour_of(Floor::paving), 0.55 * luck(tile, 31));
  if (kind < 0.5) {
    easel.box(0, 0, 11, 11, slab);
  } else if (kind < 0.75) {
    easel.box(0, 0, 11, 5, slab);
    easel.box(0, 6, 11, 5, slab);
  } else {
    easel.box(0, 0, 5, 11, slab);
    easel.box(6, kind < 0.9 ? 0 : 6, 5, kind < 0.9 ? 11 : 5, slab);
  }
  easel.box(0, 0, 4, 1, palette::lighter(slab, 0.1));
  if (kind > 0.12) return;
  easel.box(6, 0, 1, 4, colour_of(Floor::paving));
  easel.box(7, 4, 4, 1, colour_of(Floor::paving));
}

inline void draw_boards(const Easel& easel, Cell tile) {
  for (int board = 0; board < 3; ++board) {
    easel.box(4 * board, 0, 3, 11.5,
              palette::lighter(colour_of(Tile::planks), 0.16 * luck(tile, 30 + board)));
    easel.box((4 * board) + 1, 1 + (8 * (board % 2)), 1, 1, palette::bark);
  }
}

inline void draw_stones(const Easel& easel, Cell tile, Floor floor) {
  const Colour ground = colour_of(floor);
  const double kind = luck(tile, 30);
  if (floor != Floor::rubble && kind > (floor == Floor::sand ? 0.35 : 0.6)) return;
  const double width = 2 + pick(tile, 31, 2);
  easel.box(0, 1, width + 1, 1, palette::darker(ground, 0.18));
  easel.box(0, 0, width, 1, palette::lighter(ground, 0.18));
  if (floor != Floor::rubble) return easel.box(4, 4, 1, 1, palette::darker(ground, 0.18));
  const Colour brick = palette::darker(colour_of(Tile::wall), 0.25);
  easel.box(2, 3, 3, 2, brick);
  easel.box(-2, 4, 2, 1, brick);
}

inline void draw_flaw(const Easel& easel, Cell tile, double seconds) {
  const double kind = luck(tile, 35);
  if (kind > 0.012) return;
  const bool out = luck({tile.x + beat(seconds, 7), tile.y}, 36) < 0.08;
  if (kind < 0.002) {
    easel.checks(out ? 2 : 0, 0, 4, 4, 3, 0.5);
  } else if (kind < 0.0034) {
    // The mesh shows through.
    const Colour wire = palette::wire.faded(out ? 0.15 : 0.45);
    easel.box(0, 0, 12, 12, palette::wire.faded(0.08));
    for (const double edge : {0, 12}) {
      easel.wire({edge, 0}, {edge, 12}, wire);
      easel.wire({0, edge}, {12, edge}, wire);
    }
    easel.wire({0, 12}, {12, 0}, wire);
  } else if (!out) {
    constexpr std::array stuck{palette::missing, palette::wire, palette::unloaded};
    easel.box(5, 5, 1, 1, stuck[static_cast<std::size_t>(pick(tile, 37, 3))]);
  }
}

/// The grid that the land is loaded onto.
inline void draw_unloaded(const Easel& easel, Cell tile, bool resolving, double seconds) {
  const double sweep = fraction(((tile.x + tile.y) / 24.0) - (0.6 * seconds));
  const Colour wire = palette::wire.faded(resolving ? 0.7 : 0.06 + (0.2 * sweep * sweep));
  easel.box(0, 0, 12, 0.4, wire);
  easel.box(0, 0, 0.4, 12, wire);
  if (resolving) easel.box(0, 0, 12, 12, palette::wire.faded(0.3 * luck(tile, 38)));
}

inline void draw_ground(Canvas& canvas, const Window& window) {
  draw_floors(canvas, window);
  const Painter painter = canvas;
  window.for_each([&](Cell tile, const Window::Spot& spot) {
    if (spot.floor == Floor::paving) draw_slabs({painter, tile}, tile);
    if (spot.floor == Floor::planks) draw_boards({painter, tile}, tile);
  });
  window.for_each([&](Cell tile, const Window::Spot& spot) {
    const Easel whole(painter, tile);
    if (spot.floor == Floor::none)
      return draw_unloaded(whole, tile, spot.resolving, window.seconds);
    const Easel somewhere(painter, whole.at(2 + pick(tile, 33, 6), 1 + pick(tile, 34, 7)));
    const bool bare =
        solid(spot.tile) || spot.floor == Floor::paving || spot.floor == Floor::planks;
    if (spot.floor <= Floor::water) {
      draw_ripple(somewhere, tile, spot.floor, window.seconds);
    } else if (spot.floor == Floor::ice) {
      draw_skate_marks(somewhere, tile);
    } else if (!bare && spot.floor >= Floor::grass && spot.floor < Floor::snow) {
      draw_plant(somewhere, tile, spot.floor, window.seconds);
    } else if (!bare) {
      draw_stones(somewhere, tile, spot.floor);
    }
    Fringe(painter, window, tile).draw();
    if (!solid(spot.tile)) draw_flaw(whole, tile, window.seconds);
  });
}

inline void draw_snowflake(Painter painter, Cell tile, double seconds) {
  if (luck(tile, 42) > 0.14) return;
  const double fallen = fraction((0.25 * seconds) + luck(tile, 43));
  painter.box(centre_of(tile) + Vec{fallen + (0.2 * maths::sin(9 * fallen)), (3 * fallen) - 1.5},
              {pixel, pixel}, colours::white.faded(maths::sin(maths::pi * fallen)));
}

/// Over all that stands: fireflies or snow, shafts of the low sun, and the band that rolls down an
/// old monitor.
inline void draw_air(Painter painter, const Window& window, Vec corner, Vec size) {
  window.for_each([&](Cell tile, const Window::Spot& spot) {
    if (window.biome == Biome::tundra) return draw_snowflake(painter, tile, window.seconds);
    if (spot.floor < Floor::grass || spot.floor > Floor::moss || luck(tile, 40) > 0.014) return;
    const double time = window.seconds + (50 * luck(tile, 41));
    const Vec at = centre_of(tile) + (Vec{maths::sin(0.6 * time), maths::sin(0.83 * time)} * 0.5);
    const Colour light = Colour::hex(0xe6ff8a).faded(maths::max(0, maths::sin(1.1 * time)));
    painter.glow(at, 0.55, light.faded(0.55));
    painter.box(at, {pixel, pixel}, light);
  });
  for (int shaft = 0; shaft < 3; ++shaft) {
    // They lie in the world, and come round again as they leave the screen.
    constexpr double slant = 1.4;
    const double round = size.x + (slant * size.y) + 4;
    const double along = fraction((shaft * 0.29) + (((slant * corner.y) - corner.x) / round));
    const Vec top = corner + Vec{(along * round) - (slant * size.y) - 2, 0};
    const Vec down{slant, 1};
    const double strength = 0.045 + (0.02 * maths::sin((0.5 * window.seconds) + (2 * shaft)));
    painter.line(top - down, top + (down * (size.y + 1)), 1.6 - (0.5 * shaft),
                 Colour::hex(0xff8a50).faded(strength), {.additive = true});
  }
  const double band = corner.y + (fraction(window.seconds / 11) * 2.5 * size.y) - 1;
  for (int line = 0; line < 6; ++line) {
    painter.box({corner.x + (size.x / 2), band + (2 * pixel * line)}, {size.x + 2, 0.6 * pixel},
                palette::wire.faded(0.012 * (line + 1)));
  }
}

}  // namespace realm::art
