#include <tandem/render/detail/stage.hpp>

#include "scene.hpp"

namespace tandem::detail {
namespace {

constexpr double max_dt = 0.25;

void draw_stick(Painter screen, const Finger* finger, Colour colour) {
  if (finger == nullptr) return;
  screen.circle(finger->origin, Finger::reach, colour.faded(0.07));
  screen.circle(finger->origin, Finger::reach, colour.faded(0.35), {.outline = 1.5});
  screen.circle(finger->at, 22, colour.faded(0.45));
}

}  // namespace

Stage::Stage(Platform& platform)
    : scene_(std::make_unique<Scene>(platform)),
      canvas_(*scene_),
      speaker_(platform, scene_->camera) {}

Stage::~Stage() = default;

Canvas& Stage::begin_frame(const Display& display, double dt) {
  Scene& scene = *scene_;
  scene.dt = maths::clamp(dt, 0, max_dt);
  scene.seconds += scene.dt;
  scene.reduced_motion = display.reduced_motion;
  for (Layer* layer : {&scene.world, &scene.screen}) {
    layer->mesh.clear();
    layer->pixels = {std::rint(display.size.x * display.density),
                     std::rint(display.size.y * display.density)};
  }
  scene.screen.to_pixels.scale = display.density;
  scene.camera.begin_frame(display.size, scene.dt);
  scene.apply_camera();
  scene.atlas.begin_frame();
  scene.effects.advance(scene.dt);
  scene.devices.begin_frame(display.size);
  speaker_.begin_frame();
  return canvas_;
}

Picture Stage::end_frame() {
  Scene& scene = *scene_;
  scene.effects.draw(canvas_);
  draw_stick(canvas_.screen(), scene.devices.finger(Finger::Job::move), colours::white);
  draw_stick(canvas_.screen(), scene.devices.finger(Finger::Job::aim), colours::accent);
  return {.width = static_cast<int>(scene.screen.pixels.x),
          .height = static_cast<int>(scene.screen.pixels.y),
          .background = scene.background,
          .new_regions = scene.atlas.new_regions(),
          .new_pixels = scene.atlas.new_pixels(),
          .lit = scene.lighting ? scene.lighting->end_frame(scene) : nullptr,
          .world = scene.world.mesh.batch(),
          .screen = scene.screen.mesh.batch()};
}

void Stage::forget_textures() { scene_->atlas.clear(); }

Devices& Stage::devices() { return scene_->devices; }

}  // namespace tandem::detail
