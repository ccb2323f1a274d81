#pragma once

#include <tandem/frame.hpp>

#include "art/bugs.hpp"
#include "art/ground.hpp"
#include "art/icons.hpp"

namespace towers {

/// The field and all that happens on it. Set the camera first, in tiles.
class Scene {
 public:
  void draw(const Frame<Towers>& frame, Canvas& canvas, Speaker& /*speaker*/, Facing facing) {
    const auto* run = frame.find<Run>(run_id);
    if (run == nullptr) return canvas.background(art::seasons[0].surround);
    const StageNumber stage = run->phase == Phase::lobby ? run->next_stage : run->stage;
    const Board& board = board_of(stage);
    art::Garden(canvas, stage, facing).draw();
    for (const auto [id, owner, tower] : frame.all<Tower>())
      draw_tower(canvas, tower.kind, facing.point(centre_of(tower.tile)), 1,
                 facing.angle(tower.aim));
    for (const auto [id, owner, enemy] : frame.all<Enemy>()) {
      const Vec at = position_of(enemy, board);
      const Vec ahead = point_on(lane_of(enemy, board), enemy.distance + 0.5) - at;
      draw_bug(canvas, enemy.kind, facing.point(at), 3.6 * type_of(enemy.kind).radius,
               facing.angle(angle_of(ahead)));
    }
    draw_honey(canvas, facing.point(point_on(board.lanes[0], length_of(board.lanes[0]))), 1.3);
    for (const auto [id, owner, orb] : frame.all<Orb>())
      draw_orb(canvas, orb.grade, facing.point(orb.pos), 0.4 + (0.12 * orb.grade));
    for (const auto [id, owner, shot] : frame.all<Projectile>())
      canvas.circle(facing.point(position_of(shot)), 0.1, palette::ink);
  }
};

}  // namespace towers
