#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>

#include "../palette.hpp"

namespace towers::art {

/// Draws a picture in its own square, from -1 to 1 each way, with x ahead. A disc or a stroke takes
/// 4 vertices and a polygon about 10 a corner, so what comes in crowds is made of the first two.
class Pen {
 public:
  Pen(Painter painter, Vec centre, double size, double angle = 0)
      : painter_(painter),
        centre_(centre),
        ahead_(direction(angle) * (size / 2)),
        aside_(perpendicular(ahead_)),
        scale_(size / 2),
        edge_(size * 0.036) {}

  /// For a part of the picture. Its outlines stay as wide.
  Pen part(Vec at, double scale = 1, double turn = 0) const {
    Pen pen = *this;
    const Vec along = turn == 0 ? Vec{scale, 0} : direction(turn) * scale;
    pen.centre_ = place(at);
    pen.ahead_ = (ahead_ * along.x) + (aside_ * along.y);
    pen.aside_ = (aside_ * along.x) - (ahead_ * along.y);
    pen.scale_ *= scale;
    return pen;
  }
  /// Itself, and its mirror image across the x axis.
  std::array<Pen, 2> both_sides() const {
    Pen other = *this;
    other.aside_ = -aside_;
    return {*this, other};
  }
  Pen faded(double opacity) const {
    Pen pen = *this;
    pen.opacity_ *= opacity;
    return pen;
  }
  /// Mixes all but the outlines with a colour, by as much as its alpha.
  Pen tinted(Colour tint) const {
    Pen pen = *this;
    pen.tint_ = tint;
    return pen;
  }
  /// With outlines this wide, in the painter's units.
  Pen edged(double width) const {
    Pen pen = *this;
    pen.edge_ = width;
    return pen;
  }

  // Without an outline.

  void disc(Vec at, double radius, Colour colour) const { stroke(at, at, 2 * radius, colour); }
  void stroke(Vec from, Vec to, double width, Colour colour) const {
    painter_.line(place(from), place(to), width * scale_, paint(colour));
  }
  void strokes(std::initializer_list<Vec> points, double width, Colour colour) const {
    for (const Vec* to = points.begin() + 1; to < points.end(); ++to)
      stroke(*(to - 1), *to, width, colour);
  }
  void arc(Vec at, double radius, double start, double sweep, double width, Colour colour) const {
    const Vec first = place(at + direction(start)) - place(at);
    painter_.arc(place(at), radius * scale_, angle_of(first),
                 cross(ahead_, aside_) > 0 ? sweep : -sweep, width * scale_, paint(colour));
  }
  /// Every edge must be in sight of the mean of the corners.
  void patch(std::span<const Vec> corners, Colour colour) const {
    fill(corners, paint(colour), {});
  }

  // With one.

  void ball(Vec at, double radius, Colour colour) const { pod(at, at, radius, colour); }
  void pod(Vec from, Vec to, double radius, Colour colour) const {
    outline(from, to, radius);
    stroke(from, to, 2 * radius, colour);
  }
  void plate(std::span<const Vec> corners, Colour colour) const {
    fill(corners, ink(), {.outline = 2 * edge_});
    patch(corners, colour);
  }

  /// A part of a `blob`.
  struct Lobe {
    Vec from, to;
    double radius = 0;
    double tip = radius;  ///< The radius at `to`. A lobe that tapers is a polygon.
  };
  /// Pods that share one outline.
  void blob(std::initializer_list<Lobe> lobes, Colour colour) const {
    for (const Lobe& lobe : lobes) fill(lobe, edge_, ink());
    for (const Lobe& lobe : lobes) fill(lobe, 0, paint(colour));
  }
  /// Pods that radiate from the centre and share one outline.
  void petals(int count, double from, double to, double radius, Colour colour) const {
    const Vec turn = direction(maths::tau / count);
    for (const bool inked : {true, false}) {
      Vec out{1, 0};
      for (int i = 0; i < count; ++i, out = (turn * out.x) + (perpendicular(turn) * out.y)) {
        if (inked) outline(out * from, out * to, radius);
        if (!inked) stroke(out * from, out * to, 2 * radius, colour);
      }
    }
  }

 private:
  Vec place(Vec at) const { return centre_ + (ahead_ * at.x) + (aside_ * at.y); }

  /// It lies under what it outlines, and so must fade sooner.
  Colour ink() const { return palette::ink.faded(opacity_ * opacity_); }

  Colour paint(Colour colour) const {
    if (tint_.alpha == 0) return colour.faded(opacity_);
    const Colour tint{tint_.red, tint_.green, tint_.blue, colour.alpha};
    return mix(colour, tint, tint_.alpha).faded(opacity_);
  }

  void outline(Vec from, Vec to, double radius) const { fill({from, to, radius}, edge_, ink()); }

  void fill(const Lobe& lobe, double margin, Colour colour) const {
    Painter painter = painter_;
    const Vec from = place(lobe.from);
    const Vec to = place(lobe.to);
    const double wide = (lobe.radius * scale_) + margin;
    if (lobe.tip == lobe.radius) return painter.line(from, to, 2 * wide, colour);
    // Two discs, and what lies between their tangents.
    const double narrow = (lobe.tip * scale_) + margin;
    const double slope = (wide - narrow) / distance(from, to);
    const Vec along = unit(to - from) * slope;
    const Vec across = perpendicular(unit(to - from)) * maths::sqrt(1 - (slope * slope));
    painter.circle(from, wide, colour);
    painter.circle(to, narrow, colour);
    painter.polygon(std::array{from + ((along + across) * wide), to + ((along + across) * narrow),
                               to + ((along - across) * narrow), from + ((along - across) * wide)},
                    colour);
  }

  void fill(std::span<const Vec> corners, Colour colour, const Style& style) const {
    std::array<Vec, most_corners> placed;
    const std::size_t count = std::min(corners.size(), placed.size());
    for (std::size_t i = 0; i < count; ++i) placed[i] = place(corners[i]);
    painter_.polygon(std::span(placed).first(count), colour, style);
  }

  static constexpr std::size_t most_corners = 16;

  Painter painter_;
  Vec centre_, ahead_, aside_;
  double scale_;
  double edge_;
  double opacity_ = 1;
  Colour tint_{.alpha = 0};
};

/// Corners for a Pen's polygons: `pen.plate(corners({{1, 0}, {0, 1}, {0, -1}}), colour)`.
constexpr std::span<const Vec> corners(std::initializer_list<Vec> list) {
  return {list.begin(), list.size()};
}

/// Its first point is straight ahead, at a radius of 1.
template <std::size_t Points>
std::array<Vec, 2 * Points> star(double waist) {
  std::array<Vec, 2 * Points> points;
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = direction(maths::pi * static_cast<double>(i) / Points) * (i % 2 == 0 ? 1 : waist);
  return points;
}

inline constexpr double upwards = -maths::pi / 2;

}  // namespace towers::art
