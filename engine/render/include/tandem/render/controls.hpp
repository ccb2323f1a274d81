#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <tandem/core/vec.hpp>
#include <tandem/geometry/box.hpp>

namespace tandem {

namespace detail {
class Camera;
class Devices;
}  // namespace detail

/// A key, named by its place on a US keyboard, or a button. Keys have their USB HID usage numbers;
/// gamepad buttons are in the order of the W3C standard mapping.
// clang-format off
enum class Key : std::uint8_t {
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
  enter, escape, backspace, tab, space,
  f3 = 60,  ///< The engine's: it shows how the connection is doing.
  right = 79, left, down, up,
  control = 224, shift,
  mouse_left = 232, mouse_middle, mouse_right,
  aim_finger,  ///< A finger on the aiming half of a touch screen.
  pad_south = 240, pad_east, pad_west, pad_north,
  pad_left_bumper, pad_right_bumper, pad_left_trigger, pad_right_trigger,
  pad_select, pad_start, pad_left_stick, pad_right_stick,
  pad_up, pad_down, pad_left, pad_right,
};
// clang-format on

/// The key 1 for 0, and so on to 9; or none.
constexpr Key digit_key(std::size_t index) {
  return index < 9 ? static_cast<Key>(static_cast<std::size_t>(Key::digit1) + index) : Key{};
}

enum class Device : std::uint8_t { keyboard, touch, gamepad };

/// Keyboard, mouse, touch and gamepad as one set of controls.
///
/// In a game that reads `stick()`, a finger on the left half of the screen is a floating stick. In
/// one that reads `aim()` or `aim_stick()`, a finger on the right half aims and fires. Any other
/// finger is the mouse.
class Controls {
 public:
  Controls(detail::Devices& devices, const detail::Camera& camera)
      : devices_(&devices), camera_(&camera) {}

  /// Where to move, at most 1 long: WASD, arrows, the left finger, the left stick or the D-pad.
  Vec stick() const;
  /// The same from keys and a gamepad only, for a game in which every finger is the mouse.
  Vec stick_without_touch() const;

  /// A unit vector: from a point of the world to the mouse, or along the right finger or stick.
  /// A player who uses none of them aims the way they move.
  Vec aim(Vec from) const;
  /// From the point that the camera looks at or follows.
  Vec aim() const;
  /// How the right finger or stick is pushed, at most 1 long: zero for a plain tap. One that has
  /// let go since the previous input sample still gives its last push.
  Vec aim_stick() const;

  /// Space, the left mouse button, the right finger, the right trigger or the south button.
  bool firing() const;

  /// Held, or tapped since the previous input sample.
  bool down(Key key) const;
  /// Went down since the previous input sample.
  bool pressed(Key key) const;

  /// The mouse or finger. Until there is one, it is in the top left corner.
  Vec pointer() const;         ///< In the world.
  Vec screen_pointer() const;  ///< In points.
  /// Where `Key::mouse_left` last went down, in points. A quick hand has moved on by the next
  /// sample.
  Vec screen_press() const;
  /// The mouse is over that part of the screen. A finger never is.
  bool hovers(const Box& area) const {
    return device() == Device::keyboard && area.contains(screen_pointer());
  }

  /// Whole notches that the mouse wheel has turned since the previous input sample. Positive is
  /// towards the player, as in scrolling down.
  int wheel() const;

  /// The line that was sent from `Canvas::ask_text`'s field, in exactly one input sample, and valid
  /// until its end. It is never empty, is cut between characters, and has no control characters.
  std::optional<std::string_view> typed() const;
  /// The field is open. Until it closes, keys, mouse buttons, the wheel and fingers are not seen.
  bool typing() const;

  /// Call it in `draw`: until the next frame, a finger that lands in `zone` holds `key` and does
  /// nothing else. In points; it counts as one of the 8 touch buttons, but is not drawn.
  void touch_zone(const Box& zone, Key key) const;

  /// What the player used last.
  Device device() const;
  /// The one of these that is for that.
  std::string_view by_device(std::string_view keyboard, std::string_view touch,
                             std::string_view gamepad) const {
    return device() == Device::keyboard ? keyboard : device() == Device::touch ? touch : gamepad;
  }

 private:
  detail::Devices* devices_;
  const detail::Camera* camera_;
};

}  // namespace tandem
