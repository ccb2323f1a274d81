#pragma once

#include <array>

#include "../art/towers.hpp"
#include "builder.hpp"
#include "situation.hpp"

// What the builder shows on the field: ghosts, ranges, the handle and towers' tooltips.
namespace towers::hud {

inline Tip tip_of(TowerKind kind, const Upgrades& upgrades) {
  const TowerType& type = type_of(kind);
  const Stats stats = stats_of(kind, upgrades);
  Tip tip{.title = std::string(type.name), .lines = {{std::string(type.text)}}};
  const auto list = [&tip](bool applies, const char* what, std::string value) {
    if (applies) tip.lines.push_back({what, std::move(value)});
  };
  const auto bonus = [&list](const char* what, double share) {
    list(share > 0, what, "+" + percent(share));
  };
  list(true, "Damage", decimal(stats.damage));
  list(true, "Attacks a second", decimal(stats.rate));
  list(true, "Range", decimal(stats.range));
  list(stats.shots > 1, "Shots at once", decimal(stats.shots));
  list(stats.targets > 1, "Bugs hit", decimal(stats.targets));
  list(stats.pierce > 0, "Armour pierced", decimal(stats.pierce));
  list(stats.chill > 0, "Slows by", percent(stats.chill));
  list(stats.burn > 0 && stats.burn_seconds > 0, "Fire a second", decimal(stats.burn));
  list(stats.luck > 0, "Triple hits", percent(stats.luck));
  list(stats.finish > 0, "Finishes below", percent(stats.finish));
  bonus("Against chilled", stats.against_chilled);
  bonus("Against burning", stats.against_burning);
  bonus("Against both", stats.against_both);
  bonus("Against bosses", stats.against_bosses);
  bonus("For each neighbour", stats.per_neighbour);
  return tip;
}

inline void draw_range(const Situation& s, const Tower& tower, Colour colour) {
  Painter screen = s.screen();
  const Stats stats = stats_of(tower.kind, s.upgrades);
  const Box tile = s.field.box_of(tower.tile);
  const Vec at = tile.centre();
  const double reach = stats.range * s.field.scale();
  if (is_aimed(tower.kind)) {
    const Vec along = s.field.facing.point(direction(tower.aim));
    const Vec side = perpendicular(along) * (stats.area * s.field.scale());
    const Vec end = at + (along * reach);
    const std::array<Vec, 4> beam{at - side, end - side, end + side, at + side};
    screen.polygon(beam, colour.faded(0.28));
    screen.polygon(beam, ink.faded(0.4), {.outline = 4.5});
    screen.polygon(beam, colour.faded(0.9), {.outline = 2});
  } else {
    screen.circle(at, reach, colour.faded(0.17));
    screen.circle(at, reach + 1.5, ink.faded(0.35), {.outline = 1.5});
    screen.circle(at, reach, colour.faded(0.9), {.outline = 2});
  }
  frame_box(screen, tile, colour, 6, 2.5);
}

inline void draw_ghost(const Situation& s, const Tower& tower, double opacity) {
  const double angle = is_aimed(tower.kind) ? s.field.facing.angle(tower.aim) : resting_angle;
  draw_tower(s.screen(), tower.kind, s.field.box_of(tower.tile).centre(), s.field.scale(), angle,
             opacity);
}

inline void draw_preview(const Situation& s, const Builder::Preview& preview) {
  Painter screen = s.screen();
  const Box tile = s.field.box_of(preview.tower.tile);
  if (preview.from)
    screen.line(s.field.box_of(*preview.from).centre(), tile.centre(), 3, paper.faded(0.7));
  draw_range(s, preview.tower, preview.obstacle ? alarm : colours::white);
  draw_ghost(s, preview.tower, preview.obstacle ? 0.45 : 0.85);
  if (!preview.obstacle) return;
  // A cross, for those who cannot tell the red from the grass.
  const Box mark = tile.grown(-0.25 * width(tile));
  screen.line(mark.low, mark.high, 4, alarm);
  screen.line({mark.low.x, mark.high.y}, {mark.high.x, mark.low.y}, 4, alarm);
}

inline void draw_handle(const Situation& s, const Tower& tower, Vec at) {
  Painter screen = s.screen();
  const double radius = s.touch() ? 16 : 12;
  const double angle = s.field.facing.angle(tower.aim);
  screen.circle(at, radius, ink);
  screen.circle(at, radius - 2, honey);
  for (const double turn : {angle - (maths::pi / 2), angle + (maths::pi / 2)})
    screen.shape(shapes::triangle, at + (direction(turn) * radius * 0.36), radius * 0.34, turn,
                 ink);
}

inline Tip tip_of(const Tower& tower, const Situation& s) {
  Tip tip = tip_of(tower.kind, s.upgrades);
  tip.lines.push_back({"Built by " + ui::isolated(s.name_of(tower.builder))});
  tip.lines.push_back(
      {is_aimed(tower.kind) ? "Drag it to move, its handle to aim" : "Drag it to move"});
  if (is_aimed(tower.kind)) tip.shortcut = "T turns";
  return tip;
}

/// In the corner of the field that is furthest from it, so that its range stays in view.
inline void explain_selected(const Situation& s, const Tower& tower) {
  const Vec at = s.field.box_of(tower.tile).centre();
  const Box& field = s.field.box;
  const double inset = (tip_width / 2) + 8;
  const Vec corner{at.x < field.centre().x ? field.high.x - inset : field.low.x + inset,
                   at.y < field.centre().y ? field.high.y : field.low.y};
  s.widgets.show(tip_of(tower, s), {corner, corner});
}

inline void draw_building(const Situation& s, const Builder& builder) {
  for (const Orders::Planned& planned : builder.orders.towers()) {
    if (planned.ghost) draw_ghost(s, planned.tower, 0.65);
  }

  const Vec pointer = s.canvas.controls().screen_pointer();
  const std::optional<Builder::Preview> preview = builder.preview(pointer);
  const Tower* selected = builder.selected();
  const bool changing = preview && preview->from;
  if (selected != nullptr && !changing) {
    draw_range(s, *selected, honey);
    explain_selected(s, *selected);
  }
  if (preview) draw_preview(s, *preview);
  if (selected != nullptr && is_aimed(selected->kind)) {
    const Tower& lens = changing ? preview->tower : *selected;
    if (lens.tile == selected->tile) draw_handle(s, lens, builder.handle_of(lens));
  }

  const std::optional<Tile> tile = builder.tile_under(pointer);
  const Tower* hovered = tile ? builder.orders.tower_on(*tile) : nullptr;
  if (hovered == nullptr || hovered == selected || s.touch() || builder.dragging()) return;
  draw_range(s, *hovered, colours::white);
  const Box box = s.field.box_of(*tile);
  if (!s.widgets.asks_about(box)) return;
  // Clear of most ranges.
  s.widgets.show(tip_of(*hovered, s), box.grown(2.5 * s.field.scale()));
}

}  // namespace towers::hud
