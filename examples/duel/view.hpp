#pragma once
#include <tandem/view.hpp>
#include "rules.hpp"

namespace duel {
struct DuelView {
  Input input(const Controls& c) { return {c.stick(), c.aim(), c.firing()}; }

  void draw(const Frame<Duel>& f, Canvas& c, Speaker& speaker) {
    if (const Ship* me = f.find<Ship>(f.me())) c.follow(me->pos, 900);
    ui::starfield(c);
    ui::arena(c, {0, 0}, {1080, 1080});
    ui::controls_hint(c);
    ui::Ranking ranking;
    for (auto [id, owner, shot] : f.all<Shot>())
      c.line(shot.pos, shot.pos - direction(shot.heading) * 20, 4, colour_of(owner), {.glow = 16});
    for (auto [id, owner, ship] : f.all<Ship>()) {
      c.trail(ship.pos, 12, colour_of(owner));
      c.shape(shapes::dart, ship.pos, 25, ship.facing, colour_of(owner), {.glow = 22});
      c.shape(shapes::dart, ship.pos, 11, ship.facing, colours::night);
      ui::name_tag(c, ship.pos, 25, ship.name, ship.hp / 3.0, colour_of(owner));
      ranking.add(ship.name, ship.score, colour_of(owner), owner == f.me());
    }
    ranking.draw(c);

    for (auto [id, owner, shot, how] : f.appeared<Shot>()) speaker.play(sounds::shot, shot.pos);
    for (auto [id, owner, was, now] : f.changed<Ship>()) {
      if (now.score > was.score && owner == f.me()) speaker.play(sounds::chime);
      if (now.score > was.score) c.float_text(now.pos + Vec{45, 0}, "+1", colour_of(owner));
      if (now.hp == was.hp) continue;
      const bool killed = now.hp > was.hp;  // and already back, with full health
      c.explosion(was.pos, killed ? 120 : 40, colour_of(owner));
      speaker.play(killed ? sounds::explosion : sounds::hit, was.pos);
      if (owner == f.me()) c.shake(killed ? 18 : 8);
      if (owner == f.me()) c.flash_screen(colours::danger);
    }
  }
};
}  // namespace duel
