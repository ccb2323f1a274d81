#pragma once

#include <span>
#include <vector>

#include "mesh.hpp"

// Turns shapes, measured in pixels, into triangles. Edges become bands, so that a large ring or
// border costs only the pixels near its line.
namespace tandem::detail {

/// A point of a contour, with the steps that lead one pixel away from it on either side.
struct Rib {
  Vec at;
  Vec outward;
  Vec inward;
  double along = 0;  ///< The local x.
};

struct Contour {
  std::vector<Rib> ribs;
  Vec centre;        ///< Sees every rib.
  double depth = 0;  ///< How far inward a band can reach before it overlaps itself.
  bool closed = true;
};

/// `reach` is the width of the widest band that will follow the contour.
void trace_box(Contour& contour, Vec centre, Vec half_size, double radius, double reach);
void trace_polygon(Contour& contour, std::span<const Vec> corners, Vec centre);
/// Runs `reach` past both ends, which leaves room for round caps.
void trace_arc(Contour& contour, Vec centre, double radius, double start, double sweep,
               double reach);

/// The figure itself, with its x axis along the unit vector `axis`.
void add_figure(Mesh& mesh, Vec centre, Vec axis, const Ink& ink);
/// The figure, bent along the contour.
void add_band(Mesh& mesh, const Contour& contour, const Ink& ink);
/// The inside of the contour, with an edge that is crisp, or fades over `glow`.
void add_fill(Mesh& mesh, const Contour& contour, double glow, Rgba colour);

}  // namespace tandem::detail
