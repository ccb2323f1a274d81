#pragma once

#include <cmath>
#include <cstddef>

#include "host.hpp"
#include "names.hpp"
#include "sight.hpp"

// Who plays on which side.
namespace planets {

struct HeadCount {
  PerTeam<int> all, humans;
};

inline HeadCount count_heads(const Host& w) {
  HeadCount count;
  for (const auto [id, owner, player] : w.all<Player>()) {
    ++count.all[player.team];
    if (!player.bot) ++count.humans[player.team];
  }
  return count;
}

inline Team team_for(const Joined& joined, Host& w) {
  const HeadCount count = count_heads(w);
  const bool by_humans = !joined.bot && count.humans.decla != count.humans.red;
  const PerTeam<int> sizes = by_humans ? count.humans : count.all;
  if (sizes.decla == sizes.red) return w.random().chance(0.5) ? Team::decla : Team::red;
  return sizes.decla < sizes.red ? Team::decla : Team::red;
}

/// One that nobody in the room has, while there is one.
inline std::string_view bot_name(Host& w) {
  const auto taken = [&w](std::string_view name) {
    for (const auto [id, owner, player] : w.all<Player>()) {
      if (player.name == name) return true;
    }
    return false;
  };
  const auto first = static_cast<std::size_t>(w.random().bits() % bot_names.size());
  for (std::size_t i = 0; i < bot_names.size(); ++i) {
    const std::string_view name = bot_names[(first + i) % bot_names.size()];
    if (!taken(name)) return name;
  }
  return bot_names[first];
}

inline void join(Host& w, Joined joined) {
  const Team team = team_for(joined, w);
  const Name name = joined.bot ? Name{bot_name(w)} : joined.name;
  w.put(joined.player, Player{.name = name, .team = team, .bot = joined.bot}, Lookout{}, Screen{});
}

inline void leave(Host& w, Left left) {
  w.destroy_owned(left.player);
  forget_bearings_of(left.player, w);
}

/// Takes a player's character away. The next one comes without delay, unless one is set.
inline void unseat(Host& w, PlayerId who) {
  for (const auto [id, owner, character] : w.all<Character>()) {
    if (owner != who) continue;
    w.edit_at<Lookout>(Id::of(who)).post = character.pos;
    w.destroy(id);
  }
  w.edit_at<Player>(Id::of(who)).alive = false;
}

/// The bot that gave up its seat may have been on the other side from the human who took it.
inline void even_out_teams(Host& w) {
  if (!snapshot_due(w)) return;
  const PerTeam<int> sizes = count_heads(w).all;
  if (std::abs(sizes.decla - sizes.red) < 2) return;
  const Team larger = sizes.decla > sizes.red ? Team::decla : Team::red;

  PlayerId chosen;
  for (const auto [id, owner, player] : w.all<Player>()) {
    // Nobody sees one go that is waiting to respawn.
    if (player.bot && player.team == larger && (!chosen || !player.alive)) chosen = owner;
  }
  if (!chosen) return;
  unseat(w, chosen);
  w.edit_at<Player>(Id::of(chosen)) = {.name = bot_name(w), .team = rival_of(larger), .bot = true};
}

/// Between matches, humans change sides until neither has two more of them.
inline void even_out_humans(Host& w) {
  PerTeam<int> humans = count_heads(w).humans;
  for (auto [id, owner, player] : w.edit<Player>()) {
    if (player.bot || humans[player.team] - humans[rival_of(player.team)] < 2) continue;
    --humans[player.team];
    player.team = rival_of(player.team);
    ++humans[player.team];
  }
}

}  // namespace planets
