#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <tandem/frame.hpp>

#include "art/camera.hpp"
#include "art/effects.hpp"
#include "art/glitches.hpp"
#include "art/heroes.hpp"
#include "art/hill.hpp"
#include "art/litter.hpp"
#include "art/solids.hpp"
#include "art/things.hpp"

namespace realm {

/// The world and all that happens in it. It sets the camera; draw it first, on every frame.
class Scene {
 public:
  void draw(const Frame<Realm>& frame, Canvas& canvas, Speaker& speaker) {
    const Hero* me = frame.find<Hero>(Id::of(frame.me()));
    if (me != nullptr) focus_ = me->pos;
    canvas.background(palette::unloaded);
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
      if (art::Disc disc(canvas, window_, glitch); disc.shown()) disc.draw_signs(focus_);
    }
    draw_tags(frame, canvas);
  }

 private:
  /// In a crowd, only the nearest are named.
  static constexpr std::size_t most_names = 12;

  /// Something on screen that stands among the solid tiles. One of its rows is set.
  struct Actor {
    Vec pos;
    Id id;
    const Hero* hero = nullptr;
    const Creature* creature = nullptr;
    const Loot* loot = nullptr;
    const Hill* hill = nullptr;
    const art::Pose* pose = nullptr;
    const art::Aftermath::Landing* landing = nullptr;
  };

  void gather_actors(const Frame<Realm>& frame, double dt) {
    actors_.clear();
    const auto add = [&](const Actor& actor, double reach) {
      if (window_.shows(actor.pos, reach)) actors_.push_back(actor);
    };
    for (const auto [id, owner, loot, landing] : after_.loot.of(frame))
      add({.pos = loot.pos, .id = id, .loot = &loot, .landing = &landing}, 0);
    for (const auto [id, owner, creature, pose] : after_.creatures.of(frame)) {
      pose.move(creature.pos, dt);
      add({.pos = creature.pos, .id = id, .creature = &creature, .pose = &pose}, 0);
    }
    for (const auto [id, owner, hero, pose] : after_.heroes.of(frame)) {
      pose.move(hero.pos, dt);
      add({.pos = hero.pos, .id = id, .hero = &hero, .pose = &pose}, 1);
    }
    if (const Hill* hill = frame.find<Hill>(realm_id))
      add({.pos = hill->centre, .id = realm_id, .hill = hill}, hill_radius);
    std::ranges::sort(actors_, [](const Actor& a, const Actor& b) {
      return a.pos.y != b.pos.y ? a.pos.y < b.pos.y : a.id < b.id;
    });
  }

  art::Figure figure_of(const Actor& actor, Painter painter) const {
    return {painter, window_, *actor.hero, *actor.pose, hero_colour(actor.id.player())};
  }

  static bool standing(Tile tile) { return solid(tile) && tile != Tile::unknown; }

  void draw_ground(const Frame<Realm>& frame, Painter painter) const {
    art::draw_ground(painter, window_);
    for (const auto [id, owner, glitch] : frame.all<Glitch>()) {
      if (art::Disc disc(painter, window_, glitch); disc.shown()) disc.draw_ground();
    }
    if (const Hill* hill = frame.find<Hill>(realm_id)) {
      art::draw_next_hill(painter, window_, *hill);
      art::draw_hill(painter, window_, *hill, frame.me());
    }
    window_.for_each([&](Cell tile, const art::Window::Spot& spot) {
      if (standing(spot.tile)) art::Solid(painter, window_, tile).draw_shadow();
    });
    for (const Actor& actor : actors_) {
      if (actor.hero != nullptr && actor.id == Id::of(frame.me()))
        figure_of(actor, painter).draw_own_ring();
    }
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
  }

  void draw_actor(const Actor& actor, PlayerId me, Painter painter) const {
    if (actor.hero != nullptr) {
      figure_of(actor, painter).draw();
    } else if (actor.creature != nullptr) {
      art::draw_creature(painter, window_, *actor.creature, *actor.pose);
    } else if (actor.loot != nullptr) {
      art::draw_loot(painter, window_, actor.id, *actor.loot,
                     window_.seconds - actor.landing->time);
    } else {
      art::draw_banner(painter, window_, *actor.hill, me);
    }
  }

  /// The nearest last, so that one's own is on top.
  void draw_tags(const Frame<Realm>& frame, Painter painter) {
    for (const Actor& actor : actors_) {
      if (actor.creature != nullptr) art::draw_health(painter, window_, *actor.creature);
    }
    std::erase_if(actors_, [](const Actor& actor) { return actor.hero == nullptr; });
    std::ranges::sort(actors_, [&](const Actor& a, const Actor& b) {
      return distance(a.pos, focus_) > distance(b.pos, focus_);
    });
    const Hill* hill = frame.find<Hill>(realm_id);
    std::size_t nearer = actors_.size();
    for (const Actor& actor : actors_) {
      const PlayerId player = actor.id.player();
      const Badge* badge = frame.find<Badge>(actor.id);
      const bool crowned = hill != nullptr && hill->holder == player;
      const bool named = (--nearer < most_names || crowned) && badge != nullptr;
      figure_of(actor, painter)
          .draw_tag(named ? badge->name.view() : std::string_view{}, player == frame.me(),
                    named && badge->bot, crowned);
    }
  }

  Vec focus_ = world_centre;
  art::Camera camera_;
  art::Window window_;
  art::Aftermath after_;
  std::vector<Actor> actors_;
};

}  // namespace realm
