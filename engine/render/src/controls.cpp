#include <tandem/render/controls.hpp>

#include <tandem/render/detail/devices.hpp>

#include "camera.hpp"

namespace tandem {

Vec Controls::stick() const {
  devices_->use_move_stick();
  return devices_->movement();
}

Vec Controls::aim(Vec from) const {
  devices_->use_aim_stick();
  return devices_->heading().value_or(unit(pointer() - from, {1, 0}));
}

Vec Controls::aim() const { return aim(camera_->target()); }

bool Controls::firing() const {
  return down(Key::space) || down(Key::mouse_left) || down(Key::pad_right_trigger) ||
         down(Key::pad_south) || devices_->aim_finger_down();
}

bool Controls::down(Key key) const { return devices_->down(key); }
bool Controls::pressed(Key key) const { return devices_->pressed(key); }
Vec Controls::pointer() const { return camera_->mapping().invert(screen_pointer()); }
Vec Controls::screen_pointer() const { return devices_->pointer(); }
Device Controls::device() const { return devices_->device(); }

}  // namespace tandem
