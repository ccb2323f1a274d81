#pragma once

#include <cstddef>

#include <tandem/core/vec.hpp>
#include <tandem/render/colour.hpp>

// What `Canvas::light`, `body` and `haze` take. Lengths are in the world's units.
namespace tandem {

/// Of those that matter to a frame. Beyond these, the faintest and the smallest are left out.
inline constexpr std::size_t max_lights = 32;
inline constexpr std::size_t max_bodies = 128;

struct Light {
  Vec at;
  Colour colour = colours::white;
  double strength = 1;
  double reach = 1000;  ///< It has faded to nothing here. Its cost grows with this area.
  double radius = 20;   ///< A larger light casts softer shadows.
  bool shadows = true;  ///< Without them it costs little, and may be inside a body.
};

/// How a body looks. It is shaded as a dome with a bevelled edge.
struct Surface {
  Colour colour = colours::mist;
  double glow = 0.2;  ///< How much of its colour shows in the dark, from 0 to 1.
  double bevel = 20;  ///< How far in the edge catches the light that reaches it.

  double outline = 0;  ///< The width of a line inside its edge, which no light changes.
  Colour outline_colour = colours::white;

  // Patterns, each from 0 to 1. All but the craters are in the accent colour.
  Colour accent = colours::white;
  double patches = 0;
  double bands = 0;
  double veins = 0;  ///< They shine by themselves.
  double craters = 0;
  double angle = 0;  ///< Turns the patterns.
  int seed = 0;      ///< Varies them.

  /// Towards 0 its shadow thins away: for a body that is about to appear or vanish.
  double shadow = 1;
};

/// What fills the space between bodies, and shows the light. Unlit, it has the background's colour.
struct Haze {
  double density = 1;
  double clouds = 0;  ///< How uneven it is, from 0 to 1. Clouds drift, far behind the world.
};

}  // namespace tandem
