#pragma once

#include <array>
#include <cstddef>

#include <tandem/view.hpp>

#include "../../rules.hpp"

namespace planets::hud {

/// Where each part of the display goes, in points. Thumbs get the lower corners.
struct Layout {
  Layout(Vec screen_size, Device device)
      : screen(screen_size),
        compact(maths::min(screen.x, screen.y) < 520),
        narrow(screen.x < 600),
        touch(device == Device::touch),
        text(compact ? 12 : 14) {
    const double edge = compact ? 10 : 14;
    const double map_side = compact ? 88 : 148;
    const double score_height = compact ? 46 : 56;
    const double side_room = maths::max(ui::page_buttons.high.x, map_side + edge) + 8;
    const double score_half = maths::min((screen.x / 2) - side_room, compact ? 170 : 230);
    score = {{narrow ? ui::page_buttons.high.x : (screen.x / 2) - score_half, edge},
             {narrow ? screen.x - edge : (screen.x / 2) + score_half, edge + score_height}};

    const double map_top = narrow ? score.high.y + 6 : edge;
    map = {{screen.x - edge - map_side, map_top}, {screen.x - edge, map_top + map_side}};
    feed = {edge, ui::page_buttons.high.y + text};
    if (compact) feed_rows = narrow && screen.y < 700 ? 2 : 3;
    feed_width = narrow ? map.low.x - (2 * edge) : maths::min(0.28 * screen.x, 320);

    const Vec vitals_half = compact ? Vec{72, 16} : Vec{130, 21};
    vitals = Box::centred({screen.x / 2, screen.y - edge - 6 - vitals_half.y}, 2 * vitals_half);
    leap = {screen - Vec{1, 1} * (narrow ? 54 : 68), 36};
    leap.centre.y -= narrow ? 14 : 0;

    status = {screen.x / 2, narrow ? map.high.y + 14 : score.high.y + 22};
    headline = {screen.x / 2, maths::max(0.26 * screen.y, status.y + 40)};
    hint = {screen.x / 2, narrow ? 0.66 * screen.y : vitals.low.y - 30};
  }

  /// What an arrow on the border must not hide behind.
  std::array<Box, 6> panels(const Box& news) const {
    const Box button = Box::centred(leap.centre, Vec{2, 2} * leap.radius);
    return {ui::page_buttons, score, map, news, vitals, touch ? button : vitals};
  }

  Vec screen;
  bool compact;  ///< A phone, either way up.
  bool narrow;   ///< An upright phone.
  bool touch;
  double text;  ///< The size of small text.
  Box score, map, vitals;
  Circle leap;
  Vec feed, status, headline, hint;
  double feed_width = 0;
  std::size_t feed_rows = 5;
};

}  // namespace planets::hud
