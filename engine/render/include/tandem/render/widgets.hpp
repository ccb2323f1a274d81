#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/render/canvas.hpp>

// Pieces that many games want, made only of the canvas's public calls.
namespace tandem::ui {

/// A backdrop of stars that drift past more slowly than the world.
void starfield(Canvas& canvas);

/// A rectangular floor with a grid and a glowing border.
void arena(Canvas& canvas, Vec centre, Vec size, double cell = 64);

/// A bar that is `share` full.
void bar(Painter painter, Vec centre, Vec size, double share, Colour colour);

/// A name and a health bar above something of this radius, the same size at any zoom. While the
/// thing is off screen, an arrow on the border points to it.
void name_tag(Canvas& canvas, Vec at, double radius, std::string_view name, double health,
              Colour colour);

/// For the first seconds of play, shows the line that is for the player's device.
void controls_hint(
    Canvas& canvas, std::string_view keyboard = "WASD to move  ·  mouse to aim  ·  click to fire",
    std::string_view touch = "Left thumb moves  ·  right thumb aims and fires",
    std::string_view gamepad = "Left stick moves  ·  right stick aims  ·  trigger fires");

/// A line of advice at the bottom of the screen.
void hint(Canvas& canvas, std::string_view text, double opacity = 1);

/// The best scores, in the top right corner. Add everyone, then draw; the list is then empty again.
class Ranking {
 public:
  static constexpr std::size_t max_rows = 6;

  /// The own row is marked, and shown however low it is.
  void add(std::string_view name, int score, Colour colour, bool own = false);
  void draw(Canvas& canvas);

 private:
  struct Row {
    std::string name;
    int score = 0;
    Colour colour;
    bool own = false;
  };

  std::vector<Row> rows_;  ///< Best first: the top rows, and the own row.
};

}  // namespace tandem::ui
