#pragma once

#include <array>
#include <span>
#include <vector>

#include <tandem/geometry/shape.hpp>
#include <tandem/render/lighting.hpp>

// Which lights and bodies take part in a frame.
namespace tandem::detail {

struct Body {
  Shape shape;
  Surface surface;

  /// Around its points, so that it turns with the shape as its bounds do not.
  Circle dome() const;
};

/// Keeps, in their order, the `max_lights` that add most to the view.
void choose_lights(std::vector<Light>& lights, const Box& view);

/// Keeps, in their order, the `max_bodies` that loom largest from the view, of those in `region`.
void choose_bodies(std::vector<Body>& bodies, const Box& view, const Box& region);

/// The lights that shade a body's dome, dimmed by the bodies in their way. A light fades out
/// before another takes its place. Unused places have no strength.
std::array<Light, 4> key_lights(const Body& body, std::span<const Light> lights,
                                std::span<const Body> bodies);

}  // namespace tandem::detail
