#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include <tandem/geometry/shape.hpp>
#include <tandem/render/lighting.hpp>

#include "../mesh.hpp"
#include "tiles.hpp"

// A frame's lighting, as plain data. The structs of Float4 are the shaders' uniform arrays, whose
// members shaders.cpp names in the same order.
namespace tandem::detail {

using Float4 = std::array<float, 4>;

/// In the pixels of the pass that evaluates it.
struct ShapeUniforms {
  Float4 form;  ///< Points, whether it is a polygon, softness, and what is added to its distance.
  std::array<Float4, Shape::max_points> points;
};

struct SurfaceUniforms {
  Float4 dome;     ///< Centre, 1 / radius, and the bevel.
  Float4 ground;   ///< Colour and glow.
  Float4 accent;   ///< Colour, and the outline's width.
  Float4 outline;  ///< Colour and opacity.
  Float4 pattern;  ///< Patches, bands, veins and craters.
  Float4 placing;  ///< The patterns' axis, and their place in the noise.
  /// One component for each key light.
  Float4 key_x, key_y, key_inverse_reach, key_red, key_green, key_blue;
};

/// In the light texture's texels.
struct LightUniforms {
  struct Source {
    Float4 place;   ///< Where, 1 / reach², and the radius, which is negative for no shadows.
    Float4 colour;  ///< Linear, and its strength.
  };

  Float4 ranges;    ///< The field's fine and coarse range, the least penumbra, and the lights.
  Float4 ambient;   ///< Colour, and the clouds.
  Float4 to_cloud;  ///< Scale, the haze's density, and offset.
  Float4 to_wisp;   ///< Scale, nothing, and offset.
  std::array<Source, max_lights> sources;
};

/// Some indices of a mesh.
struct Quads {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// The tiles that get one shape.
struct ShapeDraw {
  ShapeUniforms shape;
  Quads quads;
};

struct BodyDraw {
  ShapeDraw tiles;
  SurfaceUniforms surface;
};

struct LitPicture;

/// Only a game that lights something links the class behind this, and its shaders.
class LitRenderer {
 public:
  LitRenderer() = default;
  LitRenderer(const LitRenderer&) = delete;
  LitRenderer& operator=(const LitRenderer&) = delete;
  virtual ~LitRenderer() = default;

  /// False if the driver refused the shaders.
  virtual bool usable() const = 0;
  /// Draws the haze, what is behind the bodies, and the bodies. It finds and leaves OpenGL as the
  /// Renderer sets it up, with `painter` as the program.
  virtual void draw(const LitPicture& picture, unsigned painter) = 0;
};

std::unique_ptr<LitRenderer> make_lit_renderer();

struct LitPicture {
  std::unique_ptr<LitRenderer> (*make_renderer)() = nullptr;
  /// The Renderer's answer. While it is set, bodies are painted flat instead.
  bool refused = false;

  Grid field;
  Grid light;
  Grid screen;
  double fine_range = 0;    ///< The field holds distances from minus this,
  double coarse_range = 0;  ///< and up to this.

  Mesh backdrop;  ///< Of the next three.
  std::vector<ShapeDraw> occluders;
  Quads light_quad;
  Quads haze;
  LightUniforms lights{};
  Mesh behind;  ///< What was painted before the first body.
  Mesh body_tiles;
  std::vector<BodyDraw> bodies;
};

}  // namespace tandem::detail
