#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tandem/render/detail/picture.hpp>

namespace tandem::detail {

/// What all vertices of one shape share.
struct Ink {
  Figure figure;
  Rgba colour{};
};

Rgba premultiply(Colour colour, bool additive);

/// The triangles of one draw call.
class Mesh {
 public:
  static constexpr std::size_t max_vertices = std::size_t{1} << 17;

  void clear();

  /// Starts a shape. False if it would not fit: it must then be left out.
  bool begin(std::size_t vertex_count, const Ink& ink);
  void vertex(Vec pixel, Vec local);
  /// Vertices are numbered from the start of the shape.
  void triangle(std::size_t a, std::size_t b, std::size_t c);
  /// Joins the edge (a, b) to the edge (c, d).
  void bridge(std::size_t a, std::size_t b, std::size_t c, std::size_t d);

  Batch batch() const { return {.vertices = vertices_, .indices = indices_}; }

 private:
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::size_t first_ = 0;
  Ink ink_;
};

}  // namespace tandem::detail
