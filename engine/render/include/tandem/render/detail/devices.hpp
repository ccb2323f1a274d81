#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/render/controls.hpp>

namespace tandem::detail {

enum class TouchPhase : std::uint8_t { began, moved, ended };

/// All that is within `radius` of a rectangle, which may be a point.
struct TouchButton {
  Vec centre;
  double radius = 0;
  Key key{};
  Vec half_size;
};

/// A finger on the screen, and the job that it got when it landed.
struct Finger {
  enum class Job : std::uint8_t { none, move, aim, pointer, button };

  /// How far a floating stick deflects, in points.
  static constexpr double reach = 52;

  Job job = Job::none;
  int id = 0;
  Vec origin;
  Vec at;
  Key key{};  ///< What it holds down, unless it is the moving stick.
};

/// A press that belongs to the host, and that the game does not see.
struct Grip {
  static constexpr int mouse = -1;

  Vec origin;
  Vec at;
  int finger = mouse;
  bool held = true;
};

/// The state of keyboard, mouse, touch screen and gamepad. The host reports events, in points, and
/// Controls reads the result.
class Devices {
 public:
  static constexpr std::size_t max_fingers = 6;
  static constexpr std::size_t max_buttons = 8;

  void key(Key key, bool down);
  void mouse(Vec at);
  /// A touchpad gives fractions, which add up.
  void turn_wheel(double notches);
  void touch(int id, TouchPhase phase, Vec at);
  void gamepad(Vec left, Vec right);
  /// The device that hints should speak of until one is used.
  void expect(Device device) { device_ = device; }
  /// The window lost the focus, and will not hear of keys coming up.
  void release_all();
  /// Taps that were shorter than this sample have now been seen.
  void end_sample();

  /// False while a field is open, or its line has not been seen yet.
  bool open_field(std::size_t max_bytes);
  /// Takes any bytes. None, if the player has cancelled.
  void close_field(std::string_view line);
  bool typing() const { return typing_; }
  std::optional<std::string_view> typed();
  /// Whether `typed` has been called, so that a host can get its field ready.
  bool reads_text() const { return reads_text_; }

  /// Forgets the previous frame's touch buttons.
  void begin_frame(Vec screen_size);
  bool add_button(const TouchButton& button);
  /// Until the next frame, a press that begins in `zone` is the host's. Gives the latest that it
  /// has not seen the end of.
  std::optional<Grip> reserve(const Box& zone);
  /// Makes later fingers into sticks.
  void use_move_stick() { move_stick_used_ = true; }
  void use_aim_stick() { aim_stick_used_ = true; }

  bool down(Key key) const { return held_[index(key)] || pressed(key); }
  bool pressed(Key key) const { return pressed_[index(key)]; }
  Vec movement() const;
  /// The part of the movement that is no finger's, before it is limited.
  Vec keys_and_pad() const;
  Vec aim_push() const { return aim_push_; }
  /// Nothing while the mouse aims.
  std::optional<Vec> heading() const;
  Vec pointer() const { return pointer_; }
  Vec press() const { return press_; }
  int wheel() const { return static_cast<int>(wheel_); }
  Device device() const { return device_; }
  const Finger* finger(Finger::Job job) const;

 private:
  static constexpr std::size_t index(Key key) { return static_cast<std::size_t>(key); }

  /// Whether the press, or its end, is the host's.
  bool grips(int finger, Vec at, bool began, bool ended);
  void set(Key key, bool down);
  void land(int id, Vec at);
  Vec deflection(Finger::Job job) const;
  Vec aim_deflection() const { return limit(right_stick_ + deflection(Finger::Job::aim), 1); }
  void turn();

  std::bitset<256> held_;
  std::bitset<256> pressed_;
  std::array<Finger, max_fingers> fingers_{};
  std::array<TouchButton, max_buttons> buttons_{};
  std::size_t button_count_ = 0;
  std::optional<Box> reserved_;
  std::optional<Grip> grip_;
  Vec screen_size_;
  Vec pointer_;
  Vec press_;
  Vec left_stick_;
  Vec right_stick_;
  Vec aim_push_;  ///< The last of this sample that was not zero.
  Vec heading_{0, -1};
  double wheel_ = 0;
  std::string line_;
  std::size_t max_line_bytes_ = 0;
  Device device_ = Device::keyboard;
  bool typing_ = false;
  bool reads_text_ = false;
  bool mouse_seen_ = false;
  bool move_stick_used_ = false;
  bool aim_stick_used_ = false;
};

}  // namespace tandem::detail
