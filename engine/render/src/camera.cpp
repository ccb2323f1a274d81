#include "camera.hpp"

namespace tandem::detail {
namespace {

constexpr double follow_seconds = 0.12;
constexpr double shake_seconds = 0.11;
constexpr double max_shake_points = 24;

bool usable(Vec place, double scale) {
  return std::isfinite(place.x + place.y + scale) && scale > 0;
}

}  // namespace

void Camera::begin_frame(Vec screen_size, double dt) {
  mapping_.origin = screen_size / 2;
  dt_ = dt;
  shake_ = shake_ > 0.1 ? shake_ * maths::exp(-dt / shake_seconds) : 0;
  shake_phase_ += dt;
}

void Camera::look_at(Vec centre, double scale) {
  if (!usable(centre, scale)) return;
  mapping_.centre = target_ = centre;
  mapping_.scale = scale;
  placed_ = true;
}

void Camera::follow(Vec target, double scale) {
  if (!usable(target, scale)) return;
  const Vec behind = placed_ ? mapping_.centre - target : Vec{};
  look_at(target, scale);
  // However far the target jumps, it stays on screen.
  const double leash = 0.8 * maths::min(mapping_.origin.x, mapping_.origin.y) / scale;
  mapping_.centre += limit(behind * maths::exp(-dt_ / follow_seconds), leash);
}

void Camera::shake(double points) {
  if (points > shake_) shake_ = maths::min(points, max_shake_points);
}

Vec Camera::shake_offset() const {
  return Vec{maths::sin(shake_phase_ * 83), maths::cos(shake_phase_ * 67)} * shake_;
}

}  // namespace tandem::detail
