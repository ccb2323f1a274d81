#pragma once

#include <string>

#include "../palette.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// A visitor's button, under the map.
class WayHome {
 public:
  void input(const Controls& controls, Outbox<Planets>& outbox) const {
    const bool clicked =
        controls.pressed(Key::mouse_left) && box_.contains(controls.screen_press());
    if (shown_ && (clicked || controls.pressed(Key::h) || controls.pressed(Key::pad_north)))
      outbox.send(arcade::GoHome{});
  }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas) {
    const auto* visit = s.frame.find<arcade::Visit>(s.frame.me());
    shown_ = visit != nullptr;
    if (!shown_) return;
    // An upright phone has its status line there.
    const double top = layout.map.high.y + (layout.narrow ? 34 : 8);
    box_ = {{layout.map.low.x, top}, {layout.map.high.x, top + (layout.touch ? 40 : 32)}};
    canvas.controls().touch_zone(box_.grown(4), Key::h);

    const int won = visit->won.total();
    const Colour colour = won > 0 ? gold : colours::white;
    const Device device = canvas.controls().device();
    const std::string key = layout.touch ? "" : device == Device::gamepad ? "  (Y)" : "  (H)";
    Painter screen = canvas.screen();
    screen.box(box_, colours::night.faded(0.8), {.corner = 8});
    screen.box(box_, colour.faded(0.7), {.outline = 1.5, .glow = won > 0 ? 8.0 : 0.0, .corner = 8});
    screen.text(
        box_.centre(), "Go home" + key,
        {.size = layout.text, .colour = colour, .bold = true, .max_width = box_.size().x - 8});

    std::string note{reason_for(visit->barrier)};
    if (note.empty() && won > 0)
      note = won == 1 ? "with a trophy" : "with " + std::to_string(won) + " trophies";
    screen.text({box_.high.x, box_.high.y + layout.text}, note,
                {.size = layout.text, .colour = colour, .align = Align::right});
  }

 private:
  Box box_;
  bool shown_ = false;
};

}  // namespace planets::hud
