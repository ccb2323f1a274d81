#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "../effects.hpp"
#include "../facing.hpp"
#include "../sounds.hpp"

namespace towers::art {

/// Plays the sounds of effects. However large the battle, each sound rests before it is heard
/// again, and half of a frame's sounds are left to the HUD.
class Band {
 public:
  void play(const Effects& effects, const Frame<Towers>& frame, double seconds, Speaker& speaker,
            Facing facing) {
    int left = Speaker::max_sounds_per_frame / 2;
    const auto play = [&](Voice& voice, Sound sound, Vec at) {
      if (left == 0 || seconds < voice.rests_until) return;
      --left;
      voice.rests_until = seconds + voice.rest;
      if (voice.wavers) sound.pitch *= random_.real(0.93, 1.07);
      speaker.play(sound, facing.point(at));
    };
    const Board& board = board_of(frame.find<Run>()->stage);

    // The most important first.
    for (const auto& leak : effects.leaks)
      play(leak_, sounds::leak, position_of(leak.enemy, board));
    for (const Tower& tower : effects.plantings) play(plant_, sounds::plant, centre_of(tower.tile));
    for (const Orb& orb : effects.pickups) {
      const bool mine = orb.taker == frame.me();
      Voice& voice = mine ? my_chime_ : their_chime_;
      if (seconds >= voice.rests_until) play(voice, chime_for(orb, mine, seconds), orb.pos);
    }
    for (const auto& death : effects.deaths) {
      const bool boss = type_of(death.enemy.kind).boss;
      play(boss ? boss_ : pop_, boss ? sounds::boss_fall : sounds::pop,
           position_of(death.enemy, board));
    }
    for (const auto& impact : effects.impacts) {
      if (impact.kind == TowerKind::mortar) play(burst_, sounds::burst, impact.at);
    }
    for (const Tower& tower : effects.shots) {
      const auto kind = static_cast<std::size_t>(tower.kind);
      shots_[kind].rest = 1.5 * sounds::shots[kind].seconds;
      play(shots_[kind], sounds::shots[kind], centre_of(tower.tile));
    }
    for (const auto& wound : effects.wounds)
      play(hit_, sounds::hit, position_of(wound.enemy, board));
  }

 private:
  struct Voice {
    double rest = 0.1;
    bool wavers = true;  ///< In pitch, so that it does not drone.
    double rests_until = 0;
  };

  /// One's own orbs, taken in a row, climb a pentatonic scale. A better orb rings more notes.
  Sound chime_for(const Orb& orb, bool mine, double seconds) {
    static constexpr std::array scale{1.0, 9.0 / 8, 5.0 / 4, 3.0 / 2, 5.0 / 3, 2.0};
    Sound sound = sounds::chime;
    sound.notes += orb.grade;
    sound.interval = 1.26;
    sound.seconds += 0.15 * orb.grade;
    if (mine) {
      streak_ = seconds < my_chime_.rests_until + 0.7 ? std::min(streak_ + 1, scale.size() - 1) : 0;
      sound.pitch *= scale[streak_];
    } else {
      sound.pitch /= 2;
      sound.volume /= 3;
    }
    return sound;
  }

  Voice leak_{0.25, false}, my_chime_{0.05, false}, their_chime_{0.2, false};
  Voice plant_, boss_{0.4}, pop_{0.08}, burst_{0.2}, hit_{0.11};
  std::array<Voice, sounds::shots.size()> shots_;
  std::size_t streak_ = 0;
  Random random_;
};

}  // namespace towers::art
