#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <tandem/core/vec.hpp>
#include <tandem/render/colour.hpp>

namespace tandem::detail {

/// What the one shader draws: a rounded box around the origin of the local coordinates, in pixels.
/// Circles and lines are such boxes, and so, bent by their triangles, are arcs and outlines.
struct Figure {
  /// Text has this in place of a glow. Its local coordinates are then those of the atlas.
  static constexpr float text = -1;

  float half_width = 0;  ///< Without the radius.
  float half_height = 0;
  float radius = 0;  ///< For text, 1 if emoji keep their colours.
  float glow = 0;    ///< If positive, the edge fades over this distance.
};

/// Premultiplied, so a colour with no alpha is added to the picture.
using Rgba = std::array<std::uint8_t, 4>;

struct Vertex {
  Vec2<float> pixel;
  Vec2<float> local;
  Figure figure;
  Rgba colour{};
};

struct Batch {
  std::span<const Vertex> vertices;
  std::span<const std::uint32_t> indices;
};

struct AtlasRegion {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

inline constexpr int atlas_side = 2048;

struct LitPicture;

/// A finished frame, as plain data.
struct Picture {
  int width = 0;
  int height = 0;
  Colour background;
  std::span<const AtlasRegion> new_regions;  ///< Of the text atlas.
  std::span<const std::uint8_t> new_pixels;  ///< Theirs, one region after another.
  LitPicture* lit = nullptr;  ///< If any, it lies under the world, in place of the background.
  Batch world;
  Batch screen;
};

}  // namespace tandem::detail
