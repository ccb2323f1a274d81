#pragma once

// Controls, picture and sound. It cannot see the network.
#include <tandem/view.hpp>

#include "rules.hpp"

namespace game {

inline constexpr Colour gold = Colour::hex(0xffd75e);

struct MyView {
  Input input(const Controls& controls, Outbox<MyGame>& outbox) {
    if (controls.pressed(Key::f)) outbox.send(Plant{});
    return {.move = controls.stick(), .dash = controls.down(Key::space)};
  }

  void draw(const Frame<MyGame>& frame, Canvas& canvas, Speaker& speaker) {
    canvas.fit({0, 0}, {900, 900});
    ui::arena(canvas, {0, 0}, {850, 850});
    for (const auto [id, owner, flag] : frame.all<Flag>()) {
      canvas.line(flag.pos, flag.pos - Vec{0, 44}, 3, colours::mist);
      canvas.shape(shapes::triangle, flag.pos + Vec{8, -34}, 14, 0, colours::accent);
      canvas.text(flag.pos + Vec{0, 14}, flag.name, {.colour = colours::mist});
    }
    for (const auto [id, owner, gem] : frame.all<Gem>()) {
      canvas.shape(shapes::diamond, gem.pos, 16, maths::pi / 2, gold, {.glow = 18});
    }
    for (const auto [id, owner, walker] : frame.all<Walker>()) {
      canvas.trail(walker.pos, 12, colour_of(owner));
      canvas.circle(walker.pos, 22, colour_of(owner), {.glow = 14});
      if (owner == frame.me()) canvas.circle(walker.pos, 30, colours::white, {.outline = 3});
    }

    ui::Ranking ranking;
    for (const auto [id, owner, score] : frame.all<Score>()) {
      ranking.add(score.name, score.gems, colour_of(owner), owner == frame.me());
    }
    ranking.draw(canvas);
    ui::controls_hint(canvas, "WASD to walk, Space to dash, F for a flag",
                      "Drag on the left to walk", "Left stick to walk");
    canvas.touch_button(canvas.screen_size() - Vec{60, 110}, 36, "Dash", Key::space);
    canvas.touch_button(canvas.screen_size() - Vec{60, 200}, 36, "Flag", Key::f);

    // Effects come from what differs between two frames.
    for (const auto [id, owner, gem, why] : frame.vanished<Gem>()) canvas.burst(gem.pos, gold);
    for (const auto [id, owner, was, now] : frame.changed<Score>()) {
      if (owner == frame.me() && now.gems > was.gems) speaker.play(sounds::chime);
    }
  }
};

}  // namespace game
