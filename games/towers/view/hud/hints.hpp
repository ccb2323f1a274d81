#pragma once

#include <array>
#include <utility>

#include "builder.hpp"
#include "situation.hpp"

namespace towers::hud {

/// Teaches one thing at a time. What a player has done once, or read for long, stays away.
class Hints {
 public:
  void draw(const Situation& s, const Builder& builder) {
    const bool built = std::ranges::any_of(builder.orders.towers(), [&](const auto& planned) {
      return planned.tower.builder == s.frame.me();
    });
    const bool can_build = !builder.orders.queue().empty();
    const bool folded = width(s.layout.tray) <= 0;

    const std::array<Lesson, lesson_count> lessons{{
        {"hint.build", can_build, built,
         !s.touch()           ? "Click the grass to plant your tower"
         : builder.proposal() ? "Now press the green button"
                              : "Tap the grass to plant your tower"},
        {"hint.pick", s.hand.picks > 0, s.hand.picks < s.progress.level,
         folded ? "A card is waiting: press Pick!" : "Pick one of the three cards"},
        {"hint.gather", !s.frame.all<Orb>().empty(), s.progress.level > 1,
         s.touch() ? "Sweep a finger over the orbs to level up" : "Point at the orbs to level up"},
        {"hint.call", s.run.wave == 0 && !can_build, s.run.wave > 0,
         "Call the wave early for extra orbs"},
        {"hint.move", s.run.wave > 1 && built, builder.selected() != nullptr,
         s.touch() ? "Tap any tower, then drag it to move it" : "Drag any tower to move it"},
    }};

    bool shown = false;
    for (std::size_t i = 0; i < lessons.size(); ++i) {
      const Lesson& lesson = lessons[i];
      if (!loaded_) learnt_[i] = s.preferences.get(lesson.key, 0) != 0;
      if (learnt_[i]) continue;
      if (lesson.done || read_for_[i] > reading_seconds) {
        learnt_[i] = true;
        s.preferences.set(lesson.key, 1);
      } else if (lesson.apt && !std::exchange(shown, true)) {
        if (read_for_[i] == 0) s.speaker.announce(lesson.text);
        read_for_[i] += maths::max(s.canvas.dt(), 0.001);
        const double room = width(s.layout.garden) - 16;

        draw_note(s.screen(), {s.layout.garden.centre().x, s.layout.garden.high.y - 38},
                  lesson.text, room);
      }
    }
    loaded_ = true;
  }

 private:
  static constexpr std::size_t lesson_count = 5;
  static constexpr double reading_seconds = 25;

  struct Lesson {
    std::string_view key;
    bool apt = false;
    bool done = false;
    std::string_view text;
  };

  std::array<bool, lesson_count> learnt_{};
  std::array<double, lesson_count> read_for_{};
  bool loaded_ = false;
};

}  // namespace towers::hud
