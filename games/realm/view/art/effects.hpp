#pragma once

#include <cstddef>
#include <vector>

#include "../sounds.hpp"
#include "aftermath.hpp"
#include "ground.hpp"

namespace realm::art {

/// Turns one frame's differences into effects and sounds.
class Effects {
 public:
  Effects(const Frame<Realm>& frame, Canvas& canvas, Speaker& speaker, const Window& window,
          Aftermath& after)
      : frame_(frame), canvas_(canvas), speaker_(speaker), window_(window), after_(after) {}

  void play() {
    std::erase_if(after_.jolts, [&](const Aftermath::Jolt& jolt) {
      return window_.seconds - jolt.time > Aftermath::jolt_seconds;
    });
    for (const auto& change : frame_.changed<Hero>()) {
      if (window_.shows(change.now.pos, 4)) show_hero(change);
    }
    show_creatures();
    show_bolts();
    show_items();
    for (const auto& change : frame_.changed<Chunk>()) show_chunk(change);
    show_hill();
    show_glitches();
  }

 private:
  /// In a crowd, this leaves room for what concerns the player.
  static constexpr int most_sounds_of_others = 2;
  static constexpr std::size_t most_jolts = 64;

  /// A counter that a correction took back by one seems to have gone up by three.
  static bool counted(Counter<2> was, Counter<2> now) {
    return now.since(was) == 1 || now.since(was) == 2;
  }

  void sound(const Sound& recipe, Vec at, bool own = false) {
    if (own) return speaker_.play(recipe);
    if (++sounds_ <= most_sounds_of_others) speaker_.play(recipe, at);
  }

  void show_wound(Vec at, int amount, Colour colour, bool own) {
    after_.particles.throw_chips(at, colour, 5);
    sound(own ? sounds::hurt : sounds::hit, at, own);
    after_.particles.raise_number(at, -amount, own ? palette::danger : palette::paper, own);
    if (!own) return;
    canvas_.shake(maths::min(3 + (0.25 * amount), 10));
    canvas_.flash_screen(palette::danger.faded(0.6));
  }

  void show_deletion(Vec at, Colour colour) {
    after_.particles.release_bits(at, colour, 18);
    after_.particles.release_bits(at, palette::missing, 6);
    after_.particles.spread_ring(at, 1.1, colour);
  }

  void show_hero(const Changed<Hero>& change) {
    // The most that a correction can take back of the health that they regain by themselves.
    constexpr int regained = 2;
    const Hero& was = change.was;
    const Hero& now = change.now;
    const bool own = change.owner == frame_.me();
    Pose* pose = after_.heroes.find(change.id);
    if (pose == nullptr) return;
    if (counted(was.uses, now.uses)) {
      pose->struck = window_.seconds;
      pose->backhand = !pose->backhand;
      if (now.tool == Tool::sword) sound(sounds::swing, now.pos, own);
      if (now.tool == Tool::bow) sound(sounds::arrow, now.pos, own);
      if (now.tool == Tool::wand) sound(sounds::spell, now.pos, own);
    }
    if (counted(was.dashes, now.dashes)) {
      pose->dashed = window_.seconds;
      pose->dash_start = was.pos;
      sound(sounds::dash, now.pos, own);
    }
    if (window_.wet(now.pos) && window_.shows(was.pos) && !window_.wet(was.pos))
      after_.particles.throw_chips(now.pos, palette::foam, 6, 1.5);

    const int gain = now.health - was.health;
    if (was.health > 0 && now.health == 0) {
      show_deletion(now.pos, tandem::colour_of(change.owner));
      sound(sounds::fall, now.pos, own);
      show_wound(now.pos, -gain, tandem::colour_of(change.owner), own);
    } else if (was.health == 0 && now.health > 0) {
      pose->arrived = window_.seconds;
      after_.particles.release_bits(now.pos, palette::wire, 14);
      sound(sounds::respawn, now.pos, own);
    } else if (gain < -regained) {
      pose->hurt = window_.seconds;
      show_wound(now.pos, -gain, tandem::colour_of(change.owner), own);
    } else if (gain > 2 * regained) {
      after_.particles.release_bits(now.pos, palette::health, 14);
      after_.particles.raise_number(now.pos, gain, palette::health, own);
      sound(sounds::drink, now.pos, own);
    }
  }

  void show_creatures() {
    for (const auto& [id, owner, was, now] : frame_.changed<Creature>()) {
      Pose* pose = window_.shows(now.pos) ? after_.creatures.find(id) : nullptr;
      if (pose == nullptr) continue;
      if (counted(was.bites, now.bites)) {
        pose->struck = window_.seconds;
        sound(sounds::bites[static_cast<std::size_t>(now.species)], now.pos);
      }
      if (now.health >= was.health) continue;
      pose->hurt = window_.seconds;
      show_wound(now.pos, was.health - now.health, breed_of(now.species).colour, false);
    }
    for (const auto& [id, owner, creature, how] : frame_.appeared<Creature>()) {
      Pose* pose = after_.creatures.find(id);
      if (pose != nullptr && how == Appearance::spawned) pose->arrived = window_.seconds;
    }
    for (const auto& [id, owner, creature, why] : frame_.vanished<Creature>()) {
      if (why != Removal::destroyed || !window_.shows(creature.pos)) continue;
      show_deletion(creature.pos, breed_of(creature.species).colour);
      sound(sounds::slain, creature.pos);
    }
  }

  void show_bolts() {
    for (const auto& [id, owner, was, now] : frame_.changed<Bolt>()) {
      // A bounce may be blended over several frames.
      if (dot(direction(was.heading), direction(now.heading)) > 0.9 || !window_.shows(now.pos))
        continue;
      after_.particles.throw_chips(now.pos, colour_of(GlitchKind::ricochet), 3);
      sound(sounds::bounce, now.pos);
    }
    for (const auto& [id, owner, bolt, why] : frame_.vanished<Bolt>()) {
      if (why != Removal::destroyed || !window_.shows(bolt.pos, burst_radius)) continue;
      after_.particles.throw_chips(bolt.pos, bolt.magic ? palette::magic : palette::wood,
                                   bolt.magic ? 16 : 3, bolt.magic ? 5 : 1.5);
      sound(bolt.magic ? sounds::burst : sounds::thud, bolt.pos);
      if (!bolt.magic) continue;
      after_.particles.spread_ring(bolt.pos, burst_radius, palette::magic);
      canvas_.flash(bolt.pos, 1.5 * burst_radius, palette::magic);
    }
  }

  void show_items() {
    for (const auto& [id, owner, loot, how] : frame_.appeared<Loot>()) {
      Aftermath::Landing* landing = after_.loot.find(id);
      if (landing != nullptr && how == Appearance::spawned) landing->time = window_.seconds;
    }
    for (const auto& [id, owner, loot, why] : frame_.vanished<Loot>()) {
      if (why == Removal::destroyed && window_.shows(loot.pos))
        after_.particles.release_bits(loot.pos, tier_colour(loot.item.ware.tier), 8, 0.3);
    }
    for (const auto& [id, owner, was, now] : frame_.changed<Pack>()) {
      if (now.items.size() > was.items.size()) speaker_.play(sounds::pickup);
    }
  }

  void show_chunk(const Changed<Chunk>& change) {
    for (std::size_t i = 0; i < change.now.tiles.size(); ++i) {
      const Cell tile = tile_in_chunk(change.id.cell(), i);
      if (!window_.shows(centre_of(tile))) continue;
      const Tile was = change.was.tiles[i];
      const int blows = change.was.blows_at(i);
      if (was != change.now.tiles[i]) {
        show_new_tile(tile, was, change.now.tiles[i], blows + change.now.blows_at(i) > 0);
      } else if (change.now.blows_at(i) > blows) {
        jolt(tile);
        after_.particles.throw_chips(centre_of(tile), colour_of(was), 5);
        const bool wooden = was == Tile::tree || was == Tile::chest;
        sound(wooden ? sounds::chop : sounds::chip, centre_of(tile));
      }
    }
  }

  /// A change that is neither building nor breaking was rewritten, or foreseen and taken back.
  /// Both shimmer.
  void show_new_tile(Cell tile, Tile was, Tile now, bool cracked) {
    const Vec at = centre_of(tile);
    const bool built = now == Tile::wall || now == Tile::chest || now == Tile::planks;
    const bool felled = was == Tile::tree && window_[tile].glitch != GlitchKind::rewrite;
    if (built && !cracked) {
      jolt(tile);
      after_.particles.throw_chips(at + Vec{0, 0.4}, palette::sunset, 6, 2);
      sound(sounds::build, at);
    } else if (solid(was) && now == material_of(was).leaves && (cracked || felled)) {
      after_.particles.throw_chips(at, colour_of(was), 18);
      sound(was == Tile::crystal ? sounds::shatter : sounds::crumble, at);
    } else {
      after_.particles.release_bits(at, palette::missing, 7);
      sound(sounds::blip, at);
    }
  }

  void jolt(Cell tile) {
    if (after_.jolts.size() < most_jolts) after_.jolts.push_back({tile, window_.seconds});
  }

  void show_hill() {
    for (const auto& [id, owner, was, now] : frame_.changed<Hill>()) {
      if (was.reign != now.reign) {
        after_.particles.release_bits(was.centre, palette::gold, 60, 0.7 * hill_radius);
        after_.particles.spread_ring(now.centre, hill_radius, palette::gold);
        speaker_.play(sounds::hill_moved);
      } else if (now.holder && now.holder != was.holder) {
        after_.particles.spread_ring(now.centre, hill_radius, colour_of(now, frame_.me()));
        if (now.holder == frame_.me()) speaker_.play(sounds::hill_taken);
      }
    }
    for (const auto& [id, owner, was, now] : frame_.changed<Standing>()) {
      const Hero* hero = frame_.find<Hero>(id);
      if (hero == nullptr || now.points <= was.points) continue;
      after_.particles.raise_number(hero->pos, now.points - was.points, palette::gold, true);
      speaker_.play(sounds::point);
    }
  }

  void show_glitches() {
    for (const auto& [id, owner, glitch, how] : frame_.appeared<Glitch>()) {
      if (how == Appearance::spawned && window_.shows(glitch.centre, glitch.radius))
        speaker_.play(sounds::glitch_warning);
    }
    for (const auto& [id, owner, was, now] : frame_.changed<Glitch>()) {
      const bool began = was.left.seconds() > glitch_seconds && now.active();
      if (!began || !window_.shows(now.centre, now.radius)) continue;
      after_.particles.spread_ring(now.centre, now.radius, colour_of(now.kind));
      canvas_.flash_screen(colour_of(now.kind));
      canvas_.shake(7);
      speaker_.play(sounds::glitch);
    }
  }

  const Frame<Realm>& frame_;
  Canvas& canvas_;
  Speaker& speaker_;
  const Window& window_;
  Aftermath& after_;
  int sounds_ = 0;
};

}  // namespace realm::art
