#include <tandem/render/controls.hpp>

#include <tandem/render/detail/devices.hpp>

#include "camera.hpp"

namespace tandem {

Vec Controls::stick() const {
  devices_->use_move_stick();
  return devices_->movement();
}

Vec Controls::stick_without_touch() const { return limit(devices_->keys_and_pad(), 1); }

Vec Controls::aim(Vec from) const {
  devices_->use_aim_stick();
  return devices_->heading().value_or(unit(pointer() - from, {1, 0}));
}

Vec Controls::aim() const { return aim(camera_->target()); }

Vec Controls::aim_stick() const {
  devices_->use_aim_stick();
  return devices_->aim_push();
}

void Controls::touch_zone(const Box& zone, Key key) const {
  devices_->add_button(
      {.centre = (zone.low + zone.high) / 2, .key = key, .half_size = (zone.high - zone.low) / 2});
}

bool Controls::firing() const {
  return down(Key::space) || down(Key::mouse_left) || down(Key::pad_right_trigger) ||
         down(Key::pad_south) || down(Key::aim_finger);
}

bool Controls::down(Key key) const { return devices_->down(key); }
bool Controls::pressed(Key key) const { return devices_->pressed(key); }
Vec Controls::pointer() const { return camera_->mapping().invert(screen_pointer()); }
Vec Controls::screen_pointer() const { return devices_->pointer(); }
Vec Controls::screen_press() const { return devices_->press(); }
int Controls::wheel() const { return devices_->wheel(); }
std::optional<std::string_view> Controls::typed() const { return devices_->typed(); }
bool Controls::typing() const { return devices_->typing(); }
Device Controls::device() const { return devices_->device(); }

}  // namespace tandem
