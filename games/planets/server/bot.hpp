#pragma once

#include <cstdint>
#include <utility>

#include <tandem/server.hpp>

#include "../rules.hpp"

namespace planets {

/// A player made of rules of thumb. It heeds only what a human in its place could see, so it plays
/// alike in a free seat and as a client.
class Bot {
 public:
  enum class Goal : std::uint8_t { capture, attack, retreat, wander };

  static constexpr double goal_seconds = 1;
  static constexpr double wander_seconds = 3;
  static constexpr double fire_seconds = 0.5;
  static constexpr double fire_chance = 0.5;
  static constexpr double greatest_miss = 200;
  static constexpr double sight = 1500;
  /// On a phone or a monitor, whoever it shoots at can see it.
  static constexpr double range = 850;
  /// For a while after a hit from beyond the first, it sees and shoots as far as the second.
  static constexpr double sniping_range = 1150;
  static constexpr double provoked_range = 1900;
  static constexpr double provoked_seconds = 2;
  static constexpr double stray_radius = 4300;
  static constexpr double home_radius = 2000;

  Input play(Sight<Planets>& s) {
    const auto* me = s.find<Character>(s.me());
    if (me == nullptr) return {.aim = glance(aim_ + 0.3, s)};
    const Character* foe = nearest_foe(*me, s);
    const bool hit = me->health < std::exchange(health_, me->health);
    if (hit && (foe == nullptr || !within(foe->pos, me->pos, sniping_range)))
      calm_at_ = s.seconds() + provoked_seconds;

    if (due(next_goal_, goal_seconds, s)) choose_goal(*me, foe, s);
    if (due(next_wander_, wander_seconds, s)) wander_ = direction(s.random().angle());
    if (due(next_fire_, fire_seconds, s)) consider_firing(*me, foe, s);
    homing_ = !within(me->pos, {}, homing_ ? home_radius : stray_radius);

    const Vec course = homing_ ? unit(-me->pos) : course_to_goal(*me, foe, s);
    Input input = steer(*me, course, s);
    input.aim = glance(angle_of(foe != nullptr ? foe->pos + miss_ - me->pos : course), s);
    input.fire = s.seconds() < release_at_;
    return input;
  }

  Goal goal() const { return goal_; }
  bool homing() const { return homing_; }

 private:
  static bool due(double& next, double period, Sight<Planets>& s) {
    if (s.seconds() < next) return false;
    // The first wait is by chance, so that bots do not all act on the same tick.
    next = s.seconds() + (next == 0 ? s.random().real(0, period) : period - (s.dt() / 2));
    return true;
  }

  bool provoked(const Sight<Planets>& s) const { return s.seconds() < calm_at_; }

  const Character* nearest_foe(const Character& me, const Sight<Planets>& s) const {
    const Character* nearest = nullptr;
    double reach = provoked(s) ? provoked_range : sight;
    for (const auto [id, owner, other] : s.all<Character>()) {
      if (other.team == me.team || !within(other.pos, me.pos, reach)) continue;
      nearest = &other;
      reach = distance(other.pos, me.pos);
    }
    return nearest;
  }

  /// Near, valuable, not yet safe, and not crowded with teammates.
  double appeal_of(Id id, const Planet& planet, const Character& me, Sight<Planets>& s) const {
    const auto* claim = s.find<Claim>(id);
    const bool ours = claim != nullptr && claim->holder == me.team;
    const double need = ours ? maths::max(0.9 - claim->share_of(me.team), 0) : 1;
    int crowd = 1;
    for (const auto [other_id, owner, other] : s.all<Character>()) {
      const bool mate =
          other.team == me.team && owner != s.me() && within(other.pos, me.pos, sight);
      if (mate && within(other.pos, planet.pos, planet.radius + 300)) ++crowd;
    }
    const double journey = distance(me.pos, planet.pos) - planet.radius + 900;
    return need * (planet.worth + 2) * (id == planet_ ? 1.6 : s.random().real(0.7, 1.3)) /
           (journey * crowd);
  }

  void choose_goal(const Character& me, const Character* foe, Sight<Planets>& s) {
    Id best;
    double best_appeal = 0;
    for (const auto [id, owner, planet] : s.all<Planet>()) {
      const double appeal = appeal_of(id, planet, me, s);
      if (appeal <= best_appeal) continue;
      best = id;
      best_appeal = appeal;
    }
    planet_ = best;

    const double fear = (vitals::full_health - me.health) / 70;
    if (foe != nullptr && s.random().chance(fear)) {
      goal_ = Goal::retreat;
    } else if (foe != nullptr && s.random().chance(me.grounded ? 0.1 : 0.35)) {
      goal_ = Goal::attack;
    } else {
      const bool idle = !planet_ || (!me.grounded && s.random().chance(0.2));
      goal_ = idle ? Goal::wander : Goal::capture;
    }
  }

  void consider_firing(const Character& me, const Character* foe, Sight<Planets>& s) {
    if (foe == nullptr || (!provoked(s) && !within(foe->pos, me.pos, range))) return;
    if (s.seconds() < release_at_ || !s.random().chance(fire_chance)) return;
    if (s.derived<Cluster>().ground().trace({me.pos, weapon::shot_radius}, foe->pos - me.pos))
      return;
    miss_ = perpendicular(unit(foe->pos - me.pos)) * s.random().real(-greatest_miss, greatest_miss);
    release_at_ = s.seconds() + (s.random().chance(0.15) ? weapon::charge_seconds : 0.11);
  }

  Vec course_to_goal(const Character& me, const Character* foe, Sight<Planets>& s) const {
    if (foe != nullptr && goal_ == Goal::retreat)
      return unit(unit(me.pos - foe->pos) + wander_ / 2);
    if (foe != nullptr && goal_ == Goal::attack) {
      // It closes to a good range, and circles there.
      const Vec to = unit(foe->pos - me.pos);
      const double closing = maths::clamp((distance(foe->pos, me.pos) - 550) / 200, -1, 1);
      return unit(to * closing + perpendicular(to) * (cross(to, wander_) > 0 ? 0.8 : -0.8));
    }
    const auto* planet = s.find<Planet>(planet_);
    if (planet == nullptr || goal_ == Goal::wander) return wander_;
    if (!me.grounded || !within(me.pos, planet->pos, (planet->radius * 1.2) + body::reach)) {
      return unit(planet->pos - me.pos);
    }
    const Vec along = perpendicular(direction(me.up));
    // A foe on the far side is freezing the capture, so it goes round to find them.
    const auto* claim = s.find<Claim>(planet_);
    if (claim != nullptr && claim->contested) return s.me().number % 2 == 0 ? along : -along;
    // It paces up and down its planet, to be harder to hit.
    return along * maths::sin((s.seconds() * 2.1) + s.me().number);
  }

  /// Round the planet that it stands on, and off it where the way is clear.
  static Input steer(const Character& me, Vec course, Sight<Planets>& s) {
    const Vec weave =
        perpendicular(course) * (0.3 * maths::sin((s.seconds() * 3.3) + s.me().number));
    if (!me.grounded) return {.move = unit(course + weave)};
    const Vec up = direction(me.up);
    const double outward = dot(course, up);
    if (outward > 0.6) return {.move = course, .leap = s.random().chance(0.15)};
    const Vec along = perpendicular(up);
    return {.move =
                along * (dot(course, along) < 0 ? -length(course) : length(course)) + weave / 4};
  }

  /// Its aim swings round like a hand's, and is never quite still.
  double glance(double wanted, Sight<Planets>& s) {
    const double off = maths::turn_between(aim_, wanted);
    aim_ = std::remainder(aim_ + (off * 0.4) + s.random().real(-0.02, 0.02), maths::tau);
    return aim_;
  }

  Goal goal_ = Goal::capture;
  Id planet_;
  Vec wander_{1, 0};
  Vec miss_;
  bool homing_ = false;
  double health_ = 0;
  double calm_at_ = 0;
  double aim_ = 0;
  double release_at_ = 0;
  double next_goal_ = 0;
  double next_wander_ = 0;
  double next_fire_ = 0;
};

inline Input play_bot(Bot& bot, Sight<Planets>& s) {
  arcade::tire_of_visit(s);
  return bot.play(s);
}

}  // namespace planets
