#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <tandem/geometry/box.hpp>
#include <tandem/render/colour.hpp>

namespace tandem {

namespace detail {
struct Layer;
}

struct Style {
  double outline = 0;     ///< Draws only the edge, this wide.
  double glow = 0;        ///< Adds a halo that reaches this far.
  double corner = 0;      ///< The radius of a box's corners.
  bool additive = false;  ///< Lightens what is behind it, and hides nothing.
};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  double size = 16;
  Colour colour = colours::white;
  Align align = Align::centre;
  bool bold = false;
  double max_width = 0;  ///< If positive, wider text is set a little smaller, and then cut.
  bool shadow = true;    ///< Keeps light text readable on any ground, but smudges dark text.
};

/// Outlines for `Painter::shape`, of radius 1 and pointing along x.
namespace shapes {
inline constexpr std::array<Vec, 3> triangle{{{1, 0}, {-0.5, 0.866}, {-0.5, -0.866}}};
inline constexpr std::array<Vec, 4> diamond{{{1, 0}, {0, 0.7}, {-1, 0}, {0, -0.7}}};
inline constexpr std::array<Vec, 4> dart{{{1, 0}, {-0.75, 0.72}, {-0.38, 0}, {-0.75, -0.72}}};
}  // namespace shapes

/// Draws anti-aliased shapes and text, later ones on top. x runs right and y down, so angles turn
/// clockwise. What is off screen costs next to nothing.
class Painter {
 public:
  static constexpr std::size_t max_corners = 64;
  static constexpr std::size_t max_text_bytes = 256;

  explicit Painter(detail::Layer& layer) : layer_(&layer) {}

  void circle(Vec centre, double radius, Colour colour, const Style& style = {}) const;
  void box(Vec centre, Vec size, Colour colour, const Style& style = {}) const;
  void box(const Box& area, Colour colour, const Style& style = {}) const {
    box(area.centre(), area.size(), colour, style);
  }
  void line(Vec from, Vec to, double width, Colour colour, const Style& style = {}) const;

  /// The part of a ring from the angle `start` through `sweep`.
  void arc(Vec centre, double radius, double start, double sweep, double width, Colour colour,
           const Style& style = {}) const;

  /// A convex polygon, in either winding.
  void polygon(std::span<const Vec> corners, Colour colour, const Style& style = {}) const;

  /// A polygon that is scaled, turned and put at `centre`. It may be concave, if every edge can be
  /// seen from its origin.
  void shape(std::span<const Vec> corners, Vec centre, double scale, double angle, Colour colour,
             const Style& style = {}) const;

  /// A soft spot of light.
  void glow(Vec centre, double radius, Colour colour) const;

  /// One line of UTF-8 in any script, centred vertically on `at`. Emoji keep their own colours.
  void text(Vec at, std::string_view text, const TextStyle& style = {}) const;
  double text_width(std::string_view text, const TextStyle& style = {}) const;

  /// Breaks text into lines no wider than the style's `max_width`, at spaces where it has any. The
  /// first is shorter by `indent`. It measures a lot of text, so keep the result if you can.
  std::vector<std::string_view> wrap(std::string_view text, const TextStyle& style,
                                     double indent = 0) const;

 private:
  detail::Layer* layer_;
};

}  // namespace tandem
