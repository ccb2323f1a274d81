#pragma once

#include <optional>

#include "movement.hpp"

// Energy and health, firing, and the flight of a shot.
namespace planets {

/// A message to the world.
struct Fired {
  Id shot;
  Vec from;
};

inline void recover(Character& character, Step& s) {
  Inner& inner = character.inner;
  inner.energy += vitals::energy_per_second * s.dt();
  if (inner.wounded.done()) character.health += vitals::healing_per_second * s.dt();
  character.shielded = !inner.protection.done();
}

/// What a shot would do that was fired at this charge.
inline double damage_at(double charge) {
  constexpr double tap = weapon::tap_seconds / weapon::charge_seconds;
  return maths::lerp(weapon::tap_damage, weapon::full_damage,
                     maths::max(charge - tap, 0) / (1 - tap));
}

inline void shoot(Character& character, Step& s) {
  const Input& input = s.input();
  Inner& inner = character.inner;
  character.gaze = input.aim.value();
  if (input.fire) {
    // At least one step, so that a tap counts in slow motion too.
    character.charge = maths::max(character.charge + (s.dt() / weapon::charge_seconds), 0.004);
    return;
  }
  // A shot that there is no energy for yet waits for it.
  if (character.charge == 0 || inner.energy < weapon::tap_damage) return;

  const double damage = maths::min(damage_at(character.charge), inner.energy);
  const Vec aim = direction(input.aim);
  inner.energy -= damage;
  character.charge = 0;
  // It starts inside the head, where no planet can be.
  const Vec muzzle = character.pos + aim * (body::head_radius - weapon::shot_radius);
  const Id shot = s.spawn(
      Shot{.pos = muzzle, .heading = input.aim.value(), .damage = damage, .team = character.team});
  s.send(Fired{shot, muzzle});

  const double excess = (damage - weapon::tap_damage) / (weapon::full_damage - weapon::tap_damage);
  const Vec recoil = aim * (-weapon::full_recoil * excess);
  if (dot(recoil, direction(character.up)) > weapon::full_recoil / 2) {
    take_off(character, recoil);
  } else {
    inner.velocity += recoil;
  }
}

/// Where a player looks from: their character, or where it died.
inline Vec eye_of(const Character* character, const Lookout& lookout) {
  return character != nullptr ? Vec{character->pos} : Vec{lookout.post};
}

/// A shot goes out at the edge of its shooter's view. Beyond, it would hit those whom their client
/// does not know of, and by ending there tell where they are.
inline bool in_shooters_view(Vec at, const Step& s) {
  const auto* lookout = s.find<Lookout>(s.owner());
  if (lookout == nullptr) return false;
  return view_box(eye_of(s.find<Character>(s.owner()), *lookout), lookout->aspect).contains(at);
}

inline void travel(Shot& shot, Step& s) {
  const Circle ball{shot.pos, weapon::shot_radius};
  const Vec way = direction(shot.heading) * (weapon::shot_speed * s.dt());
  shot.damage -= weapon::fade_per_second * s.dt();
  if (shot.damage <= weapon::spent_damage || !in_shooters_view(shot.pos + way, s)) {
    return s.destroy();
  }

  std::optional<Impact> first;
  Contact contact{};
  if (const auto bump = s.derived<Cluster>().ground().trace(ball, way)) {
    first = Impact{bump->share, bump->centre, bump->normal};
    contact = {bump->obstacle->id, Matter::planet, bump->normal};
  }
  const double reach = body::reach + ball.radius + length(way);
  for (const auto [id, owner, target] : s.seen<Character>().near(shot.pos, reach)) {
    if (target.team == shot.team || owner == s.owner()) continue;
    const auto touch = trace(shape_of(body_of(target)), ball, way);
    if (!touch || (first && first->share <= touch->share)) continue;
    first = touch;
    contact = {id, Matter::character, touch->normal};
  }

  shot.pos = first ? first->centre : shot.pos + way;
  if (first) meet(s, Matter::shot, contact);
}

/// A shot bounces off its first planets, and ends on anything else.
inline void ricochet(Shot& shot, Contact contact, Step& s) {
  if (contact.with != Matter::planet || shot.bounces == weapon::bounces) return s.destroy();
  const Vec heading = direction(shot.heading);
  if (dot(heading, contact.normal) >= 0) return;
  shot.heading = angle_of(reflect(heading, contact.normal));
  ++shot.bounces;
}

}  // namespace planets
