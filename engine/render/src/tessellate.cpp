#include "tessellate.hpp"

#include <array>

namespace tandem::detail {
namespace {

/// Beyond a figure's edge, for anti-aliasing.
constexpr double fringe = 1;
constexpr double max_segments = 256;
/// Keeps the tip of a very sharp corner from running away.
constexpr double max_mitre = 4;

/// Enough that no chord strays a quarter of a pixel from the circle.
int segments(double radius, double sweep) {
  const double wanted = std::ceil(std::abs(sweep) * maths::sqrt(radius / 2));
  return static_cast<int>(maths::min(maths::max(1, wanted), max_segments));
}

double margin(const Figure& figure) { return figure.radius + maths::max(figure.glow, fringe); }

void restart(Contour& contour, Vec centre, double depth, bool closed) {
  contour.ribs.clear();
  contour.centre = centre;
  contour.depth = depth;
  contour.closed = closed;
}

/// Two vertices a rib. The contour itself is at the local y `level`.
void add_ribs(Mesh& mesh, const Contour& contour, double inside, double outside, double level) {
  const std::size_t count = contour.ribs.size();
  for (const Rib& rib : contour.ribs) {
    mesh.vertex(rib.at + (rib.inward * inside), {rib.along, level - inside});
    mesh.vertex(rib.at + (rib.outward * outside), {rib.along, level + outside});
  }
  for (std::size_t i = contour.closed ? 0 : 1; i < count; ++i) {
    const std::size_t previous = (i + count - 1) % count;
    mesh.bridge(2 * previous, (2 * previous) + 1, 2 * i, (2 * i) + 1);
  }
}

}  // namespace

void trace_box(Contour& contour, Vec centre, Vec half_size, double radius, double reach) {
  restart(contour, centre, maths::min(half_size.x, half_size.y), true);
  constexpr double quarter = maths::tau / 4;
  constexpr std::array<Vec, 4> signs{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const int steps = segments(radius + reach, quarter);
  // Where a band is deeper than the corner is round, its inner edge has a sharp corner.
  const double inset = maths::min(reach, contour.depth);
  const double roundness = inset > radius ? radius / inset : 1;
  double start = 0;
  for (const Vec sign : signs) {
    const Vec pivot =
        centre + Vec{sign.x * (half_size.x - radius), sign.y * (half_size.y - radius)};
    for (int step = 0; step <= steps; ++step) {
      const Vec normal = direction(start + (quarter * step / steps));
      contour.ribs.push_back({.at = pivot + (normal * radius),
                              .outward = normal,
                              .inward = -((normal * roundness) + (sign * (1 - roundness)))});
    }
    start += quarter;
  }
}

void trace_polygon(Contour& contour, std::span<const Vec> corners, Vec centre) {
  const std::size_t count = corners.size();
  restart(contour, centre, distance(corners[0], centre), true);
  const auto normal_of = [centre](Vec from, Vec to) {
    const Vec normal = unit(perpendicular(to - from));
    return dot(normal, from - centre) < 0 ? -normal : normal;
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Vec at = corners[i];
    const Vec next = corners[(i + 1) % count];
    const Vec before = normal_of(corners[(i + count - 1) % count], at);
    const Vec after = normal_of(at, next);
    const Vec mitre = limit((before + after) / maths::max(1 + dot(before, after), 1e-6), max_mitre);
    contour.depth = maths::min(contour.depth, dot(after, at - centre));
    if (dot(before, next - at) > 0) {
      contour.ribs.push_back({.at = at, .outward = mitre, .inward = -mitre});
      continue;
    }
    // The outer side of a convex corner is rounded.
    const Vec middle = unit(mitre);
    for (const Vec normal : {before, unit(before + middle), middle, unit(middle + after), after}) {
      contour.ribs.push_back({.at = at, .outward = normal, .inward = -mitre});
    }
  }
}

void trace_arc(Contour& contour, Vec centre, double radius, double start, double sweep,
               double reach) {
  restart(contour, centre, radius, false);
  const double span = std::abs(sweep) + (2 * maths::min(reach / radius, maths::pi / 2));
  const int steps = segments(radius + reach, span);
  for (int step = 0; step <= steps; ++step) {
    const double offset = (span * step / steps) - (span / 2);
    const Vec normal = direction(start + (sweep / 2) + offset);
    contour.ribs.push_back({.at = centre + (normal * radius),
                            .outward = normal,
                            .inward = -normal,
                            .along = offset * radius});
  }
}

void add_figure(Mesh& mesh, Vec centre, Vec axis, const Ink& ink) {
  if (!mesh.begin(4, ink)) return;
  const double x = ink.figure.half_width + margin(ink.figure);
  const double y = ink.figure.half_height + margin(ink.figure);
  for (const Vec local : {Vec{-x, -y}, Vec{x, -y}, Vec{-x, y}, Vec{x, y}}) {
    mesh.vertex(centre + (axis * local.x) + (perpendicular(axis) * local.y), local);
  }
  mesh.bridge(0, 1, 2, 3);
}

void add_band(Mesh& mesh, const Contour& contour, const Ink& ink) {
  if (!mesh.begin(2 * contour.ribs.size(), ink)) return;
  const double reach = margin(ink.figure);
  add_ribs(mesh, contour, maths::min(reach, contour.depth), reach, 0);
}

void add_fill(Mesh& mesh, const Contour& contour, double glow, Rgba colour) {
  const std::size_t count = contour.ribs.size();
  const Figure figure{.radius = fringe, .glow = static_cast<float>(glow)};
  if (!mesh.begin((2 * count) + 1, {.figure = figure, .colour = colour})) return;
  add_ribs(mesh, contour, maths::min(fringe, contour.depth), maths::max(glow, fringe), fringe);
  mesh.vertex(contour.centre, {});
  for (std::size_t i = 0; i < count; ++i) mesh.triangle(2 * count, 2 * i, 2 * ((i + 1) % count));
}

}  // namespace tandem::detail
