#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <tandem/view.hpp>

#include "art/camera.hpp"
#include "art/effects.hpp"
#include "art/glitches.hpp"
#include "art/heroes.hpp"
#include "art/hill.hpp"
#include "art/litter.hpp"
#include "art/portals.hpp"
#include "art/solids.hpp"
#include "art/things.hpp"

namespace realm {

/// The world and all that happens in it. It sets the camera; draw it first, on every frame.
class Scene {
 public:
  void draw(const Frame<Realm>& frame, Canvas& canvas, Speaker& speaker) {
    const Hero* me = frame.find<Hero>(frame.me());
    if (me != nullptr) focus_ = me->pos;

    camera_.follow(canvas, focus_);
    window_.look(frame, canvas);
    gather_actors(frame, canvas.dt());
    art::Effects(frame, canvas, speaker, window_, after_).play();

    draw_ground(frame, canvas);
    draw_standing(frame, canvas);
    for (const auto [id, owner, bolt] : frame.all<Bolt>()) {
      if (window_.shows(bolt.pos, 1)) art::draw_bolt(canvas, bolt, window_.seconds);
    }
    after_.particles.draw(canvas, canvas.dt());
    art::draw_air(canvas, window_, canvas.to_world({}), canvas.screen_size() / canvas.zoom());
    if (me != nullptr) art::draw_target(canvas, frame, *me, window_.seconds);
    for (const auto [id, owner, glitch] : frame.all<Glitch>()) {
      if (art::Disc disc(canvas, window_, glitch); disc.shown())
        disc.draw_signs(focus_, frame.find<Hill>());
    }
    for (const Actor& actor : actors_) {
      if (actor.portal != nullptr) art::draw_signpost(canvas, window_, *actor.portal);
    }
    draw_tags(frame, canvas);
    after_.particles.draw_numbers(canvas, canvas.dt(), window_.point);
  }

 private:
  /// In a crowd, only the nearest heroes are named, and only a few more drawn in full.
  static constexpr int most_named = 12;
  static constexpr int most_in_full = 32;

  /// Something on screen that stands among the solid tiles. One of its rows is set.
  struct Actor {
    Vec pos;
    Id id;
    const Hero* hero = nullptr;
    const Creature* creature = nullptr;
    const Loot* loot = nullptr;
    const Hill* hill = nullptr;
    const Portal* portal = nullptr;
    const art::Pose* pose = nullptr;
    const art::Aftermath::Landing* landing = nullptr;
    int nearer = 0;  ///< The heroes that are nearer to the player than this one.
  };

  void gather_actors(const Frame<Realm>& frame, double dt) {
    actors_.clear();
    const auto add = [&](const Actor& actor, double reach) {
      if (window_.shows(actor.pos, reach)) actors_.push_back(actor);
    };
    for (const auto [id, owner, hero, pose] : after_.heroes.of(frame)) {
      pose.move(hero.pos, dt);
      add({.pos = hero.pos, .id = id, .hero = &hero, .pose = &pose}, 1);
    }
    const auto away = [&](const Actor& actor) {
      return actor.id == Id::of(frame.me()) ? -1 : distance(actor.pos, focus_);
    };
    std::ranges::sort(actors_, {}, away);
    for (std::size_t i = 0; i < actors_.size(); ++i) actors_[i].nearer = static_cast<int>(i);
    heroes_ = actors_;

    for (const auto [id, owner, loot, landing] : after_.loot.of(frame))
      add({.pos = loot.pos, .id = id, .loot = &loot, .landing = &landing}, 0);
    for (const auto [id, owner, creature, pose] : after_.creatures.of(frame)) {
      pose.move(creature.pos, dt);
      add({.pos = creature.pos, .id = id, .creature = &creature, .pose = &pose}, 0);
    }
    if (const Hill* hill = frame.find<Hill>())
      add({.pos = hill->centre, .id = sole_id, .hill = hill}, hill_radius);
    for (const auto [id, owner, portal] : frame.all<Portal>())
      add({.pos = portal.pos, .id = id, .portal = &portal}, 3);
    std::ranges::sort(actors_, [](const Actor& a, const Actor& b) {
      return a.pos.y != b.pos.y ? a.pos.y < b.pos.y : a.id < b.id;
    });
  }

  art::Figure figure_of(const Actor& actor, Painter painter) const {
    return {painter, window_, *actor.hero, *actor.pose, tandem::colour_of(actor.id.player())};
  }

  static bool standing(Tile tile) { return solid(tile) && tile != Tile::unknown; }

  void draw_ground(const Frame<Realm>& frame, Canvas& canvas) const {
    art::draw_ground(canvas, window_);
    const Painter painter = canvas;
    for (const auto [id, owner, glitch] : frame.all<Glitch>()) {
      if (art::Disc disc(painter, window_, glitch); disc.shown()) disc.draw_ground();
    }
    if (const Hill* hill = frame.find<Hill>()) {
      art::draw_next_hill(painter, window_, *hill);
      art::draw_hill(painter, window_, *hill, frame.me());
    }
    window_.for_each([&](Cell tile, const art::Window::Spot& spot) {
      if (standing(spot.tile)) art::Solid(painter, window_, tile).draw_shadow();
    });
    if (!heroes_.empty() && heroes_[0].id == Id::of(frame.me()))
      figure_of(heroes_[0], painter).draw_own_ring();
  }

  /// From north to south, so that the nearer hides the farther.
  void draw_standing(const Frame<Realm>& frame, Painter painter) const {
    auto next = actors_.begin();
    for (int y = window_.low.y; y < window_.high.y; ++y) {
      for (int x = window_.low.x; x < window_.high.x; ++x) {
        if (standing(window_[{x, y}].tile))
          art::Solid(painter, window_, {x, y}, after_.jolt_at({x, y}, window_.seconds)).draw();
      }
      const bool last = y + 1 == window_.high.y;
      for (; next != actors_.end() && (last || next->pos.y < y + 1); ++next)
        draw_actor(*next, frame.me(), painter);
    }
    // A crowd would bury one's own hero.
    if (heroes_.size() > most_in_full) figure_of(heroes_[0], painter).draw();
  }

  void draw_actor(const Actor& actor, PlayerId me, Painter painter) const {
    if (actor.nearer >= most_in_full) {
      figure_of(actor, painter).draw_plainly();
    } else if (actor.hero != nullptr) {
      figure_of(actor, painter).draw();
    } else if (actor.creature != nullptr) {
      art::draw_creature(painter, window_, *actor.creature, *actor.pose);
    } else if (actor.loot != nullptr) {
      art::draw_loot(painter, window_, actor.id, *actor.loot,
                     window_.seconds - actor.landing->time);
    } else if (actor.portal != nullptr) {
      art::draw_portal(painter, window_, *actor.portal);
    } else {
      art::draw_banner(painter, window_, *actor.hill, me);
    }
  }

  /// The nearest last, so that one's own is on top.
  void draw_tags(const Frame<Realm>& frame, Painter painter) const {
    for (const Actor& actor : actors_) {
      if (actor.creature != nullptr) art::draw_health(painter, window_, *actor.creature);
    }
    const Hill* hill = frame.find<Hill>();
    for (std::size_t i = heroes_.size(); i-- > 0;) {
      const Actor& actor = heroes_[i];
      const PlayerId player = actor.id.player();
      const Badge* badge = frame.find<Badge>(actor.id);
      const bool crowned = hill != nullptr && hill->holder == player;
      if (actor.nearer >= most_in_full && !crowned) continue;
      const bool named = (actor.nearer < most_named || crowned) && badge != nullptr;
      figure_of(actor, painter)
          .draw_tag(named ? badge->name.view() : std::string_view{}, player == frame.me(),
                    named && badge->bot, crowned);
    }
  }

  Vec focus_ = world_centre;
  art::Camera camera_;
  art::Window window_;
  art::Aftermath after_;
  std::vector<Actor> actors_;  ///< From north to south.
  std::vector<Actor> heroes_;  ///< The nearest first.
};

}  // namespace realm
