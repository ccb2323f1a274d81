#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../art/bugs.hpp"
#include "theme.hpp"

namespace towers::hud {

struct Tip {
  /// One with no value is a sentence, and may wrap.
  struct Line {
    std::string text;
    std::string value;
    std::optional<EnemyKind> bug;
  };

  std::string title;
  std::vector<Line> lines;
  std::string shortcut;
};

inline constexpr double tip_width = 232;

/// Lays a tip out from `top_left`, and returns its height. It draws only if `visible`.
inline double set_tip(Painter painter, const Tip& tip, Vec top_left, bool visible) {
  constexpr double margin = 11;
  const auto write = [&](Vec at, std::string_view text, const TextStyle& style) {
    if (visible) painter.text(at, text, style);
  };
  Box rest = Box{top_left, top_left + Vec{tip_width, 1000}}.grown(-margin);
  Box title = cut_top(rest, 20, 2);
  if (!tip.shortcut.empty()) {
    const Box key = cut_right(title, painter.text_width(tip.shortcut, bold(12)) + 14, 4);
    if (visible) draw_sheet(painter, key, old_paper, 5);
    write(key.centre(), tip.shortcut, bold(12, Align::centre));
  }
  write(left_of(title), tip.title, bold(15, Align::left, width(title)));

  for (const Tip::Line& line : tip.lines) {
    if (line.value.empty()) {
      const TextStyle style = plain(13, Align::left, width(rest), faint_ink);
      for (const auto part : painter.wrap(line.text, style))
        write(left_of(cut_top(rest, 17)), part, style);
      continue;
    }
    Box row = cut_top(rest, line.bug ? 28 : 18);
    if (line.bug && visible)
      draw_bug(painter, *line.bug, cut_left(row, 26, 4).centre(), 24, -maths::pi / 2);
    write(right_of(row), line.value, bold(13, Align::right));
    TextStyle style = plain(13, Align::left, width(row) - 8);
    style.max_width -= painter.text_width(line.value, bold(13));
    style.bold = line.bug.has_value();
    write(left_of(row), line.text, style);
  }
  return rest.low.y - top_left.y + margin - 2;
}

/// Above or below `subject`, whichever has more room.
inline void draw_tip(Painter painter, const Tip& tip, const Box& subject, const Box& room) {
  const Vec size{tip_width, set_tip(painter, tip, {}, false)};
  const bool below = subject.centre().y < room.centre().y;
  const Vec corner{subject.centre().x - (size.x / 2),
                   below ? subject.high.y + 8 : subject.low.y - 10 - size.y};
  const Box box = kept_inside({corner, corner + size}, room.grown(-5));
  draw_sheet(painter, box, paper, 10, 2);
  set_tip(painter, tip, box.low, true);
}

}  // namespace towers::hud
