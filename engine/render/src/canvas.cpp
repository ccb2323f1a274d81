#include <tandem/render/canvas.hpp>

#include <algorithm>

#include <tandem/core/utf8.hpp>

#include "scene.hpp"

namespace tandem {
namespace {

using Kind = detail::Particle::Kind;

double scale_for(Vec screen, double span) { return maths::sqrt(screen.x * screen.y) / span; }

}  // namespace

Canvas::Canvas(detail::Scene& scene) : Painter(scene.world), scene_(&scene) {}

void Canvas::look_at(Vec centre, double span) {
  scene_->camera.look_at(centre, scale_for(screen_size(), span));
  scene_->apply_camera();
}

void Canvas::follow(Vec target, double span) {
  scene_->camera.follow(target, scale_for(screen_size(), span));
  scene_->apply_camera();
}

void Canvas::fit(Vec centre, Vec size) {
  scene_->camera.look_at(centre, maths::min(screen_size().x / size.x, screen_size().y / size.y));
  scene_->apply_camera();
}

Painter Canvas::screen() { return Painter(scene_->screen); }
Vec Canvas::screen_size() const { return scene_->camera.screen_size(); }
Vec Canvas::to_screen(Vec world) const { return scene_->camera.mapping().apply(world); }
Vec Canvas::to_world(Vec screen) const { return scene_->camera.mapping().invert(screen); }
double Canvas::zoom() const { return scene_->camera.mapping().scale; }
double Canvas::seconds() const { return scene_->seconds; }
double Canvas::dt() const { return scene_->dt; }
const Controls& Canvas::controls() const { return scene_->controls; }
void Canvas::background(Colour colour) { scene_->background = colour; }

void Canvas::effect_speed(double speed) { scene_->effects.set_speed(speed); }

void Canvas::burst(Vec at, Colour colour, const Burst& burst) {
  scene_->effects.burst(at, colour, burst);
}

void Canvas::flash(Vec at, double radius, Colour colour) {
  scene_->effects.add(
      {.kind = Kind::flash, .at = at, .size = radius, .colour = colour, .lifetime = 0.22});
}

void Canvas::ripple(Vec at, double radius, Colour colour) {
  scene_->effects.add(
      {.kind = Kind::ripple, .at = at, .size = radius, .colour = colour, .lifetime = 0.55});
}

void Canvas::explosion(Vec at, double radius, Colour colour) {
  const double bulk = maths::sqrt(radius);
  flash(at, 1.6 * radius, mix(colour, colours::white, 0.5));
  ripple(at, radius, colour);
  burst(at, colour,
        {.count = static_cast<int>(maths::min(4 * bulk, 64)),
         .speed = 5.5 * radius,
         .size = bulk / 3.5,
         .seconds = 0.8});
}

void Canvas::float_text(Vec at, std::string_view text, Colour colour) {
  scene_->effects.label(at, text, colour);
}

void Canvas::flash_screen(Colour colour) { scene_->effects.flash_screen(colour); }

void Canvas::shake(double points) {
  if (!scene_->reduced_motion) scene_->camera.shake(points);
}

void Canvas::trail(Vec at, double radius, Colour colour) {
  scene_->effects.trail(at, radius, colour);
  scene_->effects.draw_wakes(*this);
}

void Canvas::touch_button(Vec centre, double radius, std::string_view label, Key key) {
  if (controls().device() != Device::touch) return;
  if (!scene_->devices.add_button({.centre = centre, .radius = radius, .key = key})) return;
  Painter over = screen();
  over.circle(centre, radius, colours::white.faded(controls().down(key) ? 0.35 : 0.1));
  over.circle(centre, radius, colours::white.faded(0.4), {.outline = 1.5});
  over.text(centre, label, {.size = 15, .bold = true, .max_width = 1.7 * radius});
}

void Canvas::ask_text(const TextRequest& request) {
  const std::size_t max_bytes = std::min(request.max_bytes, TextRequest::most_bytes);
  if (!scene_->devices.open_field(max_bytes)) return;
  scene_->platform->ask_text(detail::utf8_prefix(request.prompt, max_text_bytes), max_bytes);
}

}  // namespace tandem
