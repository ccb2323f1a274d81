#pragma once

#include <array>
#include <optional>

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// What a newcomer is told, and shown.
class Coach {
 public:
  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    if (!s.fighting()) return;
    const Controls& controls = canvas.controls();
    const Deeds did = deeds(s, controls);
    const std::array<ui::Lesson, 5> lessons{{
        {"move",
         controls.by_device("Move with WASD or the arrows", "Drag on the left to move",
                            "Move with the left stick"),
         did.move},
        {"shoot",
         controls.by_device("Aim with the mouse, click to shoot",
                            "On the right: tap to shoot, drag to aim",
                            "Right stick aims, right trigger shoots"),
         did.shoot},
        {"capture", "Stand on a planet to capture it", s.took_planet_underfoot(), true, 24},
        {"leap",
         controls.by_device("Press space to leap off a planet", "Tap LEAP to jump off a planet",
                            "Left trigger leaps off a planet"),
         did.leap, s.me->grounded},
        {"charge",
         controls.by_device("Hold the button for a stronger shot",
                            "Hold, then let go, for a stronger shot",
                            "Hold the trigger for a stronger shot"),
         did.charge},
    }};
    advice_ = coach_.teach(lessons, canvas, speaker, preferences);
  }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas) const {
    if (!advice_) return;
    const auto& [lesson, opacity] = *advice_;
    const std::array<ui::Phrase, 1> words{
        {{std::string(lesson.text), lesson.done ? Colour::hex(0x6ff0a8) : colours::white}}};
    ui::caption(canvas.screen(), layout.hint, words,
                {.size = layout.text + 2,
                 .colour = colours::white.faded(opacity),
                 .max_width = layout.screen.x - 16});
    if (lesson.done) return;
    if (lesson.name == "capture") point_to_planet(s, canvas, opacity);
    if (!layout.touch) return;
    if (lesson.name == "move" && canvas.controls().stick() == Vec{})
      draw_thumb(true, layout, canvas, opacity);
    if (lesson.name == "shoot" && s.me->charge == 0) draw_thumb(false, layout, canvas, opacity);
  }

 private:
  struct Deeds {
    bool move = false, shoot = false, leap = false, charge = false;
  };

  static constexpr double steered_enough = 400;

  Deeds deeds(const Situation& s, const Controls& controls) {
    Deeds did;
    for (const auto [id, owner, was, now] : s.frame.changed<Character>()) {
      if (owner != s.frame.me()) continue;
      if (controls.stick() != Vec{}) steered_ += distance(now.pos, was.pos);
      did.move = steered_ > steered_enough;
      did.leap = now.leaps != was.leaps;
    }
    if (did.move) steered_ = 0;
    for (const auto [id, owner, shot, how] : s.frame.appeared<Shot>()) {
      if (owner != s.frame.me()) continue;
      did.shoot = true;
      did.charge = shot.damage > (weapon::tap_damage + weapon::full_damage) / 2;
    }
    return did;
  }

  /// A ghost of the stick, where the thumb should go.
  static void draw_thumb(bool left, const Layout& layout, Canvas& canvas, double opacity) {
    const double inset = layout.narrow ? 0.25 * layout.screen.x : 0.19 * layout.screen.x;
    const Vec at{left ? inset : layout.screen.x - inset - 16,
                 layout.screen.y - (layout.narrow ? 150 : 140)};
    const Vec push = direction(2.2 * canvas.seconds()) * 22;
    canvas.screen().circle(at, 42, colours::white.faded(0.4 * opacity), {.outline = 1.5});
    canvas.screen().circle(at + push, 17, colours::white.faded(0.35 * opacity));
  }

  static void point_to_planet(const Situation& s, Canvas& canvas, double opacity) {
    std::optional<Vec> way;
    for (const auto [id, owner, planet] : s.frame.all<Planet>()) {
      const auto* claim = s.frame.find<Claim>(id);
      if (claim == nullptr || claim->holder == s.player.team) continue;
      if (id == s.underfoot) return;
      const Vec to = planet.pos - s.me->pos;
      const Vec to_surface = unit(to) * maths::max(length(to) - planet.radius, 1);
      if (!way || length(to_surface) < length(*way)) way = to_surface;
    }
    if (!way) return;
    const double out = (body::reach * canvas.zoom()) + 42 + (8 * pulse(canvas, 1.2));
    const Vec at = canvas.to_screen(s.me->pos) + unit(*way) * out;
    canvas.screen().shape(shapes::dart, at, 11, angle_of(*way), colours::night.faded(opacity),
                          {.outline = 4});
    canvas.screen().shape(shapes::dart, at, 11, angle_of(*way), gold.faded(opacity));
  }

  ui::Coach coach_;
  std::optional<ui::Advice> advice_;
  double steered_ = 0;
};

}  // namespace planets::hud
