#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include <tandem/view.hpp>

#include "../facing.hpp"
#include "towers.hpp"

namespace towers::art {

using Arsenal = std::array<Stats, tower_types.size()>;

inline Arsenal arsenal_of(const Frame<Towers>& frame) {
  const auto* taken = frame.find<Upgrades>();
  Arsenal arsenal;
  for (std::size_t i = 0; i < arsenal.size(); ++i)
    arsenal[i] = taken != nullptr ? stats_of(TowerKind(i), *taken) : tower_types[i].stats;
  return arsenal;
}

/// The leading bug on each tile of each lane, so that a tower need not look at every bug.
class Vanguard {
 public:
  Vanguard(Rows<const Enemy> enemies, const Board& board) : board_(&board) {
    for (const auto [id, owner, enemy] : enemies) {
      const auto tile = static_cast<std::size_t>(enemy.distance);
      double& furthest = furthest_[static_cast<std::size_t>(enemy.lane.value())][tile];
      furthest = maths::max(furthest, enemy.distance);
    }
  }

  /// Of those in range, where the one is that has the least way left to go.
  std::optional<Vec> leader(Vec origin, double range) const {
    std::optional<Vec> found;
    double least = Lane::capacity();
    for (std::size_t i = 0; i < board_->lanes.size(); ++i) {
      const Lane& lane = board_->lanes[i];
      for (std::size_t tile = lane.size(); tile-- > 0;) {
        const double along = furthest_[i][tile];
        if (along == 0 || !within(point_on(lane, along), origin, range)) continue;
        if (length_of(lane) - along < least) found = point_on(lane, along);
        least = maths::min(least, length_of(lane) - along);
        break;
      }
    }
    return found;
  }

 private:
  const Board* board_;
  std::array<std::array<double, Lane::capacity()>, decltype(Board::lanes)::capacity()> furthest_{};
};

/// The towers on the field. In company, each has a tag in its builder's colour.
class Beds {
 public:
  void fire(const Tower& tower) { bed_of(tower).since_shot = 0; }
  void plant(const Tower& tower) { bed_of(tower) = {.heading = tower.aim, .since_planted = 0}; }
  /// On the field.
  double heading_of(const Tower& tower) { return bed_of(tower).heading; }

  void draw(const Frame<Towers>& frame, const Board& board, const Arsenal& arsenal, Canvas& canvas,
            Facing facing) {
    const Vanguard vanguard(frame.all<Enemy>(), board);
    const double ease = 1 - maths::exp(-turning_rate * maths::max(frame.speed(), 1) * canvas.dt());
    for (const auto [id, owner, tower] : frame.all<Tower>()) {
      Bed& bed = bed_of(tower);
      bed.since_shot += canvas.dt();
      bed.since_planted += canvas.dt();
      const double range = arsenal[static_cast<std::size_t>(tower.kind)].range;
      if (const auto wanted = wanted_heading(tower, range, vanguard))
        bed.heading += maths::turn_between(bed.heading, *wanted) * ease;

      const Vec at = facing.point(centre_of(tower.tile));
      canvas.circle(at + Vec{0.05, 0.1}, 0.42, palette::shadow);
      draw_flowerpot(Pen(canvas, at, size * sprung(bed)));
    }
    for (const auto [id, owner, tower] : frame.all<Tower>()) {
      draw_one(tower, canvas, facing);
      if (frame.all<Player>().size() == 1) continue;
      Pen(canvas, facing.point(centre_of(tower.tile)), 1)
          .ball({-0.68, 0.68}, 0.2, colour_of(tower.builder));
    }
  }

 private:
  struct Bed {
    double heading = 0;
    double since_shot = 1;
    double since_planted = 1;
  };

  static constexpr double size = 1.12;
  static constexpr double turning_rate = 16;

  Bed& bed_of(const Tower& tower) { return beds_[index_of(cell_of(tower.tile))]; }

  static std::optional<double> wanted_heading(const Tower& tower, double range,
                                              const Vanguard& vanguard) {
    const Attack attack = type_of(tower.kind).attack;
    if (attack == Attack::beam) return tower.aim;
    if (attack == Attack::pulse || tower.settling) return {};
    // It turns a moment before it can fire.
    const auto target = vanguard.leader(centre_of(tower.tile), range + 0.2);
    if (!target) return {};
    return angle_of(*target - centre_of(tower.tile));
  }

  /// A new plant springs up, and wobbles to its size.
  static double sprung(const Bed& bed) {
    const double age = bed.since_planted;
    return age >= 1 ? 1 : 1 - (0.6 * maths::exp(-9 * age) * maths::cos(20 * age));
  }

  void draw_one(const Tower& tower, Canvas& canvas, Facing facing) {
    const Bed& bed = bed_of(tower);
    const Vec at = facing.point(centre_of(tower.tile));
    const double kick = maths::max(1 - (bed.since_shot / 0.22), 0);
    Pen pen(canvas, at, size * sprung(bed), facing.angle(bed.heading));
    if (tower.settling) {
      pen = pen.part({}, 0.72).tinted(palette::stone.faded(0.55));
    } else if (type_of(tower.kind).attack == Attack::pulse) {
      pen = pen.part({}, 1 + (0.2 * kick), kick * kick * maths::tau / 6);
    } else {
      pen = pen.part({-0.28 * kick * kick, 0});
    }
    draw_plant(pen, tower.kind);
    if (!tower.settling) return;
    // It is being watered in.
    for (int i = 0; i < 3; ++i) {
      const double fall = std::fmod((1.6 * canvas.seconds()) + (i * 0.37), 1);
      const Pen drop(canvas, at + Vec{0.24 * (i - 1), (0.55 * fall) - 0.6}, 0.3);
      drop.faded(maths::min(4 * (1 - fall), 1)).pod({0, -0.2}, {0, 0.2}, 0.36, palette::water);
    }
  }

  std::array<Bed, tile_count> beds_;
};

}  // namespace towers::art
