#pragma once

#include <utility>

#include "creation.hpp"
#include "host.hpp"
#include "teams.hpp"

// Damage, death and coming back.
namespace planets {

inline constexpr int points_per_kill = 25;
inline constexpr double long_shot_distance = 1400;

inline void note_origin(Host& w, Fired fired) { w.put(fired.shot, Origin{fired.from}, w.sender()); }

/// `w.id()` is the victim, and `w.sender()` the killer.
inline void kill(Host& w, const Character& victim, Id shot_id) {
  const Shot& shot = w.at<Shot>(shot_id);
  const auto* origin = w.find<Origin>(shot_id);
  Kill news{
      .killer = w.sender(),
      .victim = w.owner(),
      .helper = w.at<Record>(w.id()).other_attacker,
      .bounced = shot.bounces > 0,
      .long_shot = origin != nullptr && !within(origin->muzzle, victim.pos, long_shot_distance)};
  if (auto* record = w.edit<Record>(news.killer)) news.streak = ++record->kills;
  w.tell_all(news);

  ++w.edit_at<Player>(Id::of(news.killer)).kills;
  ++w.edit_at<Player>(Id::of(news.victim)).deaths;
  award(w, shot.team, points_per_kill);
  Lookout& lookout = w.edit_at<Lookout>(Id::of(news.victim));
  lookout.respawn.start(vitals::respawn_delay);
  lookout.killer = news.killer;
  unseat(w, news.victim);
}

inline void take_damage(Character& character, Contact contact, Host& w) {
  if (contact.with != Matter::shot || character.shielded || decided(w)) return;
  const auto* shot = w.find<Shot>(contact.other);
  if (shot == nullptr) return;
  character.health -= shot->damage;
  ++w.edit_at<Lookout>(w.sender()).hits;
  Record& record = w.edit_at<Record>(w.id());
  if (character.inner.wounded.done()) record = {.kills = record.kills};
  if (record.last_attacker != w.sender()) {
    record.other_attacker = std::exchange(record.last_attacker, w.sender());
  }
  character.inner.wounded.start(vitals::healing_delay);
  if (character.health == 0) kill(w, character, contact.other);
}

/// A place near `centre` with room for a character.
inline Vec clear_spot(Host& w, Vec centre, double nearest, double furthest) {
  const Obstacles& ground = w.derived<Cluster>().ground();
  for (int tries = 0; tries < 200; ++tries) {
    const double out = maths::lerp(nearest, furthest, maths::sqrt(w.secret_random().real()));
    const Vec at = centre + direction(w.secret_random().angle()) * out;
    if (ground.nearest(at, body::reach + 30).obstacle == nullptr) return at;
  }
  return {0, -edge_radius};
}

inline Vec spawn_point(Host& w, const Player& player) {
  if (player.bot) return clear_spot(w, {}, 0, world_radius);

  Array<const Character*, most_seats> teammates;
  for (const auto [id, owner, character] : w.all<Character>()) {
    if (character.team != player.team) continue;
    // Those on a planet are where the game is, so they come before any that are adrift.
    if (character.grounded && !teammates.empty() && !teammates[0]->grounded) teammates.clear();
    if (teammates.empty() || character.grounded == teammates[0]->grounded)
      teammates.push_back(&character);
  }
  if (!teammates.empty())
    return clear_spot(w, teammates[w.secret_random().index(teammates.size())]->pos, 180, 380);

  // Someone alone drops onto a planet, so that there is something to do at once.
  const Planet& planet = w.all<Planet>()[w.secret_random().index(w.all<Planet>().size())].row;
  return clear_spot(w, planet.pos, planet.radius + 130, planet.radius + 220);
}

inline void respawn(Player& player, Host& w) {
  if (player.alive || !w.at<Lookout>(w.id()).respawn.done()) return;
  player.alive = true;
  const Vec at = spawn_point(w, player);
  const Vec up = unit(-w.derived<Cluster>().gravity_at(at), {0, -1});
  w.spawn(w.owner(),
          Character{.pos = at,
                    .up = angle_of(up),
                    .team = player.team,
                    .shielded = true,
                    .inner = Inner{.protection = vitals::protection}},
          Record{});
}

}  // namespace planets
