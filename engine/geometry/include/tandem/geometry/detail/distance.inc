// The distance functions, in the language that C++ and GLSL have in common. The includer defines
// TANDEM_DISTANCE, to compile each function or to quote it for a shader, and supplies:
//
//   Scalar, Vec, ShapeRef                     types
//   is_polygon, point_count, softness_of      of a ShapeRef
//   point_of, radius_of                       of a ShapeRef and an index
//   min, max, abs, sqrt, dot, length          as in GLSL

// The smaller of two distances, lowered by at most softness / 4 where they are close.
TANDEM_DISTANCE(Scalar soft_union(Scalar a, Scalar b, Scalar softness) {
  Scalar overlap = softness - abs(a - b);
  if (overlap <= 0.0) return min(a, b);
  return min(a, b) - overlap * overlap / max(4.0 * softness, 1e-6);
})

TANDEM_DISTANCE(Scalar circles_distance(ShapeRef shape, Vec at) {
  Scalar nearest = 1e18;
  for (int i = 0; i < point_count(shape); ++i) {
    Scalar to_circle = length(at - point_of(shape, i)) - radius_of(shape, i);
    nearest = soft_union(nearest, to_circle, softness_of(shape));
  }
  return nearest;
})

// A point is inside if a ray from it, to the right, crosses an odd number of edges.
TANDEM_DISTANCE(Scalar polygon_distance(ShapeRef shape, Vec at) {
  Vec from = point_of(shape, point_count(shape) - 1) - at;
  Scalar nearest_squared = dot(from, from);
  Scalar side = 1.0;
  for (int i = 0; i < point_count(shape); ++i) {
    Vec to = point_of(shape, i) - at;
    Vec edge = to - from;
    Scalar across = from.x * edge.y - from.y * edge.x;
    bool beside = dot(from, edge) < 0.0 && dot(to, edge) > 0.0;
    nearest_squared = min(nearest_squared, beside ? across * across / dot(edge, edge) : dot(to, to));
    if ((from.y > 0.0) != (to.y > 0.0) && (across > 0.0) == (edge.y > 0.0)) side = -side;
    from = to;
  }
  return side * sqrt(nearest_squared) - softness_of(shape);
})

TANDEM_DISTANCE(Scalar shape_distance(ShapeRef shape, Vec at) {
  return is_polygon(shape) ? polygon_distance(shape, at) : circles_distance(shape, at);
})
