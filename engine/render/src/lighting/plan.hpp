#pragma once

#include <vector>

#include "cast.hpp"
#include "governor.hpp"
#include "lit_picture.hpp"

namespace tandem::detail {

inline constexpr int max_field_side = 1024;

/// What a view has asked for in one frame.
struct LitRequest {
  std::vector<Light> lights;
  std::vector<Body> bodies;
  Haze haze;
  Colour ambient;
  double seconds = 0;
};

/// Fills in all that the passes need to draw `request` on the pixels of `screen`. Whatever is left
/// out is also removed from the request.
void plan_lighting(LitRequest& request, const Grid& screen, Resolution resolution,
                   LitPicture& picture);

}  // namespace tandem::detail
