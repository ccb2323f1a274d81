#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <string_view>

#include "assist.hpp"
#include "layout.hpp"

namespace realm::hud {

/// Teaches one thing at a time, when it is of use, until the player has done it. What they have
/// done is remembered for each kind of device.
class Coach {
 public:
  enum Lesson : std::size_t { drink, walk, strike, hill, dash, dig, tools, build, map, count };

  void note(Lesson lesson) { learnt_[lesson] = true; }

  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    const auto device = static_cast<std::size_t>(canvas.controls().device());
    if (device != device_) {
      device_ = device;
      stored_ = learnt_ = static_cast<unsigned>(
          maths::clamp(preferences.get(keys[device], 0), 0, (1 << count) - 1));
    }
    if (!s.alive()) return;
    note_deeds(s, canvas);
    if (learnt_ != stored_) preferences.set(keys[device], static_cast<double>(learnt_.to_ulong()));
    stored_ = learnt_;

    age_ += canvas.dt();
    // A hint that is done stays for a moment, to be ticked off.
    if (lesson_ && learnt_[*lesson_]) ends_ = maths::min(ends_, age_ + 1);
    if (age_ < ends_ + pause_seconds) return;
    if (lesson_) passed_[*lesson_] = true;
    lesson_ = next_lesson(s);
    if (!lesson_) return;
    age_ = 0;
    ends_ = lesson_ == walk ? 6 * patience_seconds : patience_seconds;
    speaker.announce(advice[*lesson_][device_]);
  }

  void draw(const Layout& layout, Canvas& canvas) const {
    if (!lesson_ || age_ >= ends_) return;
    const double opacity = ui::fade(age_, ends_);
    const bool done = learnt_[*lesson_];
    strip(canvas.screen(), layout.hint, advice[*lesson_][device_],
          {.size = layout.text + 1,
           .colour = (done ? ink::good : ink::signal).faded(opacity),
           .max_width = layout.screen.x - 36});
    if (done || !layout.touch || (lesson_ != walk && lesson_ != strike)) return;
    // Where the thumb goes.
    const double side = layout.narrow ? 0.22 : 0.32;
    const Vec at{layout.screen.x * (lesson_ == walk ? 0.5 - side : 0.5 + (0.7 * side)),
                 layout.health.low.y - 66};
    const Vec sway = lesson_ == walk ? direction(2 * age_) * 20 : Vec{};
    canvas.screen().circle(at, 38, ink::signal.faded(0.6 * opacity), {.outline = 1.5});
    canvas.screen().circle(at + sway, 17, ink::signal.faded(0.4 * opacity));
  }

 private:
  using Lessons = std::bitset<count>;
  /// In the order of `Device`.
  using PerDevice = std::array<std::string_view, 3>;

  static constexpr PerDevice keys{"learnt_keyboard", "learnt_touch", "learnt_gamepad"};
  static constexpr std::string_view to_hill = "Follow the arrow. Hold the hill alone to score";
  static constexpr std::string_view to_dig = "Strike trees and rocks with the sword for blocks";
  static constexpr std::array<PerDevice, count> advice{{
      {"Press Q to drink a potion", "Tap the potion to heal", "Press X to drink a potion"},
      {"Walk with WASD or the arrows", "Drag on the left to walk", "Walk with the left stick"},
      {"Aim with the mouse, click to strike", "On the right: tap to strike, drag to aim",
       "Right stick aims, right trigger strikes"},
      {to_hill, to_hill, to_hill},
      {"Press space to dash", "Tap » to dash", "Press A to dash"},
      {to_dig, to_dig, to_dig},
      {"Change tools with 1 to 5, or the wheel", "Tap the belt for your bow, or to build",
       "The bumpers change tools"},
      {"Click to build. It will be here tomorrow", "On the right: drag to aim, lift to build",
       "The right trigger builds"},
      {"Press M for the map", "Tap the small map for a large one", "Select opens the map"},
  }};
  static constexpr double patience_seconds = 10;
  static constexpr double pause_seconds = 1.5;

  void note_deeds(const Situation& s, const Canvas& canvas) {
    const Hero& was = s.was();
    if (canvas.controls().stick() != Vec{}) walked_ += distance(s.pos(), was.pos);
    if (walked_ > 4) note(walk);
    if (s.me.uses != was.uses) note(type_of(s.me.tool).blocks > 0 ? build : strike);
    if (s.me.dashes != was.dashes) note(dash);
    if (s.me.blocks > was.blocks) note(dig);
    if (s.holds_hill()) note(hill);
  }

  std::optional<Lesson> next_lesson(const Situation& s) const {
    const bool building = type_of(s.me.tool).blocks > 0;
    const auto open = [this](Lesson lesson) { return !learnt_[lesson] && !passed_[lesson]; };
    if (building && open(build)) return build;
    for (std::size_t i = 0; i < count; ++i) {
      const auto lesson = static_cast<Lesson>(i);
      const bool of_use = lesson == drink ? s.me.health < 50 && s.potions() > 0
                          : lesson == dig ? nearest_to_dig(s).has_value()
                                          : lesson != build;
      if (open(lesson) && of_use) return lesson;
    }
    return {};
  }

  std::size_t device_ = keys.size();
  Lessons learnt_, stored_;
  Lessons passed_;  ///< Shown during this visit.
  std::optional<Lesson> lesson_;
  double age_ = pause_seconds;
  double ends_ = 0;
  double walked_ = 0;
};

}  // namespace realm::hud
