#include "mesh.hpp"

namespace tandem::detail {

Rgba premultiply(Colour colour, bool additive) {
  const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
  const auto byte = [&](float value) {
    return static_cast<std::uint8_t>(std::rint(share(value) * share(colour.alpha) * 255));
  };
  return {byte(colour.red), byte(colour.green), byte(colour.blue), byte(additive ? 0 : 1)};
}

void Mesh::clear() {
  vertices_.clear();
  indices_.clear();
}

bool Mesh::begin(std::size_t vertex_count, const Ink& ink) {
  first_ = vertices_.size();
  ink_ = ink;
  return first_ + vertex_count <= max_vertices;
}

void Mesh::vertex(Vec pixel, Vec local) {
  vertices_.push_back(
      {.pixel = pixel, .local = local, .figure = ink_.figure, .colour = ink_.colour});
}

void Mesh::triangle(std::size_t a, std::size_t b, std::size_t c) {
  for (const std::size_t corner : {a, b, c}) {
    indices_.push_back(static_cast<std::uint32_t>(first_ + corner));
  }
}

void Mesh::bridge(std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
  triangle(a, b, c);
  triangle(b, d, c);
}

}  // namespace tandem::detail
