#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "assist.hpp"
#include "layout.hpp"
#include "thumb.hpp"

namespace realm::hud {

/// Turns any device into the hero's input.
class Steering {
 public:
  struct Freedom {
    bool pointer = true;  ///< Its press did not begin on the interface.
    bool keys = true;     ///< The pack is not being worked with keys or a gamepad.
  };

  Input input(const Controls& controls, Freedom free) {
    const Device device = controls.device();
    const Vec stick = free.keys ? controls.stick() : Vec{};
    input_.walk = stick != Vec{};
    if (input_.walk) input_.heading = angle_of(stick);
    // Without an aim of their own, heroes soon look where they go.
    if (steady_samples_ > 0) --steady_samples_;
    if (input_.walk && steady_samples_ == 0) input_.aim = input_.heading.value();

    thumb_.sample(controls, free.pointer && device == Device::touch);
    bool use = false;
    if (device == Device::keyboard && free.keys) use = read_mouse(controls, free.pointer);
    if (device == Device::touch) use = read_thumb(controls);
    if (device == Device::gamepad && free.keys) use = read_pad(controls);

    input_.use = use || use_samples_ > 0;
    if (use_samples_ > 0) --use_samples_;
    input_.dash = std::exchange(dash_, false) || controls.down(Key::space) ||
                  controls.down(Key::shift) || controls.down(Key::pad_left_trigger) ||
                  (free.pointer && controls.down(Key::mouse_right)) ||
                  (free.keys && controls.down(Key::pad_south));
    return input_;
  }

  void watch(const Situation& s) {
    pos_ = s.pos();
    gear_ = s.me.gear;
    cooldown_ = s.me.motion.cooldown;
    if (!can_wield(tool(), gear_)) input_.tool = Tool::sword;
    target_ = likely_target(s, tool());
  }

  Tool tool() const { return input_.tool; }
  bool building() const { return type_of(tool()).blocks > 0; }
  bool using_tool() const { return input_.use; }
  void dash() { dash_ = true; }

  /// False if the hero has no such tool.
  bool choose(Tool wanted) {
    if (!can_wield(wanted, gear_)) return false;
    input_.tool = wanted;
    use_samples_ = 0;
    return true;
  }

  /// The next tool that they have, to the right for 1 and to the left for -1.
  Tool next_tool(int way) const {
    Tool next = tool();
    do {
      next = static_cast<Tool>((static_cast<int>(next) + way + Layout::tools) % Layout::tools);
    } while (!can_wield(next, gear_));
    return next;
  }

  void draw(Canvas& canvas) const { thumb_.draw(canvas); }

 private:
  void aim_along(Vec way) {
    if (way == Vec{}) return;
    input_.aim = angle_of(way);
    steady_samples_ = 8;
  }

  void aim_with_help() {
    if (target_) aim_along(*target_ - pos_);
  }

  /// A tap that comes a little before the tool is ready waits for it. It lasts for a few samples,
  /// as
  /// a single one may reach the server too late, but for fewer than any tool needs to recover.
  void use_once() { use_samples_ = std::clamp(cooldown_, 1, 6) + 2; }

  bool read_mouse(const Controls& controls, bool free) {
    const bool has_mouse = controls.screen_pointer() != Vec{};
    if (has_mouse) aim_along(controls.pointer() - pos_);
    if (!has_mouse && controls.down(Key::f)) aim_with_help();
    if ((free && controls.pressed(Key::mouse_left)) || controls.pressed(Key::f)) use_once();
    return (free && controls.down(Key::mouse_left)) || controls.down(Key::f);
  }

  bool read_thumb(const Controls& controls) {
    // Once a gamepad has aimed, the engine's stick has the right half of the screen.
    if (controls.down(Key::aim_finger)) return read_pad(controls);
    if (thumb_.dragged()) aim_along(thumb_.way());
    if (!thumb_.dragged() && (thumb_.held() || thumb_.lifted())) aim_with_help();
    if (building()) {
      // The thumb shows where, and lifting it builds. On the move, it lays a line.
      if (thumb_.lifted()) use_once();
      return thumb_.held() && input_.walk && tool() == Tool::wall;
    }
    if (thumb_.lifted() && !input_.use) use_once();
    return thumb_.held() || (thumb_.down() && thumb_.dragged());
  }

  bool read_pad(const Controls& controls) {
    const Vec push = controls.aim_stick();
    const bool use = controls.down(Key::pad_right_trigger) || controls.down(Key::aim_finger);
    aim_along(push);
    if (use && push == Vec{}) aim_with_help();
    return use;
  }

  Input input_;
  Thumb thumb_;
  int use_samples_ = 0;
  int steady_samples_ = 0;
  bool dash_ = false;

  // As of the latest frame.
  Vec pos_;
  Gear gear_;
  int cooldown_ = 0;
  std::optional<Vec> target_;
};

}  // namespace realm::hud
