#pragma once

#include <array>
#include <cstddef>

#include "ground.hpp"
#include "sprites/items.hpp"
#include "sprites/scenery.hpp"

namespace realm::art {

/// A solid tile. It is seen a little from the south, and joins its neighbours of the same kind.
class Solid {
 public:
  /// `jolt` falls from 1 to 0 after a blow.
  Solid(Painter painter, const Window& window, Cell tile, double jolt = 0)
      : easel_(painter, tile), spot_(window[tile]), tile_(tile), seconds_(window.seconds) {
    const auto open = [&](std::size_t side) {
      const Window::Spot& next = window[beside(tile, sides[side])];
      return bulk_of(next.tile) != bulk_of(spot_.tile) || phantom(next) != phantom(spot_);
    };
    east_ = open(0), south_ = open(1), west_ = open(2), north_ = open(3);
    easel_.origin.x += std::rint(1.4 * jolt * maths::sin(60 * seconds_)) * pixel;
    paint_.main = colour_of(spot_.tile);
    if (spot_.glitch == GlitchKind::ice) paint_.wash = colour_of(GlitchKind::ice).faded(0.4);
    if (spot_.glitch == GlitchKind::ricochet) paint_.edge = colour_of(GlitchKind::ricochet);
    if (jolt > 0.5) paint_.wash = palette::paper.faded(0.5);
  }

  void draw_shadow() const {
    if (phantom(spot_)) return;
    if (blocky()) {
      if (east_ || south_) easel_.box(5, 3, 12, 12, palette::shadow);
    } else if (spot_.tile == Tile::tree) {
      easel_.box(6, 6, 11, 2, palette::shadow);
      easel_.box(3, 8, 17, 5, palette::shadow);
      easel_.box(7, 13, 11, 2, palette::shadow);
    } else {
      easel_.box(1, 7, 15, 5, palette::shadow);
      easel_.box(3, 12, 11, 2, palette::shadow);
    }
  }

  void draw() const {
    if (phantom(spot_)) {
      draw_wireframe(mix(colour_of(GlitchKind::phantom), colours::white, 0.3));
    } else if (blocky()) {
      draw_block();
      if (spot_.tile == Tile::crystal) draw_sprite(11 - height);
    } else {
      draw_sprite(12);
    }
    if (spot_.blows > 0) draw_cracks();
  }

 private:
  static constexpr double height = 6;

  /// A chest keeps its look, as it can still be opened.
  static bool phantom(const Window::Spot& spot) {
    return spot.glitch == GlitchKind::phantom && spot.tile != Tile::chest;
  }

  /// Crystals grow out of the rock that they are in.
  static Tile bulk_of(Tile tile) { return tile == Tile::crystal ? Tile::rock : tile; }

  bool blocky() const {
    if (bulk_of(spot_.tile) == Tile::rock) return !(east_ && south_ && west_ && north_);
    return spot_.tile == Tile::ruin || spot_.tile == Tile::wall;
  }

  /// Some have lost their texture, and far more where the land is being rewritten.
  bool untextured() const {
    if (spot_.tile >= Tile::wall || spot_.tile == Tile::crystal) return false;
    if (spot_.glitch != GlitchKind::rewrite) return luck(tile_, 50) < 0.006;
    return luck({tile_.x + beat(seconds_ + luck(tile_, 51), 1), tile_.y}, 50) < 0.12;
  }

  void draw_sprite(double foot) const {
    Paint paint = paint_;
    const Sprite* sprite = &sprites::boulder;
    if (spot_.tile == Tile::chest) {
      sprite = &sprites::chest;
      paint.main = palette::wood;
    } else if (spot_.tile == Tile::crystal) {
      sprite = &sprites::crystal;
      paint.trim = paint.main;
    } else if (spot_.tile == Tile::tree) {
      const bool frosted = spot_.floor == Floor::frost;
      const bool pine = frosted || luck({tile_.x / 9, tile_.y / 7}, 52) + luck(tile_, 53) > 1.05;
      const double hue = luck(tile_, 54);
      sprite = &sprites::trees[pine ? 1 : 0];
      paint.main = mix(paint.main, Colour::hex(pine ? 0x2a7482 : 0x55a058), hue);
      if (frosted) paint.main = mix(paint.main, palette::foam, 0.3);
      if (!pine && hue < 0.16) paint.main = Colour::hex(hue < 0.08 ? 0xc9709c : 0xc97f48);
    }
    if (untextured()) {
      paint.wash = palette::unloaded.faded(0.85);
      paint.edge = spot_.glitch ? palette::missing : palette::wire;
      paint.tear = fraction((0.4 * seconds_) + luck(tile_, 55)) < 0.1 ? 1 : 0;
    }
    sprite->stand(easel_.painter, easel_.at(6, foot), paint);
    if (spot_.tile != Tile::crystal) return;
    const double pulse = maths::sin((2 * seconds_) + (9 * luck(tile_, 55)));
    easel_.painter.glow(easel_.at(6, foot - 7), 1.6, paint.main.faded(0.4 + (0.12 * pulse)));
  }

  /// Between two heights, with `margin` more where it is open and `cut` off its open corners.
  void slab(double top, double bottom, double margin, double cut, Colour colour) const {
    // Into a neighbour, the colours reach a little and the outline does not.
    const double join = margin > 0 ? 0 : 0.3;
    const double left = west_ ? -margin : -join;
    const double right = 12 + (east_ ? margin : join);
    top -= north_ ? margin : join;
    bottom += south_ ? margin : join;
    const double high = north_ && top <= -height && (east_ || west_) ? cut : 0;
    const double low = south_ && (east_ || west_) ? cut : 0;
    easel_.box(left, top + high, right - left, bottom - top - high - low, colour);
    if (high == 0 && low == 0) return;
    const double from = left + (west_ ? cut : 0);
    easel_.box(from, top, right - (east_ ? cut : 0) - from, bottom - top, colour);
  }

  void draw_block() const {
    const bool rock = bulk_of(spot_.tile) == Tile::rock;
    const Colour wash{paint_.wash.red, paint_.wash.green, paint_.wash.blue};
    const Colour top = mix(colour_of(bulk_of(spot_.tile)), wash, paint_.wash.alpha);
    const Colour front = palette::darker(top, 0.42);
    const double cut = rock ? 2 : 0;
    const double brink = 12 - height;
    if (east_ || south_ || west_ || north_) slab(-height, south_ ? 12 : brink, 1, cut, paint_.edge);
    if (south_) slab(0, 12, 0, cut, front);
    slab(-height, brink, 0, cut, top);

    const Colour lit = palette::lighter(top, 0.45);
    if (north_)
      easel_.box(west_ ? cut : 0, -height, 12 - (west_ ? cut : 0) - (east_ ? cut : 0), 1, lit);
    if (west_)
      easel_.box(0, (north_ ? cut : 0) - height, 1, 12 - (north_ ? cut : 0) - (south_ ? cut : 0),
                 lit);
    if (untextured()) return easel_.checks(0, -height, 4, 4, 3, 0.85);
    if (rock) return draw_veins(top, front);
    draw_masonry(top, front);
  }

  void draw_veins(Colour top, Colour front) const {
    const double x = 2 + pick(tile_, 56, 3);
    const double y = 2 - height + pick(tile_, 57, 4);
    const double width = 4 + pick(tile_, 58, 3);
    const double depth = 2 + pick(tile_, 59, 3);
    // A knoll, a ledge or a fleck, lit from the north-west.
    const double kind = luck(tile_, 60);
    const Colour shade = palette::darker(top, 0.22);
    const Colour light = palette::lighter(top, 0.2);
    if (kind < 0.25) {
      easel_.box(x + 1, y + 1, width, depth + 1, shade);
      easel_.box(x, y + 1, width, depth - 1, mix(top, light, 0.5));
      easel_.box(x + 1, y, width - 2, 2, light);
    } else if (kind < 0.6) {
      const double step = kind < 0.42 ? 1 : -1;
      easel_.box(1, y + 2, width, 1, shade);
      easel_.box(width, y + 2 + step, 11 - width, 1, shade);
      easel_.box(2, y + 1, width - 2, 1, mix(top, light, 0.6));
    } else {
      easel_.box(x + depth, y + depth, 2, 1, kind < 0.8 ? light : shade);
    }
    if (!south_) return;
    easel_.box(x, 7, 1, 5, palette::darker(front, 0.3));
    easel_.box(x + 4, 6, 1, 4, palette::darker(front, 0.3));
    easel_.box(x + 1, 7, 2, 2, mix(front, top, 0.3));
  }

  void draw_masonry(Colour top, Colour front) const {
    const Colour joint = palette::darker(top, 0.18);
    if (spot_.tile == Tile::wall) {
      for (const double course : {0, 1, 2}) {
        easel_.box(0, 3 - height + (4 * course), 12, 1, joint);
        easel_.box(course == 1 ? 8 : 3, (4 * course) - height, 1, 3, joint);
      }
    } else {
      if (!east_) easel_.box(11, -height, 1, 12, joint);
      if (!south_) easel_.box(0, 11 - height, 12, 1, joint);
      easel_.box(2 + pick(tile_, 56, 5), pick(tile_, 57, 7) - 4, 3, 1, joint);
    }
    if (south_) {
      const Colour mortar = palette::darker(front, 0.3);
      easel_.box(0, 8, 12, 1, mortar);
      easel_.box(8, 6, 1, 2, mortar);
      easel_.box(3, 9, 1, 3, mortar);
    }
    if (spot_.tile == Tile::wall || luck(tile_, 58) > 0.3) return;
    // Moss, as a few overlapping dabs.
    const Colour moss = mix(top, colour_of(Floor::meadow), 0.75);
    for (int dab = 0; dab < 4; ++dab)
      easel_.box(1 + pick(tile_, 61 + dab, 7), dab + 1, 2 + pick(tile_, 65 + dab, 3), 2, moss);
    if (south_) easel_.box(2 + pick(tile_, 64, 7), 6, 1, 4, palette::darker(moss));
  }

  void draw_wireframe(Colour wire) const {
    wire = wire.faded(0.7 + (0.25 * maths::sin((3 * seconds_) + tile_.x + tile_.y)));
    if (spot_.tile == Tile::tree || spot_.tile == Tile::crystal) {
      for (const Vec base : {Vec{0, 6}, Vec{7, 8}, Vec{12, 6}}) easel_.wire({6, -6}, base, wire);
      for (const Vec end : {Vec{0, 6}, Vec{7, 12}, Vec{12, 6}}) easel_.wire({7, 8}, end, wire);
      return;
    }
    easel_.box(0, -height, 12, south_ ? 12 + height : 12, wire.faded(0.16));
    const double foot = south_ ? 12 : 12 - height;
    easel_.wire({0, -height}, {12, -height}, wire.faded(north_ ? 1 : 0.3));
    easel_.wire({0, -height}, {0, foot}, wire.faded(west_ ? 1 : 0.3));
    easel_.wire({0, 12 - height}, {12, -height}, wire.faded(0.3));
    if (east_) easel_.wire({12, -height}, {12, foot}, wire);
    if (!south_) return;
    easel_.wire({0, 12 - height}, {12, 12 - height}, wire);
    easel_.wire({0, 12}, {12, 12}, wire);
  }

  void draw_cracks() const {
    struct Piece {
      double x, y, width, height;
    };
    // From the middle outwards.
    static constexpr std::array<Piece, 12> pieces{{{5, 2, 2, 2},
                                                   {4, 0, 1, 2},
                                                   {7, 4, 2, 1},
                                                   {3, 4, 2, 1},
                                                   {7, 0, 1, 2},
                                                   {2, -1, 2, 1},
                                                   {9, 5, 1, 3},
                                                   {2, 5, 1, 3},
                                                   {8, -1, 2, 1},
                                                   {5, -3, 1, 3},
                                                   {6, 5, 1, 4},
                                                   {10, -3, 1, 2}}};
    const double share = spot_.blows / (material_of(spot_.tile).strength - 1.0);
    const double down = blocky() || spot_.tile == Tile::tree ? 0 : 3;
    for (std::size_t i = 0; i < pieces.size() && static_cast<double>(i) < 3 + (9 * share); ++i) {
      const Piece& piece = pieces[i];
      if (piece.y + piece.height + down > 11 || (down > 0 && piece.y < 0)) continue;
      easel_.box(piece.x, piece.y + down, piece.width, piece.height, palette::ink);
    }
  }

  Easel easel_;
  Window::Spot spot_;
  Cell tile_;
  double seconds_;
  Paint paint_;
  bool east_, south_, west_, north_;  ///< Where it has no neighbour of its kind.
};

}  // namespace realm::art
