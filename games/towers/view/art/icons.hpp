#pragma once

#include <tandem/view.hpp>

#include "emblems.hpp"
#include "scenery.hpp"

// Pictures for the HUD. `size` is the side of the square that one fills.
namespace towers {

inline void draw_orb(Painter painter, int grade, Vec centre, double size) {
  art::draw_gem({painter, centre, size}, grade);
}

inline void draw_honey(Painter painter, Vec centre, double size) {
  art::draw_pot({painter, centre, size}, 0.85);
}

/// The towers that a card grants; or what it improves, beside the tower that it serves.
inline void draw_card_icon(Painter painter, const Card& card, Vec centre, double size) {
  constexpr double tilt = -0.6;
  if (card.tower && card.grants > 0) {
    const double each = card.grants == 1 ? 1 : 0.7;
    for (int i = 0; i < card.grants; ++i) {
      const double across = card.grants == 1 ? 0 : (1.0 * i / (card.grants - 1)) - 0.5;
      draw_tower(painter, *card.tower, centre + (Vec{1, 1} * (across * (1 - each) * size)),
                 each * size, tilt);
    }
    return;
  }
  const art::Pen pen = art::Pen(painter, centre, size).edged(0.028 * size);
  const auto emblems = art::emblems_of(card);
  const bool for_one_kind = card.tower && !card.for_all;
  if (!for_one_kind && emblems.size() == 1) return emblems[0](pen);
  if (for_one_kind) {
    draw_tower(painter, *card.tower, centre - (Vec{0.1, 0.1} * size), 0.8 * size, tilt);
  } else {
    emblems[0](pen.part({-0.18, -0.18}, 0.82));
  }
  const art::Pen badge = pen.part({0.46, 0.46}, 0.5);
  badge.ball({}, 1, palette::paper);
  emblems[for_one_kind ? 0 : 1](badge.part({}, 0.86).edged(0.016 * size));
}

/// As large as fits in the middle of `box`.
inline void draw_stage_map(Painter painter, StageNumber stage, const Box& box) {
  const art::Season& season = art::season_of(stage);
  const Vec field{field_width, field_height};
  const Vec room = box.high - box.low;
  const double tile = maths::min(room.x / field.x, room.y / field.y);
  const Vec origin = ((box.low + box.high) - (field * tile)) / 2;
  const auto place = [&](Cell cell) {
    return origin + (Vec{maths::max(cell.x, 0) + 0.5, cell.y + 0.5} * tile);
  };

  painter.box(origin + (field * (tile / 2)), field * tile, season.lawn, {.corner = tile});
  for (const Patch& patch : art::stage_of(stage).patches) {
    const Vec size = Vec{patch.size.x, patch.size.y} * tile;
    const Vec centre = place(patch.corner) + ((size - Vec{tile, tile}) / 2);
    if (patch.ground == Ground::water)
      painter.box(centre, size, palette::water, {.corner = tile / 3});
    if (patch.ground == Ground::tree) art::draw_tree({painter, centre, size.x}, season);
    if (patch.ground == Ground::rock) art::draw_rock({painter, centre, size.x});
  }
  const auto& routes = art::stage_of(stage).routes;
  for (const bool verge : {true, false}) {
    for (const Route& route : routes) {
      for (std::size_t i = 1; i < route.size(); ++i) {
        painter.line(place(route[i - 1]), place(route[i]), (verge ? 1.25 : 0.9) * tile,
                     verge ? season.verge : season.path);
      }
    }
  }
  for (const Route& route : routes) art::draw_burrow({painter, place(route[0]), 1.7 * tile});
  draw_honey(painter, place(routes[0][routes[0].size() - 1]), 2.8 * tile);
}

}  // namespace towers
