#pragma once

#include <cstddef>
#include <string_view>

#include <tandem/geometry/shape.hpp>
#include <tandem/render/controls.hpp>
#include <tandem/render/lighting.hpp>
#include <tandem/render/painter.hpp>

namespace tandem {

namespace detail {
struct Scene;
}

/// Sparks that fly from one point.
struct Burst {
  int count = 16;
  double speed = 300;  ///< Of the fastest, in units a second.
  double size = 3;
  double seconds = 0.5;
  double heading = 0;
  double spread = maths::tau;  ///< The whole angle around `heading`.
};

struct TextRequest {
  static constexpr std::size_t most_bytes = 1024;

  std::string_view prompt;      ///< Shown in the empty field, and said by a screen reader.
  std::size_t max_bytes = 160;  ///< Of UTF-8; at most `most_bytes`.
};

/// One frame's picture. As a Painter it draws in the world; `screen()` draws over that.
class Canvas : public Painter {
 public:
  explicit Canvas(detail::Scene& scene);

  // Set the camera before drawing. It stays until it is set again.

  /// Shows an area of `span` × `span` units, whatever the shape of the screen.
  void look_at(Vec centre, double span);
  /// Likewise, but trails a moving target a little and glides after a jump.
  void follow(Vec target, double span);
  /// Shows all of a rectangle.
  void fit(Vec centre, Vec size);

  /// Draws in points (CSS pixels) from the top left corner, above the world.
  Painter screen();
  Vec screen_size() const;
  /// What of the world is on the screen.
  Box in_view() const { return {to_world({}), to_world(screen_size())}; }
  Vec to_screen(Vec world) const;
  Vec to_world(Vec screen) const;
  double zoom() const;  ///< Points per unit.

  double seconds() const;  ///< Real time, since the first frame.
  double dt() const;       ///< Since the previous frame; at most a quarter of a second.

  /// For what must answer the pointer at once, such as a placement preview. Presses belong to
  /// `input`, which sees each exactly once.
  const Controls& controls() const;

  /// The colour behind everything.
  void background(Colour colour);

  // Lighting: any of these fills this frame's background with a haze that the lights shine in.

  void light(const Light& light);
  /// A lit solid that casts shadows, even from off screen. All bodies are drawn at a frame's first
  /// call, later ones on top: they cover what was drawn before it, and nothing that is drawn after.
  void body(const Shape& shape, const Surface& surface = {});
  void haze(const Haze& haze);

  // Effects: start one once, and it plays out over the following frames.

  /// Slows or hastens those in the world, as in slow motion. It stays until it is set again.
  void effect_speed(double speed);

  void burst(Vec at, Colour colour, const Burst& burst = {});
  void flash(Vec at, double radius, Colour colour = colours::white);
  void ripple(Vec at, double radius, Colour colour);
  /// A flash, a ripple and sparks.
  void explosion(Vec at, double radius, Colour colour);
  /// Text that rises and fades.
  void float_text(Vec at, std::string_view text, Colour colour);
  /// A glow around the edge of the screen.
  void flash_screen(Colour colour);
  /// Does nothing for a player who has asked for reduced motion.
  void shake(double points);

  /// Call it on every frame to leave a fading wake behind something that moves. All wakes are
  /// drawn at a frame's first call, so what is drawn afterwards covers them.
  void trail(Vec at, double radius, Colour colour);

  /// On a touch screen, shows a button for this frame that holds `key`. At most 8; in points.
  void touch_button(Vec centre, double radius, std::string_view label, Key key);

  /// Opens a one-line field, whose line comes from `Controls::typed`. Call it once: the field stays
  /// until the player sends or cancels. It does nothing while one is open.
  void ask_text(const TextRequest& request);

 private:
  detail::Scene* scene_;
};

}  // namespace tandem
