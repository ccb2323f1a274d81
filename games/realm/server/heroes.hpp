#pragma once

#include <array>
#include <string_view>

#include "portals.hpp"

// Players come, move on, fall and come back.
namespace realm {

inline constexpr std::array<std::string_view, 12> bot_names{
    "Innkeeper",  "Quest Giver", "Town Guard", "Blacksmith", "Ferryman",   "Tutorial Elf",
    "Auctioneer", "Stable Boy",  "Old Hermit", "Banker",     "Final Boss", "Fishmonger"};

inline Vec spawn_point(Host& w) {
  const double farthest = w.options().spawn_distance;
  return open_spot(w, w.at<Hill>().centre, farthest * 0.6, farthest);
}

inline Vec middle_of_chunk(Vec pos) { return centre_of(chunk_of(tile_at(pos))) * chunk_side; }

/// One who comes through a portal brings their own things.
inline void begin_life(Host& w, PlayerId player, const Destination& from) {
  const Id id = Id::of(player);
  Hero hero{.pos = from.empty() ? spawn_point(w) : doorstep(w, from), .shield = shield_ticks};
  Pack pack;
  if (from.empty()) {
    hero.blocks += 16;
    pack.items = {mint(w, {ItemKind::bow, 1}), mint(w, {ItemKind::potion, 1})};
  }
  equip(hero, pack);
  Life life;
  life.window.follow(hero.pos);
  w.put(id, hero, player);
  w.put(id, pack, player);
  w.put(id, life, player);
  w.put(id, Standing{.hero = ++w.edit_at<Census>().next_hero}, player);
  w.put(id, Atlas{}, player);
}

inline void join(Host& w, Joined joined) {
  const Id id = Id::of(joined.player);
  if (Hero* hero = w.edit<Hero>(id)) {
    hero->motion = Motion{};
    hero->shield = shield_ticks;
    w.edit_at<Pack>(id).new_trophies = 0;
    if (!joined.from.empty()) hero->pos = doorstep(w, joined.from);
    w.edit_at<Life>(id).window.follow(hero->pos);
  } else {
    begin_life(w, joined.player, joined.from);
  }
  const int number =
      w.find<Standing>(id) != nullptr ? w.at<Standing>(id).hero : w.at<Census>().next_hero;
  const Name name = joined.bot
                        ? Name{bot_names[static_cast<std::size_t>(number) % bot_names.size()]}
                        : joined.name;
  w.put(id, Badge{.name = name, .bot = joined.bot}, joined.player);
}

inline void explore(Atlas& atlas, Cell chunk) {
  if (chunk.x < 0 || chunk.y < 0 || chunk.x >= world_chunks || chunk.y >= world_chunks) return;
  const auto found =
      std::ranges::find_if(atlas.pages, [&](const auto& p) { return p.covers(chunk); });
  Atlas::Page page{{chunk.x >> 3, chunk.y >> 3}};
  if (found != atlas.pages.end()) {
    page = *found;
    atlas.pages.erase(static_cast<std::size_t>(found - atlas.pages.begin()));
  }
  page.lines[chunk.y & 7] = page.lines[chunk.y & 7] | (1 << (chunk.x & 7));
  if (atlas.pages.full()) atlas.pages.erase(0);
  atlas.pages.push_back(page);
}

/// Keeps a hero's window, badge and atlas up with them, and brings back the fallen.
inline void follow(Hero& hero, Host& w) {
  Life& life = w.edit_at<Life>(w.id());
  --life.chatter;
  --life.portal_wait;
  if (hero.health == 0 && --life.respawn == 0) {
    hero.pos = spawn_point(w);
    hero.health = full_health;
    hero.shield = shield_ticks;
    w.teleport(w.id());
  }
  life.window.follow(hero.pos);
  Badge& badge = w.edit_at<Badge>(w.id());
  if (Vec{badge.pos} == middle_of_chunk(hero.pos)) return;
  badge.pos = middle_of_chunk(hero.pos);

  const Cell home = chunk_of(tile_at(hero.pos));
  for (int i = 0; i < 9; ++i) {
    const Cell chunk{home.x - 1 + (i % 3), home.y - 1 + (i / 3)};
    if (!w.at<Atlas>(w.id()).explored(chunk)) explore(w.edit_at<Atlas>(w.id()), chunk);
  }
}

inline Interest interest(const Host& w, PlayerId viewer) {
  return w.at<Life>(viewer).window.interest();
}

inline void report_fall(Host& w, Hit hit) {
  Felled felled{w.owner(), w.at<Badge>(w.id()).name, w.sender(), {}, hit.species};
  // The killer's bolt may have outlived their visit.
  if (const Badge* killer = w.find<Badge>(w.sender())) {
    felled.killer_name = killer->name;
    ++w.edit_at<Standing>(w.sender()).kills;
  }
  w.tell(felled.victim, felled);
  w.tell(felled.killer, felled);
}

inline void hurt_hero(Hero& hero, Hit hit, Host& w) {
  if (hero.shield > 0 || hero.health == 0) return;
  hero.health -= hit.damage * (1 - (armour_per_tier * hero.gear.armour));
  if (hero.health > 0) return;
  Pack& pack = w.edit_at<Pack>(w.id());
  scatter(w, pack.items, hero.pos, 1.2);
  pack.items.clear();
  equip(hero, pack);
  hero.motion = Motion{};
  w.edit_at<Life>(w.id()).respawn = respawn_ticks;
  ++w.edit_at<Standing>(w.id()).deaths;
  report_fall(w, hit);
}

inline void hurt_creature(Creature& creature, Hit hit, Host& w) {
  creature.health -= hit.damage;
  if (creature.health > 0) return;
  const double luck = type_of(creature.species).loot_chance;
  if (w.secret_random().chance(luck))
    scatter(w, std::array{find_treasure(w, luck)}, creature.pos, 0.2);
  w.destroy(w.id());
}

inline void say(Hero& hero, Say said, Host& w) {
  // Four lines at once, and then one every two seconds.
  constexpr int ticks_per_line = 40;
  Life& life = w.edit_at<Life>(w.id());
  if (said.line.view().find_first_not_of(' ') == std::string_view::npos) return;
  if (life.chatter > 3 * ticks_per_line) return refuse(w, Refusal::too_much_talk);
  life.chatter += ticks_per_line;
  const Heard heard{w.sender(), w.at<Badge>(w.id()).name, said.line};
  for (const auto [id, listener, other] : w.near<Hero>(hero.pos, earshot)) w.tell(listener, heard);
}

}  // namespace realm
