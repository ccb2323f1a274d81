#include <tandem/render/detail/devices.hpp>

#include <algorithm>
#include <utility>

#include <tandem/core/utf8.hpp>

namespace tandem::detail {
namespace {

/// A resting stick or thumb is never quite centred.
Vec without_dead_zone(Vec stick) {
  constexpr double dead_zone = 0.18;
  const double tilt = maths::min(length(stick), 1);
  return tilt > dead_zone ? unit(stick) * ((tilt - dead_zone) / (1 - dead_zone)) : Vec{};
}

bool covers(const TouchButton& button, Vec at) {
  const Vec beyond{maths::max(std::abs(at.x - button.centre.x) - button.half_size.x, 0),
                   maths::max(std::abs(at.y - button.centre.y) - button.half_size.y, 0)};
  return within(beyond, {}, button.radius);
}

}  // namespace

void Devices::key(Key key, bool down) {
  // A gamepad can neither type nor close the field, so it goes on playing.
  if (typing_ && key < Key::pad_south) return;
  if (key == Key::mouse_left && grips(Grip::mouse, pointer_, down && !held_[index(key)], !down))
    return;
  if (down) device_ = key >= Key::pad_south ? Device::gamepad : Device::keyboard;
  set(key, down);
  turn();
}

void Devices::mouse(Vec at) {
  grips(Grip::mouse, at, false, false);
  pointer_ = at;
  mouse_seen_ = true;
  device_ = Device::keyboard;
}

void Devices::turn_wheel(double notches) {
  constexpr double most = 100;
  if (!typing_) wheel_ = maths::clamp(wheel_ + notches, -most, most);
}

void Devices::touch(int id, TouchPhase phase, Vec at) {
  device_ = Device::touch;
  if (grips(id, at, phase == TouchPhase::began, phase == TouchPhase::ended)) return;
  if (phase == TouchPhase::began && !typing_) land(id, at);
  for (Finger& finger : fingers_) {
    if (finger.job == Finger::Job::none || finger.id != id) continue;
    finger.at = at;
    // A stick floats after the finger, so that turning back never takes a long way.
    finger.origin = at - limit(at - finger.origin, Finger::reach);
    if (finger.job == Finger::Job::pointer) pointer_ = at;
    if (phase != TouchPhase::ended) continue;
    if (finger.key != Key{}) set(finger.key, false);
    finger = {};
  }
  turn();
}

void Devices::gamepad(Vec left, Vec right) {
  left_stick_ = without_dead_zone(left);
  right_stick_ = without_dead_zone(right);
  if (left_stick_ != Vec{} || right_stick_ != Vec{}) device_ = Device::gamepad;
  turn();
}

void Devices::release_all() {
  held_.reset();
  fingers_ = {};
  grip_.reset();
  pressed_.reset();
  left_stick_ = right_stick_ = aim_push_ = {};
  wheel_ = 0;
}

void Devices::end_sample() {
  pressed_.reset();
  aim_push_ = aim_deflection();
  wheel_ -= wheel();
  line_.clear();
}

bool Devices::open_field(std::size_t max_bytes) {
  if (typing_ || !line_.empty()) return false;
  typing_ = true;
  max_line_bytes_ = max_bytes;
  // A gamepad's buttons stay held, or its next report would press them again.
  const auto pad_buttons = held_ >> index(Key::pad_south) << index(Key::pad_south);
  release_all();
  held_ = pad_buttons;
  return true;
}

void Devices::close_field(std::string_view line) {
  if (typing_) line_ = line;
  typing_ = false;
}

std::optional<std::string_view> Devices::typed() {
  reads_text_ = true;
  // Here, so that only a game that reads text links the cleaning. An earlier view stays valid.
  if (const std::string clean = clean_name(line_, max_line_bytes_); clean != line_) line_ = clean;
  if (line_.empty()) return std::nullopt;
  return line_;
}

void Devices::begin_frame(Vec screen_size) {
  screen_size_ = screen_size;
  button_count_ = 0;
  reserved_.reset();
}

std::optional<Grip> Devices::reserve(const Box& zone) {
  reserved_ = zone;
  return grip_ && !grip_->held ? std::exchange(grip_, std::nullopt) : grip_;
}

bool Devices::grips(int finger, Vec at, bool began, bool ended) {
  const bool busy = grip_ && grip_->held;
  if (!busy && began && reserved_ && reserved_->contains(at)) grip_ = {at, at, finger};
  if (!grip_ || !grip_->held || grip_->finger != finger) return false;
  grip_->at = at;
  grip_->held = !ended;
  return true;
}

bool Devices::add_button(const TouchButton& button) {
  if (button_count_ == max_buttons) return false;
  buttons_[button_count_++] = button;
  return true;
}

Vec Devices::movement() const { return limit(keys_and_pad() + deflection(Finger::Job::move), 1); }

Vec Devices::keys_and_pad() const {
  const auto any = [this](Key letter, Key arrow, Key pad) {
    return down(letter) || down(arrow) || down(pad) ? 1.0 : 0.0;
  };
  const Vec keys{any(Key::d, Key::right, Key::pad_right) - any(Key::a, Key::left, Key::pad_left),
                 any(Key::s, Key::down, Key::pad_down) - any(Key::w, Key::up, Key::pad_up)};
  return keys + left_stick_;
}

std::optional<Vec> Devices::heading() const {
  if (device_ == Device::keyboard && mouse_seen_) return std::nullopt;
  return heading_;
}

const Finger* Devices::finger(Finger::Job job) const {
  const auto found = std::ranges::find(fingers_, job, &Finger::job);
  return found == fingers_.end() ? nullptr : &*found;
}

void Devices::set(Key key, bool down) {
  if (down && !held_[index(key)]) {
    pressed_[index(key)] = true;
    if (key == Key::mouse_left) press_ = pointer_;
  }
  held_[index(key)] = down;
}

void Devices::land(int id, Vec at) {
  Finger landed{.job = Finger::Job::pointer, .id = id, .origin = at, .at = at};
  const bool on_left = at.x < screen_size_.x / 2;
  if (on_left && move_stick_used_) landed.job = Finger::Job::move;
  if (!on_left && aim_stick_used_) landed.job = Finger::Job::aim;
  if (landed.job == Finger::Job::pointer) landed.key = Key::mouse_left;
  if (landed.job == Finger::Job::aim) landed.key = Key::aim_finger;
  for (std::size_t i = 0; i < button_count_; ++i) {
    if (!covers(buttons_[i], at)) continue;
    landed.job = Finger::Job::button;
    landed.key = buttons_[i].key;
  }

  const auto slot = std::ranges::find(fingers_, Finger::Job::none, &Finger::job);
  const bool job_taken = landed.job != Finger::Job::button && finger(landed.job) != nullptr;
  if (slot == fingers_.end() || job_taken) return;
  *slot = landed;
  if (landed.job == Finger::Job::pointer) pointer_ = at;
  if (landed.key != Key{}) set(landed.key, true);
}

Vec Devices::deflection(Finger::Job job) const {
  const Finger* found = finger(job);
  return found != nullptr ? without_dead_zone((found->at - found->origin) / Finger::reach) : Vec{};
}

void Devices::turn() {
  const Vec aimed = aim_deflection();
  if (aimed != Vec{}) aim_push_ = aimed;
  // A finger that passes through the centre of its stick keeps its aim.
  const bool aiming = aimed != Vec{} || finger(Finger::Job::aim) != nullptr;
  heading_ = unit(aiming ? aimed : movement(), heading_);
}

}  // namespace tandem::detail
