#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "../facing.hpp"
#include "bugs.hpp"

namespace towers::art {

/// Where a bug is drawn, on the field.
struct Stance {
  Vec at;
  Vec ahead;
};

/// It cuts the corners a little, and keeps to a side of the path that follows from its id.
inline Stance stance_of(Id id, const Enemy& enemy, const Board& board) {
  constexpr double half_turn = 0.4;
  const Lane& lane = lane_of(enemy, board);
  const Vec behind = point_on(lane, enemy.distance - half_turn);
  const Vec before = point_on(lane, enemy.distance + half_turn);
  const Vec ahead = unit(before - behind, {1, 0});
  const double room = maths::clamp(0.56 - type_of(enemy.kind).radius, 0, 0.34);
  const Vec middle = (behind + position_of(enemy, board) + before) / 3;
  return {middle + (perpendicular(ahead) * (room * Random(id.bits).real(-1, 1))), ahead};
}

/// The bugs on the field.
class March {
 public:
  /// Beyond these counts, bugs lose their legs and shadows; then their bars; and then the newest
  /// are left out, of a path that is several bugs deep by then. Bosses lose nothing.
  static constexpr std::size_t most_detailed = 220;
  static constexpr std::size_t most_with_bars = 700;
  static constexpr std::size_t most_drawn = 2048;
  static constexpr std::size_t most_bosses = 32;

  void flinch(Id id, double seconds) { flinches_[id.bits % flinches_.size()] = {id, seconds}; }

  void draw(Rows<const Enemy> enemies, const Board& board, Canvas& canvas, Facing facing) {
    // The margin keeps a count that hovers at the limit from making every bug flicker.
    crowded_ = enemies.size() > (crowded_ ? most_detailed * 3 / 4 : most_detailed);
    bugs_.clear();
    bosses_.clear();
    for (const auto [id, owner, enemy] : enemies) {
      const bool imposing = type_of(enemy.kind).boss && bosses_.size() < most_bosses;
      if (!imposing && bugs_.size() == most_drawn) continue;
      const Stance stance = stance_of(id, enemy, board);
      // It climbs out of the burrow.
      const double grown = maths::clamp((enemy.distance + 0.1) / 0.8, 0.1, 1);
      (imposing ? bosses_ : bugs_)
          .push_back({id, &enemy, facing.point(stance.at), angle_of(facing.point(stance.ahead)),
                      size_of(enemy.kind) * grown});
    }

    for (const Placed& bug : bugs_) {
      if (!crowded_) draw_shadow(canvas, bug);
    }
    for (const Placed& bug : bugs_) {
      if (crowded_) draw_in_crowd(pen_for(canvas, bug).part({}, 0.72), bug.enemy->kind);
      if (!crowded_) draw_in_full(canvas, bug);
    }
    for (const Placed& boss : bosses_) {
      draw_shadow(canvas, boss);
      draw_in_full(canvas, boss);
    }
  }

  /// Of those that were drawn in this frame.
  void draw_bars(Canvas& canvas) const {
    if (bugs_.size() <= most_with_bars) {
      for (const Placed& bug : bugs_) draw_bar(canvas, bug, 0.075);
    }
    for (const Placed& boss : bosses_) draw_bar(canvas, boss, 0.15);
  }

 private:
  /// On the canvas.
  struct Placed {
    Id id;
    const Enemy* enemy;
    Vec at;
    double angle;
    double size;
  };
  struct Flinch {
    Id id;
    double when = 0;
  };

  static constexpr double flinch_seconds = 0.14;

  static double size_of(EnemyKind kind) { return 3.7 * type_of(kind).radius; }

  Pen pen_for(Canvas& canvas, const Placed& bug) const {
    const Flinch& last = flinches_[bug.id.bits % flinches_.size()];
    const double pain =
        last.id == bug.id ? 1 - ((canvas.seconds() - last.when) / flinch_seconds) : 0;
    const Pen pen = Pen(canvas, bug.at, bug.size, bug.angle).edged(0.02 + (0.016 * bug.size));
    // A boss is hit all the time, and must not be white for it.
    if (pain > 0) return pen.tinted(colours::white.faded(pain * (bug.size > 2 ? 0.3 : 0.75)));
    if (bug.enemy->chilled) return pen.tinted(Colour::hex(0x4db8ff).faded(0.55));
    if (bug.enemy->burning && crowded_) return pen.tinted(palette::flame.faded(0.6));
    return pen;
  }

  /// A chilled bug stands on ice.
  static void draw_shadow(Canvas& canvas, const Placed& bug) {
    if (bug.enemy->chilled) {
      Pen(canvas, bug.at, bug.size, 0.3).edged(0).petals(3, -0.72, 0.72, 0.13, palette::frost);
    }
    const Vec along = direction(bug.angle) * (0.15 * bug.size);
    const Vec at = bug.at + (Vec{0.04, 0.08} * bug.size);
    canvas.line(at - along, at + along, 0.5 * bug.size, palette::shadow);
  }

  void draw_in_full(Canvas& canvas, const Placed& bug) const {
    // By distance, so that legs keep pace with a chill, a dash and a pause.
    const double phase = static_cast<double>(bug.id.bits % 7);
    const double stride = 9 * bug.enemy->distance / maths::sqrt(size_of(bug.enemy->kind));
    draw_walking(pen_for(canvas, bug), bug.enemy->kind, maths::sin(stride + phase));
    if (!bug.enemy->burning) return;
    const double flicker = maths::sin((17 * canvas.seconds()) + phase);
    const double size = (0.24 + (0.16 * bug.size)) * (1 + (0.1 * flicker));
    const Pen fire(canvas, bug.at - Vec{0, 0.35 * size}, size, 0.2 * flicker);
    fire.edged(0.02).blob({{{0, 0.34}, {0, -0.86}, 0.55, 0.03}}, palette::flame);
    fire.stroke({0, 0.45}, {0, 0.2}, 0.5, palette::sun);
  }

  static void draw_bar(Canvas& canvas, const Placed& bug, double height) {
    const Enemy& enemy = *bug.enemy;
    if (enemy.health >= enemy.full_health) return;
    const double share = 1.0 * enemy.health / enemy.full_health;
    const Vec width{0.55 * bug.size, 0};
    const Vec left = bug.at - Vec{width.x / 2, 0.46 * bug.size};
    canvas.line(left, left + width, height + 0.06, palette::ink);
    canvas.line(left, left + (width * share), height,
                share > 0.35 ? palette::lighter(palette::sprout, 0.2) : palette::flame);
  }

  std::vector<Placed> bugs_, bosses_;
  std::array<Flinch, 512> flinches_;  ///< By id. Of two that share a place, the later flinches.
  bool crowded_ = false;
};

}  // namespace towers::art
