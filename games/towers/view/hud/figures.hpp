#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "team.hpp"

namespace towers::hud {

/// Each player's level and figures, on as many pages as they need.
class FiguresTable {
 public:
  static constexpr double row_height = 30;

  void draw(const Situation& s, Box box) {
    Painter screen = s.screen();
    const std::vector<Row> rows = rows_of(s);
    const double size = width(box) < 420 ? 13 : 15;
    Box heading = cut_top(box, 22);
    draw_cells(screen, heading, {"Damage", "Kills", "XP", "Towers", "Cards"},
               bold(size - 2, Align::right, 0, faint_ink));
    screen.text(left_of(heading) + Vec{4, 0}, "Level, player",
                bold(size - 2, Align::left, width(heading), faint_ink));

    const bool paged = rows.size() > count_in(height(box), row_height);
    const Box pager = paged ? cut_bottom(box, touch_target) : Box{};
    const std::size_t each = std::max<std::size_t>(count_in(height(box), row_height), 1);
    const std::size_t pages = std::max<std::size_t>((rows.size() + each - 1) / each, 1);
    page_ = std::min(page_, pages - 1);
    if (paged) draw_pager(s, centred(pager, {220, touch_target}), pages);

    for (std::size_t i = page_ * each; i < std::min((page_ + 1) * each, rows.size()); ++i) {
      const auto& [member, figures] = rows[i];
      Box line = cut_top(box, row_height - 2, 2);
      fill(screen, line, old_paper.faded(i % 2 == 0 ? 0.8 : 0.4), 8);
      if (member.player == s.frame.me()) frame_box(screen, line, honey, 8, 2.5);
      draw_cells(screen, line,
                 {brief(figures.damage), brief(figures.kills), brief(figures.experience),
                  number(figures.towers), number(figures.cards)},
                 plain(size, Align::right));
      draw_member_badge(screen, cut_left(line, row_height).centre(), 11, member);
      screen.text(left_of(line), member.name, bold(size, Align::left, width(line)));
    }
  }

 private:
  struct Row {
    Member member;
    Figures figures;
  };

  /// The most damage first.
  static std::vector<Row> rows_of(const Situation& s) {
    std::vector<Row> rows;
    for (const Member& member : members_of(s)) {
      if (const auto* figures = s.frame.find<Figures>(member.player))
        rows.push_back({member, *figures});
    }
    std::ranges::sort(rows, {}, [](const Row& row) {
      return std::pair(-row.figures.damage, row.member.player.number);
    });
    return rows;
  }

  static std::string brief(int value) {
    if (value < 100'000) return grouped(value);
    return value < 1'000'000 ? number(std::floor(value / 1e3)) + "k" : decimal(value / 1e6) + "M";
  }

  /// Takes the figures' columns off the right of a line.
  static void draw_cells(Painter painter, Box& line, const std::array<std::string, 5>& cells,
                         TextStyle style) {
    constexpr std::array shares{0.16, 0.11, 0.12, 0.14, 0.12};
    const double whole = width(line);
    line.high.x -= 8;
    for (std::size_t i = cells.size(); i-- > 0;) {
      const Box cell = cut_right(line, whole * shares[i]);
      style.max_width = width(cell) - 3;
      painter.text(right_of(cell), cells[i], style);
    }
  }

  void draw_pager(const Situation& s, Box box, std::size_t pages) {
    const auto turns_to = [this](std::size_t page) -> Action {
      return [this, page](Outbox<Towers>& /*outbox*/) { page_ = page; };
    };
    s.widgets.button(s.screen(),
                     {cut_left(box, 56), turns_to((page_ + pages - 1) % pages), Key::left}, "‹",
                     old_paper, 22);
    s.widgets.button(s.screen(), {cut_right(box, 56), turns_to((page_ + 1) % pages), Key::right},
                     "›", old_paper, 22);
    s.screen().text(box.centre(), std::to_string(page_ + 1) + " / " + std::to_string(pages),
                    bold(14, Align::centre));
  }

  std::size_t page_ = 0;
};

}  // namespace towers::hud
