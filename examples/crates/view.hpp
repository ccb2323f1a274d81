#pragma once

// Controls and picture.
#include <tandem/view.hpp>

#include "rules.hpp"

namespace crates {

class View {
 public:
  Input input(const Controls& controls, Outbox<Crates>& outbox) {
    if (const auto kind = buttons_.pressed(controls)) outbox.send(Drop{*kind});
    const bool on_button = buttons_.at(controls.screen_pointer()).has_value();
    return {controls.pointer(), controls.down(Key::mouse_left) && !on_button};
  }

  void draw(const Frame<Crates>& frame, Canvas& canvas) {
    canvas.fit({0, 0}, pit_size + Vec{40, 240});
    ui::arena(canvas, {0, 0}, pit_size);
    for (const auto [id, owner, toy] : frame.all<Toy>()) draw_toy(canvas, toy);
    for (const auto [id, owner, hand] : frame.all<Hand>()) {
      const Grip* grip = frame.find<Grip>(owner);
      if (const Toy* toy = grip != nullptr ? frame.find<Toy>(grip->toy) : nullptr)
        canvas.line(hand.pos, toy->pos + rotate(grip->spot, toy->angle), 4, colour_of(owner));
      draw_hand(canvas.screen(), canvas.to_screen(hand.pos), hand, colour_of(owner));
    }

    buttons_.clear();
    const Vec above_pit = canvas.to_screen({0, -pit_size.y / 2}) - Vec{0, 36};
    add_button(canvas.screen(), above_pit - Vec{62, 0}, "+ Crate", Kind::crate, Key::c);
    add_button(canvas.screen(), above_pit + Vec{62, 0}, "+ Ball", Kind::ball, Key::b);
    ui::hint(canvas, "Drag a crate or a ball, and let go to throw it");
  }

 private:
  static void draw_toy(Canvas& canvas, const Toy& toy) {
    const double radius = toy.radius;
    const auto on_toy = [&](Vec spot) { return toy.pos + rotate(spot * radius, toy.angle); };
    if (toy.kind == Kind::ball) {
      canvas.circle(toy.pos, radius, Colour::hex(0x7466d8));
      canvas.circle(on_toy({0.5, 0}), radius / 4, colours::white);  // shows the spin
      return;
    }
    constexpr Colour frame = Colour::hex(0xd9a05b), planks = Colour::hex(0x7a5230);
    constexpr std::array<Vec, 4> square{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    canvas.shape(square, toy.pos, radius, toy.angle, frame);
    canvas.shape(square, toy.pos, radius * 0.78, toy.angle, planks);
    canvas.line(on_toy({-0.78, -0.78}), on_toy({0.78, 0.78}), radius / 5, frame);
  }

  static void draw_hand(Painter screen, Vec at, const Hand& hand, Colour colour) {
    const double finger = hand.closed ? 9 : 18;
    for (const double angle : {-2.9, -2.0, -1.57, -1.14, -0.7})
      screen.line(at, at + direction(angle) * finger, 5, colour);
    screen.circle(at, 9, colour);
    screen.text(at + Vec{0, 22}, hand.name, {.size = 13, .colour = colour});
  }

  void add_button(Painter screen, Vec at, std::string_view label, Kind kind, Key key) {
    const Box area = Box::centred(at, {112, 46});
    ui::button(screen, area, label);
    buttons_.add(area, kind, key);
  }

  ui::Buttons<Kind> buttons_;
};

}  // namespace crates
