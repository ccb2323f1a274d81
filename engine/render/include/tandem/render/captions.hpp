#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <tandem/geometry/box.hpp>
#include <tandem/render/canvas.hpp>

// Widgets for what a game says over its picture. All measures are in points.
namespace tandem::ui {

/// The page's own buttons (leave, settings and, in a private room, invite) with their margin. A
/// view should leave it clear.
inline constexpr Box page_buttons{{0, 0}, {168, 64}};

/// A dark plate, on which text is readable over any picture.
void plate(Painter painter, Vec centre, Vec size, double opacity = 1);

/// The picture of a button. `Buttons` makes it one that can be pressed.
void button(Painter painter, const Box& area, std::string_view label);

/// Covers all of the screen but `window`.
void letterbox(Canvas& canvas, const Box& window);

/// Where a ray from the middle of `border` first meets that, or one of `obstacles`: the place for
/// an arrow that no panel hides.
Vec border_point(const Box& border, Vec heading, std::span<const Box> obstacles = {});

/// Opacity at `age`, of something that fades in, stays, and is gone at `lifetime` seconds.
double fade(double age, double lifetime);

/// Part of a line. Each is set by itself, so that a right-to-left name reorders nothing around it.
struct Phrase {
  std::string text;
  Colour colour = colours::white;
};

/// Phrases with spaces between, on a plate. The style's colour gives only the opacity. Where they
/// exceed its `max_width`, the longest give way. Returns the plate.
Box caption(Painter painter, Vec at, std::span<const Phrase> phrases, const TextStyle& style);

/// The latest news, newest first. Each line fades after `seconds`.
class Feed {
 public:
  static constexpr std::size_t max_lines = 8;
  static constexpr double seconds = 6;

  /// A marked line is outlined: for what concerns the player.
  void add(std::vector<Phrase> phrases, bool marked = false);
  void clear() { lines_.clear(); }
  /// Call it once on every frame. Shows at most `rows` lines, from `at` downwards. Returns
  /// what they cover.
  Box draw(Canvas& canvas, Vec at, std::size_t rows, const TextStyle& style);

 private:
  struct Line {
    std::vector<Phrase> phrases;
    bool marked = false;
    double age = 0;
  };

  std::vector<Line> lines_;
};

}  // namespace tandem::ui
