#pragma once

#include <array>
#include <optional>
#include <utility>

#include "assist.hpp"
#include "layout.hpp"

namespace realm::hud {

/// What a newcomer is told, and shown.
class Coach {
 public:
  /// What the player has done since the last frame that no row shows.
  struct Deeds {
    bool drank = false, changed_tools = false, opened_map = false;
  };
  Deeds deeds;

  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    if (!s.alive()) return;
    const Controls& c = canvas.controls();
    const Hero& was = s.was();
    const Deeds did = std::exchange(deeds, {});
    const bool building = type_of(s.me.tool).blocks > 0;
    const bool used = s.me.uses != was.uses;
    if (c.stick() != Vec{}) walked_ += distance(s.pos(), was.pos);
    const bool walked = walked_ > 4;
    if (walked) walked_ = 0;

    const std::array<ui::Lesson, 9> lessons{{
        {"build",
         c.by_device("Click to build. It will be here tomorrow",
                     "On the right: drag to aim, lift to build", "The right trigger builds"),
         used && building, building},
        {"drink",
         c.by_device("Press Q to drink a potion", "Tap the potion to heal",
                     "Press X to drink a potion"),
         did.drank, s.me.health < 50 && s.potions() > 0},
        {"walk",
         c.by_device("Walk with WASD or the arrows", "Drag on the left to walk",
                     "Walk with the left stick"),
         walked, true, 60},
        {"strike",
         c.by_device("Aim with the mouse, click to strike",
                     "On the right: tap to strike, drag to aim",
                     "Right stick aims, right trigger strikes"),
         used && !building, !building},
        {"hill", "Follow the arrow. Hold the hill alone to score", s.holds_hill()},
        {"dash", c.by_device("Press space to dash", "Tap » to dash", "Press A to dash"),
         s.me.dashes != was.dashes},
        {"tools",
         c.by_device("Change tools with 1 to 5, or the wheel",
                     "Tap the belt for your bow, or to build", "The bumpers change tools"),
         did.changed_tools},
        {"map",
         c.by_device("Press M for the map", "Tap the small map for a large one",
                     "Select opens the map"),
         did.opened_map},
        {"dig", "Strike trees and rocks with the sword for blocks", s.me.blocks > was.blocks,
         nearest_to_dig(s).has_value()},
    }};
    advice_ = coach_.teach(lessons, canvas, speaker, preferences);
  }

  void draw(const Layout& layout, Canvas& canvas) const {
    if (!advice_) return;
    const auto& [lesson, opacity] = *advice_;
    strip(canvas.screen(), layout.hint, lesson.text,
          {.size = layout.text + 1,
           .colour = (lesson.done ? ink::good : ink::signal).faded(opacity),
           .max_width = layout.screen.x - 36});
    const bool walk = lesson.name == "walk";
    if (lesson.done || !layout.touch || (!walk && lesson.name != "strike")) return;
    // Where the thumb goes.
    const double side = layout.narrow ? 0.22 : 0.32;
    const Vec at{layout.screen.x * (walk ? 0.5 - side : 0.5 + (0.7 * side)),
                 layout.health.low.y - 66};
    const Vec sway = walk ? direction(2 * canvas.seconds()) * 20 : Vec{};
    canvas.screen().circle(at, 38, ink::signal.faded(0.6 * opacity), {.outline = 1.5});
    canvas.screen().circle(at + sway, 17, ink::signal.faded(0.4 * opacity));
  }

 private:
  ui::Coach coach_;
  std::optional<ui::Advice> advice_;
  double walked_ = 0;
};

}  // namespace realm::hud
