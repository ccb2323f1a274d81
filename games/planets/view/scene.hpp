#pragma once

#include <tandem/view.hpp>

#include "character_look.hpp"
#include "lamp_look.hpp"
#include "planet_look.hpp"
#include "shot_look.hpp"
#include "sky.hpp"

namespace planets {

/// The world: space, planets, lamps, characters and shots. Set the camera first.
class Scene {
 public:
  void draw(const Frame<Planets>& frame, Canvas& canvas) {
    const double dt = canvas.dt() * frame.speed();
    seconds_ += dt;
    canvas.effect_speed(frame.speed());
    const Moment now{.canvas = canvas, .flares = flares_, .dt = dt, .seconds = seconds_};
    const auto planets = planets_.of(frame);
    const auto characters = characters_.of(frame);

    sky::draw(now);
    for (const auto [id, owner, lamp, look] : lamps_.of(frame)) look.draw(lamp, now);
    for (const auto [id, owner, planet, look] : planets) {
      if (const auto* claim = frame.find<Claim>(id)) look.advance(planet, *claim, now);
      look.draw_ring(planet, now);
    }
    for (const auto [id, owner, character, look] : characters) {
      look.advance(character, now);
      look.draw_behind(character, owner == frame.me(), now);
    }

    for (const auto [id, owner, planet, look] : planets) {
      look.draw_ground(now);
      look.draw_seal(planet, now);
    }
    for (const auto [id, owner, character, look] : characters) {
      look.draw_body(character, now);
      look.draw_in_front(character, now);
    }
    for (const auto [id, owner, shot, look] : shots_.of(frame)) look.draw(shot, now);

    mark_beginnings(frame, now);
    if (!clearing_away(frame)) mark_ends(frame, now);
    flares_.draw(canvas, dt);
  }

 private:
  static void mark_beginnings(const Frame<Planets>& frame, const Moment& now) {
    for (const auto [id, owner, character, how] : frame.appeared<Character>()) {
      if (how == Appearance::spawned) CharacterLook::arrive(character, now);
    }
  }

  /// Whether what ends now only makes way for the next match. One's own character is displayed
  /// ahead of the planets, so it may go before they do.
  static bool clearing_away(const Frame<Planets>& frame) {
    for (const auto [id, owner, match] : frame.all<Match>()) {
      if (match.winner != Team::none && match.seconds_to_next <= 1) return true;
    }
    return frame.vanished<Planet>().size() > 0;
  }

  void mark_ends(const Frame<Planets>& frame, const Moment& now) {
    for (const auto [id, owner, character, why] : frame.vanished<Character>()) {
      if (why == Removal::destroyed) CharacterLook::explode(character, now);
    }
    for (const auto [id, owner, shot, why] : frame.vanished<Shot>()) {
      if (why != Removal::destroyed) continue;
      if (touches_something(shot, frame)) {
        ShotLook::strike(shot, now);
      } else {
        ShotLook::fizzle(shot, now);
      }
    }
  }

  bool touches_something(const Shot& shot, const Frame<Planets>& frame) {
    for (const auto [id, owner, character] : frame.all<Character>()) {
      // A target has moved on since its shooter saw it.
      if (character.team != shot.team && within(character.pos, shot.pos, 2 * body::reach))
        return true;
    }
    for (const auto [id, owner, planet] : frame.all<Planet>()) {
      if (planets_.find(id)->shape().distance(shot.pos) < 2 * weapon::shot_radius) return true;
    }
    return false;
  }

  Looks<Planet, PlanetLook> planets_;
  Looks<Lamp, LampLook> lamps_;
  Looks<Character, CharacterLook> characters_;
  Looks<Shot, ShotLook> shots_;
  Flares flares_;
  double seconds_ = 0;
};

}  // namespace planets
