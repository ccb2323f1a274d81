#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <string_view>

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// Teaches one thing at a time, until the player has done it. What they have done is remembered
/// for each kind of device.
class Coach {
 public:
  void watch(const Situation& s, const Canvas& canvas, Preferences& preferences) {
    const auto device = static_cast<std::size_t>(canvas.controls().device());
    if (device != device_) {
      device_ = device;
      learnt_ = static_cast<unsigned>(maths::clamp(preferences.get(keys[device], 0), 0, 255));
    }
    if (!s.fighting()) return;
    played_ += canvas.dt();

    const Lessons before = learnt_;
    note_deeds(s, canvas);
    if (learnt_ != before) preferences.set(keys[device], static_cast<double>(learnt_.to_ulong()));

    // A hint that is done stays for a moment, to be ticked off.
    if (lesson_) {
      age_ += canvas.dt();
      if (learnt_[*lesson_] && !before[*lesson_]) ends_ = maths::min(ends_, age_ + 1);
      if (age_ < ends_) return;
      passed_[*lesson_] = true;
    }
    lesson_ = next_lesson(s);
    age_ = 0;
    ends_ = lesson_ == capture ? 2 * patience_seconds : patience_seconds;
  }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas) const {
    if (!lesson_) return;
    const double opacity = ui::fade(age_, ends_);
    const bool done = learnt_[*lesson_];
    const std::array<ui::Phrase, 1> words{
        {{std::string(advice[*lesson_][device_]), done ? Colour::hex(0x6ff0a8) : colours::white}}};
    ui::caption(canvas.screen(), layout.hint, words,
                {.size = layout.text + 2,
                 .colour = colours::white.faded(opacity),
                 .max_width = layout.screen.x - 16});
    if (done) return;
    const bool trying = lesson_ == move ? canvas.controls().stick() != Vec{} : s.me->charge > 0;
    if (layout.touch && *lesson_ <= shoot && !trying) draw_thumb(layout, canvas, opacity);
    if (lesson_ == capture) point_to_planet(s, canvas, opacity);
  }

 private:
  enum Lesson : std::size_t { move, shoot, capture, leap, charge, count };
  using Lessons = std::bitset<count>;
  /// In the order of `Device`.
  using PerDevice = std::array<std::string_view, 3>;

  static constexpr PerDevice keys{"learnt_keyboard", "learnt_touch", "learnt_gamepad"};
  static constexpr std::string_view stand = "Stand on a planet to capture it";
  static constexpr std::array<PerDevice, count> advice{{
      {"Move with WASD or the arrows", "Drag on the left to move", "Move with the left stick"},
      {"Aim with the mouse, click to shoot", "On the right: tap to shoot, drag to aim",
       "Right stick aims, right trigger shoots"},
      {stand, stand, stand},
      {"Press space to leap off a planet", "Tap LEAP to jump off a planet",
       "Left trigger leaps off a planet"},
      {"Hold the button for a stronger shot", "Hold, then let go, for a stronger shot",
       "Hold the trigger for a stronger shot"},
  }};
  static constexpr double patience_seconds = 12;
  static constexpr double teaching_seconds = 90;
  static constexpr double steered_enough = 400;

  void note_deeds(const Situation& s, const Canvas& canvas) {
    if (s.took_planet_underfoot()) learnt_[capture] = true;
    for (const auto [id, owner, was, now] : s.frame.changed<Character>()) {
      if (owner != s.frame.me()) continue;
      if (canvas.controls().stick() != Vec{}) steered_ += distance(now.pos, was.pos);
      if (steered_ > steered_enough) learnt_[move] = true;
      if (now.leaps != was.leaps) learnt_[leap] = true;
    }
    for (const auto [id, owner, shot, how] : s.frame.appeared<Shot>()) {
      if (owner != s.frame.me()) continue;
      learnt_[shoot] = true;
      if (shot.damage > (weapon::tap_damage + weapon::full_damage) / 2) learnt_[charge] = true;
    }
  }

  std::optional<Lesson> next_lesson(const Situation& s) const {
    if (played_ > teaching_seconds) return std::nullopt;
    for (const Lesson lesson : {move, shoot, capture, leap, charge}) {
      if (!learnt_[lesson] && !passed_[lesson] && (lesson != leap || s.me->grounded)) return lesson;
    }
    return std::nullopt;
  }

  /// A ghost of the stick, where the thumb should go.
  void draw_thumb(const Layout& layout, Canvas& canvas, double opacity) const {
    const double inset = layout.narrow ? 0.25 * layout.screen.x : 0.19 * layout.screen.x;
    const Vec at{lesson_ == move ? inset : layout.screen.x - inset - 16,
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

  std::size_t device_ = keys.size();
  Lessons learnt_;
  Lessons passed_;  ///< Shown on this visit, whether learnt or not.
  std::optional<Lesson> lesson_;
  double age_ = 0;
  double ends_ = 0;
  double played_ = 0;
  double steered_ = 0;
};

}  // namespace planets::hud
