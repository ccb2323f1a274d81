#pragma once

#include <limits>
#include <optional>

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

inline constexpr Key leap_key = Key::space;

/// Turns controls into input. A thumb or a stick that fires without aiming gets the nearest enemy.
class Steering {
 public:
  Input input(const Controls& controls) {
    const auto any = [&controls](auto... keys) { return (controls.down(keys) || ...); };
    const Vec move = controls.stick();
    const Vec pushed = controls.aim_stick();
    const bool fire =
        any(Key::mouse_left, Key::aim_finger, Key::pad_right_trigger, Key::pad_right_bumper);

    if (fire && !firing_) by_hand_ = false;
    if (pushed != Vec{}) by_hand_ = true;
    // A shot leaves on release, or later if it waits for energy. Its aim must last until then.
    since_firing_ = fire || pushed != Vec{} ? 0 : since_firing_ + (1.0 / settings.input_rate);
    const bool shooting = since_firing_ < aim_kept_seconds;
    firing_ = fire;

    if (controls.device() == Device::keyboard) {
      aim_ = controls.aim(position_);
    } else if (pushed != Vec{}) {
      aim_ = unit(pushed);
    } else if (shooting && !by_hand_ && target_) {
      aim_ = unit(target_->lead - position_, aim_);
    } else if (!shooting || !by_hand_) {
      aim_ = unit(move, aim_);
    }
    return {.move = move,
            .aim = angle_of(aim_),
            .fire = fire,
            .leap = any(leap_key, Key::shift, Key::mouse_right, Key::pad_south,
                        Key::pad_left_trigger, Key::pad_left_bumper)};
  }

  void draw(const Situation& s, Canvas& canvas) {
    if (s.me == nullptr) return target_.reset();
    position_ = s.me->pos;
    choose_target(s, canvas);
    const bool mouse = canvas.controls().device() == Device::keyboard;
    if (since_firing_ == 0) draw_aim_line(s, canvas, mouse ? 0.7 * s.me->charge : 1);
    if (!mouse && target_ && !(by_hand_ && since_firing_ == 0)) draw_reticle(canvas);
  }

 private:
  struct Target {
    Vec at;
    Vec lead;
  };

  static constexpr double aim_kept_seconds = 0.1 + (weapon::tap_damage / vitals::energy_per_second);
  /// Of the lead that would hit. Aiming by hand can do better.
  static constexpr double lead_share = 0.4;

  /// The nearest on screen; but one in the open comes before any behind a planet.
  void choose_target(const Situation& s, const Canvas& canvas) {
    const Box sight = view_box(position_, s.lookout.aspect);
    double least = std::numeric_limits<double>::max();
    Id chosen;
    target_.reset();
    for (const auto [id, owner, other] : s.frame.all<Character>()) {
      if (other.team == s.player.team || !sight.contains(other.pos)) continue;
      const bool hidden =
          s.ground.trace({position_, weapon::shot_radius}, other.pos - position_).has_value();
      const double cost = distance(other.pos, position_) + (hidden ? 2 * world_radius : 0);
      if (cost >= least) continue;
      least = cost;
      chosen = id;
      target_ = {other.pos, other.pos};
    }
    for (const auto [id, owner, was, now] : s.frame.changed<Character>()) {
      if (id != chosen || canvas.dt() <= 0) continue;
      const Vec velocity = limit((now.pos - was.pos) / canvas.dt(), movement::walking_speed);
      target_->lead += velocity * (lead_share * distance(now.pos, position_) / weapon::shot_speed);
    }
  }

  /// Dots along the way that the shot would take, bounces included.
  void draw_aim_line(const Situation& s, Canvas& canvas, double opacity) const {
    constexpr int dots = 18;
    constexpr double spacing = 62;
    const double radius = maths::lerp(1.8, 3, s.me->charge);
    Vec at = position_;
    Vec heading = aim_;
    for (int i = 0; i < dots; ++i) {
      const auto bump = s.ground.trace({at, weapon::shot_radius}, heading * spacing);
      at = bump ? bump->centre : at + heading * spacing;
      if (bump) heading -= bump->normal * (2 * maths::min(dot(heading, bump->normal), 0));
      if (i == 0) continue;
      const double left = opacity * (1 - (0.8 * i / dots));
      canvas.screen().circle(canvas.to_screen(at), radius + 1, colours::night.faded(0.5 * left));
      canvas.screen().circle(canvas.to_screen(at), radius, colours::white.faded(left));
    }
  }

  void draw_reticle(Canvas& canvas) const {
    const double radius = (body::reach * canvas.zoom()) + (firing_ ? 3 : 7);
    for (int quarter = 0; quarter < 4; ++quarter) {
      canvas.screen().arc(canvas.to_screen(target_->at), radius, (quarter + 0.3) * maths::pi / 2,
                          0.2 * maths::pi, firing_ ? 2.5 : 1.5,
                          colours::white.faded(firing_ ? 1 : 0.55));
    }
  }

  Vec position_;
  std::optional<Target> target_;
  Vec aim_{1, 0};
  bool firing_ = false;
  bool by_hand_ = false;  ///< The present shot has been aimed with a stick.
  double since_firing_ = aim_kept_seconds;
};

}  // namespace planets::hud
