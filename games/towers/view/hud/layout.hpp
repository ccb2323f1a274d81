#pragma once

#include <cstdint>

#include "../facing.hpp"
#include "boxes.hpp"

// Where everything goes on a screen of any shape.
namespace towers::hud {

enum class Format : std::uint8_t {
  wide,  ///< A desktop: a bar above the field, and a panel on its right.
  tall,  ///< An upright phone: a bar above, and a dock below.
  low,   ///< A phone on its side: a column on the left.
};

/// The field as it lies on the screen.
struct Field {
  Box box{{}, {field_width, field_height}};
  Facing facing;

  Vec tiles() const { return facing.point({field_width, field_height}); }
  double scale() const { return width(box) / tiles().x; }
  Vec to_screen(Vec spot) const { return box.low + (facing.point(spot) * scale()); }
  Vec to_field(Vec point) const { return facing.point((point - box.low) / scale()); }
  Box box_of(Tile tile) const {
    return Box::centred(to_screen(centre_of(tile)), Vec{scale(), scale()});
  }

  void point_camera(Canvas& canvas) const {
    const Vec screen = canvas.screen_size();
    canvas.fit(((screen / 2) - box.low) / scale(), screen / scale());
  }
};

struct Layout {
  Format format{};
  Box screen;
  Box garden;           ///< What the panels leave for the field.
  Box bar, dock, side;  ///< The wooden panels. Some formats have only two.
  Box lives, wave, forecast, call, speed, pause, team, level, queue;
  Box tray, redeal;  ///< The cards, and their buttons. Empty while they are folded away.
  Box upgrades;

  bool folds() const { return format != Format::wide; }
};

inline constexpr double bar_height = ui::page_buttons.high.y;
inline constexpr double page_buttons_width = ui::page_buttons.high.x;
inline constexpr double gap = 6;

inline void lay_wide(Layout& to) {
  Box bar = to.bar = cut_top(to.garden, bar_height);
  Box side = to.side = cut_right(to.garden, maths::clamp(width(to.screen) * 0.205, 240, 320));
  to.dock = cut_bottom(to.garden, 38);
  to.team = to.dock.grown(-5);

  bar = bar.grown(-8);
  bar.low.x = page_buttons_width;
  to.level = cut_right(bar, width(side) - 16, 16);
  to.lives = cut_left(bar, 76, gap);
  to.wave = cut_left(bar, maths::min(width(bar) * 0.25, 150), gap);
  to.pause = cut_right(bar, 48, gap);
  to.speed = cut_right(bar, 48, gap);
  to.call = cut_right(bar, maths::min(width(bar) * 0.36, 150), gap);
  to.forecast = cut_right(bar, maths::min(width(bar), 300));

  side = side.grown(-8);
  to.queue = cut_top(side, 72, 10);
  to.tray = cut_top(side, maths::min(height(side) - 52, 342), gap);
  to.redeal = cut_top(side, 46, 10);
  to.upgrades = side;
}

inline void lay_tall(Layout& to, bool unfolded) {
  constexpr double row = 46;
  constexpr double cards = 150;
  Box bar = to.bar = cut_top(to.garden, bar_height);
  bar = bar.grown(-4);
  bar.low.x = page_buttons_width;
  to.team = cut_bottom(bar, 24, 3);
  to.lives = cut_left(bar, 68, 4);
  to.wave = bar;

  to.dock = cut_bottom(to.garden, (2 * row) + (3 * gap) + (unfolded ? cards + gap : 0));
  Box dock = centred(to.dock.grown(-gap), {560, height(to.dock)});
  to.queue = cut_bottom(dock, row, gap);
  to.level = cut_right(to.queue, 132, gap);
  if (unfolded) to.tray = cut_top(dock, cards, gap);
  to.pause = cut_right(dock, row, gap);
  to.speed = cut_right(dock, row, gap);
  to.call = cut_right(dock, width(dock) * 0.38, gap);
  (unfolded ? to.redeal : to.forecast) = dock;
}

inline void lay_low(Layout& to, bool unfolded) {
  to.dock = cut_left(to.garden, page_buttons_width + 10);
  if (unfolded) {
    to.side = cut_right(to.garden, 224);
    to.tray = to.side.grown(-gap);
    to.redeal = cut_bottom(to.tray, 46, gap);
  }
  Box column = to.dock.grown(-5);
  column.low.y = bar_height - 4;
  const double spare = height(column) - 232;
  to.wave = cut_top(column, 28, 4);
  to.lives = cut_left(to.wave, 60, 4);
  if (spare >= 28) to.team = cut_top(column, 24, 4);
  to.forecast = cut_top(column, touch_target, 4);
  to.call = cut_top(column, touch_target, 5);
  to.pause = cut_right(to.call, touch_target, 4);
  to.speed = cut_right(to.call, touch_target, 4);
  to.level = cut_bottom(column, 46, 5);
  to.queue = cut_bottom(column, maths::min(height(column), 96));
}

inline Layout lay_out(Vec screen, bool unfolded) {
  Layout layout{.screen = {{}, screen}, .garden = {{}, screen}};
  if (screen.y > screen.x) {
    layout.format = Format::tall;
    lay_tall(layout, unfolded);
  } else if (screen.x >= 1000 && screen.y >= 540) {
    lay_wide(layout);
  } else {
    layout.format = Format::low;
    lay_low(layout, unfolded);
  }
  return layout;
}

}  // namespace towers::hud
