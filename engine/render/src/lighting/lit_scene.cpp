// The part of Canvas that lights things. Nothing else refers to it, so a game that does not call it
// links no lighting.
#include <algorithm>
#include <utility>

#include "../scene.hpp"
#include "plan.hpp"

namespace tandem {
namespace detail {
namespace {

/// Of lights, and of bodies, in one frame: seen or not.
constexpr std::size_t max_requests = 4096;
/// Finer light would look no different.
constexpr double least_pixels_per_texel = 2.3;

class LitScene final : public SceneLighting {
 public:
  LitScene() { picture_.make_renderer = make_lit_renderer; }

  /// Makes this frame a lit one.
  static LitScene& of(Scene& scene) {
    if (!scene.lighting) scene.lighting = std::make_unique<LitScene>();
    auto& self = static_cast<LitScene&>(*scene.lighting);
    if (!std::exchange(self.begun_, true)) {
      self.request_.lights.clear();
      self.request_.bodies.clear();
      self.request_.haze = {};
      self.picture_.behind.clear();
    }
    return self;
  }

  bool refused() const { return picture_.refused; }
  void set(const Haze& haze) { request_.haze = haze; }

  void add(const Light& light) {
    if (request_.lights.size() < max_requests) request_.lights.push_back(light);
  }

  void add(const Body& body, Mesh& painted) {
    if (request_.bodies.empty()) std::swap(picture_.behind, painted);
    if (request_.bodies.size() < max_requests) request_.bodies.push_back(body);
  }

  LitPicture* end_frame(const Scene& scene) override {
    const Layer& world = scene.world;
    const Grid screen{.origin = world.to_pixels.invert({}),
                      .cell = 1 / world.to_pixels.scale,
                      .columns = static_cast<int>(world.pixels.x),
                      .rows = static_cast<int>(world.pixels.y)};
    if (!std::exchange(begun_, false) || screen.columns <= 0 || screen.rows <= 0) return nullptr;
    governor_.count_frame(scene.dt);
    governor_.limit(maths::sqrt(world.pixels.x * world.pixels.y) / least_pixels_per_texel);
    request_.ambient = scene.background;
    request_.seconds = scene.seconds;
    plan_lighting(request_, screen, governor_.resolution(), picture_);
    return &picture_;
  }

 private:
  LitRequest request_;
  Governor governor_;
  LitPicture picture_;
  bool begun_ = false;
};

bool is_drawable(const Shape& shape) {
  double sum = shape.softness();
  for (const Circle& point : shape.points()) sum += point.centre.x + point.centre.y + point.radius;
  return std::isfinite(sum) && shape.bounds().high.x > shape.bounds().low.x;
}

void paint_flat(Painter& painter, const Shape& shape, Colour colour) {
  std::array<Vec, Shape::max_points> corners;
  std::ranges::transform(shape.points(), corners.begin(), &Circle::centre);
  if (shape.kind() == Shape::Kind::polygon) {
    const auto used = std::span(corners).first(shape.points().size());
    painter.polygon(used, colour);
    painter.polygon(used, colour, {.outline = 2 * shape.softness()});
  }
  for (const Circle& point : shape.points()) painter.circle(point.centre, point.radius, colour);
}

}  // namespace
}  // namespace detail

void Canvas::light(const Light& light) {
  detail::LitScene& lit = detail::LitScene::of(*scene_);
  const double sum = light.at.x + light.at.y + light.strength + light.reach + light.radius;
  if (std::isfinite(sum) && light.reach > 0) lit.add(light);
}

void Canvas::body(const Shape& shape, const Surface& surface) {
  detail::LitScene& lit = detail::LitScene::of(*scene_);
  if (!detail::is_drawable(shape)) return;
  if (lit.refused()) return detail::paint_flat(*this, shape, surface.colour);
  detail::Body body{shape, surface};
  body.surface.shadow = surface.shadow > 0 ? maths::min(surface.shadow, 1) : 0;
  lit.add(body, scene_->world.mesh);
}

void Canvas::haze(const Haze& haze) { detail::LitScene::of(*scene_).set(haze); }

}  // namespace tandem
