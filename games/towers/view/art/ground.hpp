#pragma once

#include <cmath>
#include <cstdint>

#include "../facing.hpp"
#include "scenery.hpp"

namespace towers::art {

/// A stage with nothing on it.
class Garden {
 public:
  Garden(Canvas& canvas, StageNumber stage, Facing facing)
      : canvas_(canvas),
        stage_(stage_of(stage)),
        board_(board_of(stage)),
        season_(season_of(stage)),
        facing_(facing),
        seed_(static_cast<std::uint64_t>(stage.value())) {}

  void draw() {
    draw_surround();
    draw_lawn();
    draw_water();
    draw_paths();
    for (int y = 0; y < field_height; ++y) {
      for (int x = 0; x < field_width; ++x) decorate({x, y});
    }
    for (const Patch& patch : stage_.patches) draw_obstacle(patch);
    for (const Lane& lane : board_.lanes) draw_burrow(pen_at(point_on(lane, 0.25), 1.5));
    const Lane& lane = board_.lanes[0];
    draw_cloth(pen_at(point_on(lane, length_of(lane)), 1.4, 0.2).edged(0.025));
  }

  /// Arrows that march from each burrow to the honey, for the first `reach` tiles of the way.
  void draw_arrows(double reach) {
    constexpr int gap = 2;
    const double shift = std::fmod(canvas_.seconds() * 0.9, gap);
    for (const Lane& lane : board_.lanes) {
      const double end = maths::min(reach, length_of(lane) - 0.9);
      for (int i = 0; (i * gap) + shift < end; ++i) {
        const double along = (i * gap) + shift;
        const Vec behind = point_on(lane, along - 0.3);
        const Vec ahead = point_on(lane, along + 0.3);
        const double strength = maths::min(2 * maths::min(along - 1.3, end - along), 1);
        if (strength <= 0) continue;
        pen_at((behind + ahead) / 2, 0.4, facing_.angle(angle_of(ahead - behind)))
            .strokes({{-0.4, -0.8}, {0.4, 0}, {-0.4, 0.8}}, 0.5,
                     mix(season_.path, season_.verge, strength));
      }
    }
  }

 private:
  static constexpr Vec field{field_width, field_height};
  /// In tiles. Further from the field, the surround is bare.
  static constexpr int depth = 16;

  Pen pen_at(Vec at, double size, double angle = 0) const {
    return Pen(canvas_, facing_.point(at), size, angle).edged(0.04);
  }

  void box(const Box& area, double corner, Colour colour, double outline = 0) {
    canvas_.box(facing_.point((area.low + area.high) / 2), facing_.point(area.high - area.low),
                colour, {.outline = outline, .corner = corner});
  }

  /// The same for a cell on every frame and for every player.
  Random chance_at(Cell cell) const { return Random(Id::of(cell).bits + (seed_ << 20)); }

  /// Bushes and flowers, dim enough for the HUD to stand out over them.
  void draw_surround() {
    canvas_.background(season_.surround);
    constexpr int step = 2;

    const Box seen = Box::between(facing_.point(canvas_.to_world({})),
                                  facing_.point(canvas_.to_world(canvas_.screen_size())))
                         .grown(step);
    for (int y = -depth; y < field_height + depth; y += step) {
      for (int x = -depth; x < field_width + depth; x += step) {
        if (!seen.contains({x, y}) || Box{{}, field}.grown(-1).contains({x, y})) continue;
        Random random = chance_at({x, y});
        const Vec at = Vec{x, y} + random.point(0.7);
        const double size = random.real(0.8, 1.3);
        const double turn = random.angle();
        if (random.chance(0.35)) {
          draw_bush(pen_at(at, 1.15 * size), season_);
        } else if (random.chance(0.5)) {
          draw_tuft(pen_at(at, 0.4 * size), palette::lighter(season_.bush, 0.08));
        } else {
          draw_bloom(pen_at(at, 0.3 * size, turn), mix(season_.bush, season_.flowers[0], 0.5));
        }
      }
    }
  }

  void draw_lawn() {
    const Box lawn = Box{{}, field}.grown(0.05);
    box(lawn, 0.3, season_.lawn);
    for (int y = 0; y < field_height; ++y) {
      for (int x = y % 2; x < field_width; x += 2) {
        if (ground_at({x, y}) == Ground::soil) box({{x, y}, {x + 1, y + 1}}, 0.14, season_.stripe);
      }
    }
    box(lawn.grown(0.05), 0.35, palette::darker(season_.surround, 0.55), 0.12);
  }

  Ground ground_at(Cell cell) const {
    return on_field(cell) ? board_.ground[index_of(cell)] : Ground::soil;
  }

  /// A patch reaches into the water to its left, so that the two make one pond.
  Box pool_of(const Patch& patch) const {
    const Vec corner{patch.corner.x, patch.corner.y};
    const bool joined = ground_at({patch.corner.x - 1, patch.corner.y}) == Ground::water;
    return {corner - Vec{joined ? 2 : 0, 0}, corner + Vec{patch.size.x, patch.size.y}};
  }

  void draw_water() {
    const auto layer = [this](double inset, Colour colour) {
      for (const Patch& patch : stage_.patches) {
        if (patch.ground == Ground::water) box(pool_of(patch).grown(-inset), 0.6 - inset, colour);
      }
    };
    layer(0.02, palette::darker(palette::water, 0.6));
    layer(0.07, Colour::hex(0xa9e3f2));
    layer(0.18, Colour::hex(0x62bfe6));
  }

  void draw_paths() {
    const auto layer = [this](double width, Colour colour) {
      for (const Route& route : stage_.routes) {
        for (std::size_t i = 1; i < route.size(); ++i) {
          canvas_.line(facing_.point(centre_of(route[i - 1])), facing_.point(centre_of(route[i])),
                       width, colour);
        }
      }
    };
    layer(1, season_.verge);
    layer(0.88, season_.path);
  }

  void draw_bloom(const Pen& pen, Colour colour) const {
    if (season_.autumn) return draw_fallen_leaf(pen, colour);
    draw_flower(pen, colour);
  }

  /// Small and faint, so that nothing is taken for an orb or a bug.
  void decorate(Cell cell) {
    Random random = chance_at(cell);
    const Vec at = centre_of(cell) + random.point(0.24);
    const double turn = random.angle();
    const double pick = random.real();
    const Ground ground = ground_at(cell);
    if (ground == Ground::soil && pick < 0.14) {
      draw_tuft(pen_at(at, 0.26), palette::darker(season_.lawn, 0.14));
    } else if (ground == Ground::soil && pick < 0.24) {
      draw_bloom(pen_at(at, season_.autumn ? 0.3 : 0.22, turn),
                 season_.flowers[pick < 0.2 ? 0 : 1]);
    } else if (ground == Ground::path && pick < 0.5) {
      pen_at(at, 0.1 + (0.16 * pick), turn)
          .stroke({-0.3, 0}, {0.3, 0}, 1, mix(season_.path, season_.verge, 0.3));
    } else if (ground == Ground::water && pick < 0.3) {
      const double drift = 0.15 * maths::sin((0.5 * canvas_.seconds()) + turn);
      draw_lily(pen_at((at + centre_of(cell)) / 2, 0.62, turn + drift).edged(0.015), pick < 0.12);
    } else if (ground == Ground::water && pick < 0.7) {
      const double swell = maths::sin(canvas_.seconds() + turn);
      pen_at((at + centre_of(cell)) / 2, 0.3 + (0.08 * swell))
          .stroke({-1, 0}, {1, 0}, 0.3, colours::white.faded(0.3 + (0.2 * swell)));
    }
  }

  void draw_obstacle(const Patch& patch) {
    const Vec size{patch.size.x, patch.size.y};
    const Pen pen = pen_at(Vec{patch.corner.x, patch.corner.y} + (size / 2), size.x);
    if (patch.ground == Ground::tree) draw_tree(pen, season_);
    if (patch.ground == Ground::rock) draw_rock(pen);
  }

  Canvas& canvas_;
  const Stage& stage_;
  const Board& board_;
  const Season& season_;
  Facing facing_;
  std::uint64_t seed_;
};

}  // namespace towers::art
