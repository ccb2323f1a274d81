#pragma once

#include <memory>

#include <tandem/render/detail/devices.hpp>

#include "camera.hpp"
#include "effects.hpp"
#include "layer.hpp"

namespace tandem::detail {

struct Scene;

/// Made by a view's first use of lighting, so that other games need not link it.
class SceneLighting {
 public:
  SceneLighting() = default;
  SceneLighting(const SceneLighting&) = delete;
  SceneLighting& operator=(const SceneLighting&) = delete;
  virtual ~SceneLighting() = default;

  /// Null if this frame is not lit.
  virtual LitPicture* end_frame(const Scene& scene) = 0;
};

/// The state behind a Canvas.
struct Scene {
  explicit Scene(Platform& host) : platform(&host), atlas(host) {}

  /// Points the world's layer where the camera looks.
  void apply_camera() {
    const Mapping& view = camera.mapping();
    const double density = screen.to_pixels.scale;
    world.to_pixels = {.centre = view.centre,
                       .origin = (view.origin + camera.shake_offset()) * density,
                       .scale = view.scale * density};
  }

  Platform* platform;
  TextAtlas atlas;
  Layer world{.atlas = &atlas};
  Layer screen{.atlas = &atlas};
  Camera camera;
  Effects effects;
  std::unique_ptr<SceneLighting> lighting;
  Devices devices;
  Controls controls{devices, camera};
  Colour background = colours::night;
  double seconds = 0;
  double dt = 0;
  bool reduced_motion = false;
};

}  // namespace tandem::detail
