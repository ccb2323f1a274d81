#pragma once

#include <cstddef>

#include <tandem/view.hpp>

#include "art/band.hpp"
#include "art/beds.hpp"
#include "art/ground.hpp"
#include "art/icons.hpp"
#include "art/march.hpp"
#include "art/numbers.hpp"
#include "art/orbs.hpp"
#include "art/projectiles.hpp"
#include "art/splashes.hpp"
#include "effects.hpp"

namespace towers {

/// The field and all that happens on it. Set the camera first, in tiles, and draw on every frame.
///
/// Effects are short and run on real time, so a paused field is soon clear to build on.
class Scene {
 public:
  void draw(const Frame<Towers>& frame, Canvas& canvas, Speaker& speaker, Facing facing) {
    const Effects effects = finder_.compare(frame);
    const auto* run = frame.find<Run>();
    if (run == nullptr) return canvas.background(art::seasons[0].surround);
    const StageNumber stage = run->phase == Phase::lobby ? run->next_stage : run->stage;
    const Board& board = board_of(stage);
    const art::Arsenal arsenal = art::arsenal_of(frame);
    const Vec pot = facing.point(point_on(board.lanes[0], length_of(board.lanes[0])));

    band_.play(effects, frame, canvas.seconds(), speaker, facing);
    show_attacks(effects, arsenal, facing);
    show_victims(effects, board, canvas.seconds(), facing);
    for (const Orb& orb : effects.pickups) orbs_.collect(orb);
    if (!effects.leaks.empty()) show_leak(effects, pot, canvas, speaker);

    art::Garden garden(canvas, stage, facing);
    garden.draw();
    garden.draw_arrows(run->wave == 0 ? Lane::capacity() : 4.5);
    beds_.draw(frame, board, arsenal, canvas, facing);
    march_.draw(frame.all<Enemy>(), board, canvas, facing);
    draw_pot(*run, pot, canvas);
    std::size_t drawn = 0;
    for (const auto [id, owner, shot] : frame.all<Projectile>()) {
      // The last ones of a run would hang in the air.
      if (over(*run) || ++drawn > art::most_projectiles_drawn) break;
      art::draw_projectile(canvas, id, shot, facing);
    }
    particles_.draw(canvas);
    march_.draw_bars(canvas);
    orbs_.draw(frame, canvas, facing);
    numbers_.draw(canvas);
  }

 private:
  void show_attacks(const Effects& effects, const art::Arsenal& arsenal, Facing facing) {
    const auto stats = [&arsenal](TowerKind kind) -> const Stats& {
      return arsenal[static_cast<std::size_t>(kind)];
    };
    for (const Tower& tower : effects.plantings) {
      beds_.plant(tower);
      art::splashes::planting(particles_, facing.point(centre_of(tower.tile)));
    }
    for (const Tower& tower : effects.shots) {
      beds_.fire(tower);
      const bool aimed = type_of(tower.kind).attack == Attack::beam;
      const Vec ahead = direction(aimed ? tower.aim.value() : beds_.heading_of(tower));
      art::splashes::shot(particles_, tower.kind, stats(tower.kind),
                          facing.point(centre_of(tower.tile)), facing.point(ahead));
    }
    for (const auto& [kind, at] : effects.impacts)
      art::splashes::impact(particles_, kind, stats(kind), facing.point(at));
  }

  void show_victims(const Effects& effects, const Board& board, double seconds, Facing facing) {
    const auto place = [&](const Effects::Victim& victim) {
      return facing.point(art::stance_of(victim.id, victim.enemy, board).at);
    };
    for (const auto& wound : effects.wounds) {
      march_.flinch(wound.id, seconds);
      numbers_.add(wound.id, place(wound), wound.amount, wound.enemy.health == 0);
    }
    for (const auto& cure : effects.cures) art::splashes::cure(particles_, place(cure));
    for (const auto& death : effects.deaths)
      art::splashes::death(particles_, death.enemy.kind, place(death));
  }

  void show_leak(const Effects& effects, Vec pot, Canvas& canvas, Speaker& speaker) {
    double lives = 0;
    for (const auto& leak : effects.leaks) lives += type_of(leak.enemy.kind).lives;
    canvas.shake(maths::min(5 + (1.5 * lives), 16));
    speaker.vibrate(60ms);
    art::splashes::leak(particles_, pot);
    wobble_ = 1;
  }

  void draw_pot(const Run& run, Vec at, Canvas& canvas) {
    most_lives_ = maths::max(run.lives, run.wave == 0 ? 1 : most_lives_);
    honey_ += ((run.lives / most_lives_) - honey_) * maths::easing(canvas.dt(), 1.0 / 6);
    wobble_ *= maths::exp(-5 * canvas.dt());
    const double tilt = 0.3 * wobble_ * maths::sin(28 * canvas.seconds());
    canvas.line(at + Vec{-0.25, 0.36}, at + Vec{0.35, 0.36}, 0.4, palette::shadow);
    art::draw_pot(art::Pen(canvas, at - Vec{0, 0.18}, 1.3, tilt).edged(0.05),
                  honey_ < 0.02 ? 0 : honey_);
  }

  EffectFinder finder_;
  art::Band band_;
  art::Beds beds_;
  art::March march_;
  art::Orbs orbs_;
  art::Particles particles_;
  art::Numbers numbers_;
  double most_lives_ = waves::lives;  ///< Of this run: they fill the pot.
  double honey_ = 1;                  ///< The share of the pot that is drawn full.
  double wobble_ = 0;
};

}  // namespace towers
