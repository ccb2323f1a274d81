#pragma once

#include <memory>

#include <tandem/render/canvas.hpp>
#include <tandem/render/detail/devices.hpp>
#include <tandem/render/detail/picture.hpp>
#include <tandem/render/detail/platform.hpp>
#include <tandem/render/sound.hpp>

namespace tandem::detail {

struct Display {
  Vec size;            ///< In points.
  double density = 1;  ///< Pixels per point.
  bool reduced_motion = false;
};

/// The host's handle on everything that a view works with. It calls no graphics library: a frame
/// ends as a Picture, which the host gives to a Renderer.
class Stage {
 public:
  explicit Stage(Platform& platform);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  Canvas& begin_frame(const Display& display, double dt);
  /// Valid until the next frame begins. Each must be rendered, as it brings new parts of the atlas.
  Picture end_frame();
  /// Call it between frames when a new Renderer takes over.
  void forget_textures();

  Devices& devices();
  const Controls& controls() const { return canvas_.controls(); }
  Speaker& speaker() { return speaker_; }

 private:
  std::unique_ptr<Scene> scene_;
  Canvas canvas_;
  Speaker speaker_;
};

}  // namespace tandem::detail
