#pragma once

#include <utility>

#include "host.hpp"

// Taking planets, and holding them.
namespace planets {

inline constexpr double capture_seconds = 2.5;
inline constexpr double fade_seconds = 16;

/// A planet counts who stands on it.
inline void muster(Garrison& garrison, Contact contact, Host& w) {
  if (contact.with != Matter::character) return;
  if (const auto* character = w.find<Character>(contact.other))
    ++garrison.standing[character->team];
}

inline void credit_capture(Host& w, Team team) {
  const Obstacles& ground = w.derived<Cluster>().ground();
  for (const auto [id, owner, character] : w.all<Character>()) {
    if (character.team != team || !character.grounded) continue;
    const Obstacle* under = ground.nearest(character.pos, body::reach).obstacle;
    if (under != nullptr && under->id == w.id()) ++w.edit_at<Player>(owner).captures;
  }
}

inline void contest(Claim& claim, Host& w) {
  const auto standing = std::exchange(w.edit_at<Garrison>(w.id()).standing, {});
  claim.contested = standing.decla > 0 && standing.red > 0;
  if (standing.decla != standing.red) {
    claim.balance += (standing.decla > standing.red ? 1 : -1) * w.dt() / capture_seconds;
  } else if (!claim.contested) {
    const double fade = w.dt() / fade_seconds;
    claim.balance -= maths::clamp(claim.balance, -fade, fade);
  }

  if (claim.holder != Team::none && claim.share_of(claim.holder) <= 0) claim.holder = Team::none;
  if (claim.holder == Team::none && claim.balance.at_limit()) {
    claim.holder = claim.balance > 0 ? Team::decla : Team::red;
    credit_capture(w, claim.holder);
  }
}

inline void tint_lamps(Host& w) {
  if (!snapshot_due(w)) return;
  for (auto [id, owner, lamp] : w.edit<Lamp>()) {
    lamp.lean = w.at<Claim>(w.at<Tether>(id).planet).holder;
  }
}

}  // namespace planets
