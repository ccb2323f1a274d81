#pragma once

#include <algorithm>
#include <array>

#include "builder.hpp"
#include "situation.hpp"

namespace towers::hud {

/// What a newcomer is told.
class Hints {
 public:
  void draw(const Situation& s, const Builder& builder) {
    const auto built = std::ranges::count_if(builder.orders.towers(), [&](const auto& planned) {
      return planned.tower.builder == s.frame.me();
    });
    const bool can_build = !builder.orders.queue().empty();
    const bool folded = width(s.layout.tray) <= 0;

    const std::array<ui::Lesson, 6> lessons{{
        {"build",
         !s.touch()           ? "Click the grass to plant your tower"
         : builder.proposal() ? "Now press the green button"
                              : "Tap the grass to plant your tower",
         built > 0, can_build, 40},
        {"pick", folded ? "A card is waiting: press Pick!" : "Pick one of the three cards",
         s.hand.picks < s.progress.level, s.hand.picks > 0, 25},
        {"more", "You have another tower: plant it too", built > 1, built > 0 && can_build},
        {"gather",
         s.touch() ? "Sweep a finger over the orbs to level up" : "Point at the orbs to level up",
         s.progress.level > 1, !s.frame.all<Orb>().empty(), 25},
        {"call", "Call the wave early for extra orbs", s.run.wave > 0,
         s.run.wave == 0 && !can_build},
        {"move", s.touch() ? "Tap any tower, then drag it to move it" : "Drag any tower to move it",
         builder.selected() != nullptr, s.run.wave > 1 && built > 0},
    }};

    const auto advice = coach_.teach(lessons, s.canvas, s.speaker, s.preferences);
    if (!advice || advice->lesson.done) return;
    draw_note(s.screen(), {s.layout.garden.centre().x, s.layout.garden.high.y - 38},
              advice->lesson.text, width(s.layout.garden) - 16, paper.faded(advice->opacity));
  }

 private:
  ui::Coach coach_;
};

}  // namespace towers::hud
