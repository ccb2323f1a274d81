#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "gauges.hpp"
#include "sounds.hpp"

namespace planets::hud {

/// Makes what happens heard and felt. A frame starts only a few sounds, so the player's own come
/// first.
class Feedback {
 public:
  void play(const Situation& s, Canvas& canvas, Speaker& speaker) {
    pain_ *= maths::exp(-canvas.dt() / pain_seconds);
    play_match(s, speaker);
    play_own_deeds(s, canvas, speaker);
    confirm_hits(s, canvas, speaker);
    play_wounds(s, canvas, speaker);
    play_claims(s, speaker);
    play_characters(s, canvas, speaker);
    play_shots(s, canvas, speaker);
  }

  /// 1 when the player is hit, and then fading.
  double pain() const { return pain_; }

 private:
  /// A hit lowers the displayed health over a few frames, and must count once.
  struct Wound {
    double health_before = 0;
    double settles_at = 0;
  };
  /// An own shot that ended on an enemy here. The server has yet to agree.
  struct Strike {
    Vec at;
    double damage = 0;
    double when = 0;
  };

  static constexpr double wound_seconds = 0.16;
  static constexpr double pain_seconds = 0.3;
  static constexpr double strike_seconds = 1;
  static constexpr std::size_t max_strikes = 8;

  static bool passes_step(double was, double now, int steps) {
    return std::floor(now * steps) > std::floor(was * steps);
  }

  static void play_match(const Situation& s, Speaker& speaker) {
    for (const auto [id, owner, was, now] : s.frame.changed<Match>()) {
      if (now.winner != was.winner) {
        speaker.play(now.winner == s.player.team ? sfx::victory : sfx::defeat);
        speaker.vibrate(300ms);
      } else if (now.seconds_to_next < was.seconds_to_next && now.seconds_to_next <= 3) {
        speaker.play(sounds::click);
      }
    }
  }

  void play_own_deeds(const Situation& s, Canvas& canvas, Speaker& speaker) {
    for (const Kill& kill : s.frame.events<Kill>()) {
      if (kill.killer == s.frame.me()) {
        speaker.play(sfx::kill);
        speaker.vibrate(40ms);
      } else if (kill.victim == s.frame.me()) {
        speaker.play(sfx::died);
        speaker.vibrate(220ms);
        canvas.flash_screen(colours::danger);
        canvas.shake(20);
      }
    }
    for (const auto [id, owner, character, how] : s.frame.appeared<Character>()) {
      if (owner == s.frame.me()) speaker.play(sfx::spawn);
    }
    if (s.fighting() && s.me->health <= low_health && canvas.seconds() >= next_beat_) {
      next_beat_ = canvas.seconds() + 0.9;
      speaker.play(sfx::heartbeat);
    }
  }

  void confirm_hits(const Situation& s, Canvas& canvas, Speaker& speaker) {
    const double time = canvas.seconds();
    std::erase_if(strikes_, [time](const Strike& old) { return time - old.when > strike_seconds; });
    for (const auto [id, owner, shot, why] : s.frame.vanished<Shot>()) {
      if (owner == s.frame.me() && strikes_.size() < max_strikes && enemy_near(shot.pos, s))
        strikes_.push_back({shot.pos, shot.damage, time});
    }
    for (const auto [id, owner, was, now] : s.frame.changed<Lookout>()) {
      int hits = now.hits.since(was.hits);
      if (hits > 0) speaker.play(sfx::hit_landed);
      if (hits > 0) speaker.vibrate(12ms);
      for (; hits > 0 && !strikes_.empty(); --hits) {
        const Strike& strike = strikes_.front();
        canvas.float_text(strike.at - Vec{0, 30 / canvas.zoom()}, digits(strike.damage), gold);
        strikes_.erase(strikes_.begin());
      }
    }
  }

  static bool enemy_near(Vec at, const Situation& s) {
    const auto reaches = [&](const Character& other) {
      return other.team != s.player.team && within(other.pos, at, 2 * body::reach);
    };
    bool found = false;
    for (const auto entry : s.frame.all<Character>()) found = found || reaches(entry.row);
    for (const auto gone : s.frame.vanished<Character>()) found = found || reaches(gone.row);
    return found;
  }

  void play_wounds(const Situation& s, Canvas& canvas, Speaker& speaker) {
    for (auto [id, owner, character, wound] : wounds_.of(s.frame)) {
      const double loss = wound.health_before - character.health;
      if (loss <= 0 || canvas.seconds() < wound.settles_at) {
        wound.health_before = character.health;
      } else if (loss >= weapon::spent_damage / 2) {
        wound = {character.health, canvas.seconds() + wound_seconds};
        if (owner != s.frame.me()) {
          speaker.play(sfx::softer(sounds::hit, 0.7), character.pos);
          continue;
        }
        speaker.play(sfx::hurt);
        speaker.vibrate(60ms);
        pain_ = 1;
        canvas.shake(9);
      }
    }
  }

  static void play_claims(const Situation& s, Speaker& speaker) {
    const Team team = s.player.team;
    for (const auto [id, owner, was, now] : s.frame.changed<Claim>()) {
      const bool here = id == s.underfoot;
      if (now.holder == team && was.holder != team) {
        speaker.play(sfx::softer(sfx::planet_won, here ? 1 : 0.35));
        if (here) speaker.vibrate(70ms);
      } else if (was.holder == team && now.holder != team) {
        speaker.play(sfx::planet_lost);
      } else if (here && now.holder != team &&
                 passes_step(was.share_of(team), now.share_of(team), 6)) {
        speaker.play(sfx::step(392, now.share_of(team) / 2));
      }
    }
  }

  static void play_characters(const Situation& s, Canvas& canvas, Speaker& speaker) {
    for (const auto gone : s.frame.vanished<Character>()) {
      if (was_killed(gone)) speaker.play(sfx::softer(sounds::explosion, 0.8), gone.row.pos);
    }
    for (const auto [id, owner, was, now] : s.frame.changed<Character>()) {
      const bool own = owner == s.frame.me();
      const double loudness = own ? 1 : 0.4;
      if (now.leaps != was.leaps) speaker.play(sfx::softer(sfx::leap, loudness), now.pos);
      if (now.grounded && !was.grounded) speaker.play(sfx::softer(sfx::land, loudness), now.pos);
      if (!own) continue;
      if (now.grounded && !was.grounded && length(was.inner.velocity) > 700) canvas.shake(3);
      if (now.charge == 1 && was.charge < 1) {
        speaker.play(sfx::charged);
        speaker.vibrate(15ms);
      } else if (now.charge > 0.25 && passes_step(was.charge, now.charge, 8)) {
        speaker.play(sfx::step(440, now.charge));
      }
    }
  }

  static void play_shots(const Situation& s, Canvas& canvas, Speaker& speaker) {
    for (const auto [id, owner, shot, how] : s.frame.appeared<Shot>()) {
      if (how != Appearance::spawned) continue;
      const double power = maths::max(shot.damage - weapon::tap_damage, 0) /
                           (weapon::full_damage - weapon::tap_damage);
      if (owner != s.frame.me()) {
        speaker.play(sfx::softer(sfx::shot(power), 0.6), shot.pos);
        continue;
      }
      speaker.play(sfx::shot(power));
      canvas.shake(5 * power);
    }
    for (const auto [id, owner, was, now] : s.frame.changed<Shot>()) {
      if (now.bounces > was.bounces) speaker.play(sfx::bounce, now.pos);
    }
  }

  Looks<Character, Wound> wounds_;
  std::vector<Strike> strikes_;
  double next_beat_ = 0;
  double pain_ = 0;
};

}  // namespace planets::hud
