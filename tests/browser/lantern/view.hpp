#pragma once

#include <array>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include <tandem/view.hpp>

#include "server.hpp"

namespace lantern {

/// Still pictures for lighting.test.js, at one unit a point. W shows a light, a ball and its
/// shadow; D shows only the shadow; and no key shows three shapes in the dark.
///
/// For text.test.js and world.test.js, it announces who the player is and what they do. T, Enter
/// and a tap ask for text.
class LanternView {
 public:
  Input input(const Controls& controls) {
    asks_ = asks_ || controls.pressed(Key::t) || controls.pressed(Key::enter) ||
            controls.pressed(Key::mouse_left);
    if (const auto line = controls.typed()) news_.push_back("typed " + std::string(*line));
    if (controls.wheel() != 0) news_.push_back("wheel " + std::to_string(controls.wheel()));
    if (controls.down(Key::e) != holds_e_) news_.emplace_back(holds_e_ ? "E up" : "E down");
    holds_e_ = controls.down(Key::e);
    return {};
  }

  void draw(const Frame<Lantern>& frame, Canvas& canvas, Speaker& speaker) {
    if (std::exchange(asks_, false)) canvas.ask_text({.prompt = "Say something", .max_bytes = 16});
    const auto* me = frame.find<Visitor>(Id::of(frame.me()));
    if (me != nullptr && !std::exchange(greeted_, true)) {
      speaker.announce(std::string(me->first_name.view()) + " " + std::to_string(me->visits));
    }
    for (const std::string& line : std::exchange(news_, {})) speaker.announce(line);

    const bool panned = canvas.controls().down(Key::d);
    if (panned || canvas.controls().down(Key::w)) {
      canvas.fit({panned ? 200 : 0, 0}, canvas.screen_size());
      draw_shadow(canvas);
    } else {
      canvas.fit(far_away, canvas.screen_size());
      draw_shapes(canvas);
    }
  }

 private:
  /// Too far for the floats of a shader.
  static constexpr Vec far_away{3e7, -5e7};

  static void draw_shadow(Canvas& canvas) {
    canvas.background(colours::night);
    canvas.light({.at = {-150, 0}, .colour = Colour::hex(0xffc070), .reach = 900});
    canvas.body(Shape::circle({-60, 0}, 20), {.colour = colours::accent, .bevel = 6});
  }

  void draw_shapes(Canvas& canvas) {
    std::array<Vec, 6> concave{{{20, -90}, {230, -70}, {150, 5}, {175, 95}, {10, 70}, {55, 0}}};
    std::array<Circle, 3> blob{{{{-110, 10}, 40}, {{-145, 65}, 18}, {{-75, 62}, 14}}};
    for (Vec& corner : concave) corner += far_away;
    for (Circle& circle : blob) circle.centre += far_away;
    const std::array shapes{Shape::polygon(concave, 7), Shape::blend(blob, 22),
                            Shape::circle(far_away + Vec{-60.3, -80.6}, 17)};

    canvas.background(colours::black);
    for (const Shape& shape : shapes) {
      canvas.body(shape, {.colour = colours::white, .glow = 1, .bevel = 4, .outline = 3});
    }
    if (!std::exchange(reported_, true)) report_distances(canvas, shapes);
  }

  /// Prints a line for each row of pixels, in hundredths.
  static void report_distances(const Canvas& canvas, std::span<const Shape> shapes) {
    for (int y = 0; y < canvas.screen_size().y; ++y) {
      for (int x = 0; x < canvas.screen_size().x; ++x) {
        double least = 9;
        for (const Shape& shape : shapes) {
          least = maths::min(least, shape.distance(canvas.to_world({x + 0.5, y + 0.5})));
        }
        std::printf("%d,", static_cast<int>(100 * least));
      }
      std::printf("\n");
      std::fflush(stdout);
    }
  }

  std::vector<std::string> news_;
  bool asks_ = false;
  bool holds_e_ = false;
  bool greeted_ = false;
  bool reported_ = false;
};

}  // namespace lantern
