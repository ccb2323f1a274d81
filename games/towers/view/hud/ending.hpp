#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "../sounds.hpp"
#include "menu.hpp"
#include "team.hpp"

namespace towers::hud {

/// The end screen. Its results are the same on every page, but for the frame around the own row.
class Ending {
 public:
  /// Its buttons wait this long, or a click or key meant for the run would dismiss it.
  static constexpr double settling_seconds = 1;

  void open(const Situation& s) {
    opened_at_ = s.now();
    page_ = 0;
    s.speaker.announce(std::string(title_of(s.run)) + " " + summary_of(s) + ".");
    s.speaker.play(s.run.phase == Phase::won ? sounds::win : sounds::loss);
    s.speaker.vibrate(250ms);
  }

  void draw(const Situation& s) {
    const Format format = s.layout.format;
    const bool settled = s.now() - opened_at_ > settling_seconds;
    const auto rows =
        static_cast<double>(std::clamp<std::size_t>(s.frame.all<Player>().size(), 2, 12));
    const double table = rows * row_height;
    Box page =
        draw_page(s, format == Format::tall ? Vec{520, 352 + table}
                                            : Vec{800, format == Format::low ? 380 : 370 + table});
    Box next = format == Format::low ? cut_right(page, maths::min(width(page) * 0.34, 250), 14)
                                     : cut_bottom(page, format == Format::wide ? 150 : 162, 10);
    Box buttons = centred(cut_bottom(next, 52, 10), {480, 52});
    draw_stages(s, next, settled);
    if (s.run.phase == Phase::won) {
      const Box endless = cut_left(buttons, (width(buttons) - gap) / 2, gap);
      s.widgets.button(s.screen(), {endless, settled ? sends(KeepGoing{}) : Action{}, Key::k},
                       "Keep going", honey, 20);
      s.widgets.explain(endless, "Keep going", "Endless waves, with the towers that you have", "K");
    }
    draw_start(s, buttons, "Play again", settled);

    const bool cramped = format == Format::low;
    const Box title = cut_top(page, cramped ? 28 : 42);
    s.screen().text(middle(title), title_of(s.run),
                    bold(height(title) * 0.76, Align::centre, width(title)));
    draw_paragraph(s.screen(), cut_top(page, format == Format::tall ? 40 : 26, cramped ? 0 : 6),
                   summary_of(s), plain(14, Align::centre));
    draw_table(s, page);
  }

 private:
  static constexpr double row_height = 30;

  struct Row {
    Member member;
    Figures figures;
  };

  static std::string_view title_of(const Run& run) {
    if (run.phase == Phase::won) return "The honey is safe!";
    return run.endless ? "A brave last stand!" : "The bugs got the honey!";
  }

  static std::string summary_of(const Situation& s) {
    const auto* found = s.frame.find<Result>(run_id);
    const Result result = found != nullptr ? *found : Result{};
    const int seconds = result.seconds % 60;
    return std::string(stage_of(s.run.stage).name) + ", wave " + number(s.run.wave) + ", in " +
           number(result.seconds / 60) + (seconds < 10 ? ":0" : ":") + number(seconds) +
           ". Bugs stopped: " + grouped(result.deaths) + ". Got through: " + grouped(result.leaks);
  }

  /// The most damage first.
  static std::vector<Row> rows_of(const Situation& s) {
    std::vector<Row> rows;
    for (const Member& member : members_of(s)) {
      if (const auto* figures = s.frame.find<Figures>(Id::of(member.player)))
        rows.push_back({member, *figures});
    }
    std::ranges::sort(rows, {}, [](const Row& row) {
      return std::pair(-row.figures.damage, row.member.player.number);
    });
    return rows;
  }

  static std::string brief(int value) {
    if (value < 100'000) return grouped(value);
    return value < 1'000'000 ? number(value / 1000) + "k" : decimal(value / 1e6) + "M";
  }

  /// Takes the figures' columns off the right of a line.
  static void draw_cells(Painter painter, Box& line, const std::array<std::string, 5>& cells,
                         TextStyle style) {
    constexpr std::array shares{0.16, 0.12, 0.12, 0.135, 0.115};
    const double whole = width(line);
    line.high.x -= 8;
    for (std::size_t i = cells.size(); i-- > 0;) {
      const Box cell = cut_right(line, whole * shares[i]);
      style.max_width = width(cell) - 3;
      painter.text(right_of(cell), cells[i], style);
    }
  }

  void draw_table(const Situation& s, Box box) {
    Painter screen = s.screen();
    const std::vector<Row> rows = rows_of(s);
    const double size = width(box) < 420 ? 13 : 15;
    Box heading = cut_top(box, 22);
    draw_cells(screen, heading, {"Damage", "Kills", "Orbs", "Towers", "Cards"},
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
      draw_member_badge(screen, middle(cut_left(line, row_height)), 11, member);
      screen.text(left_of(line), member.name, bold(size, Align::left, width(line)));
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
    s.screen().text(middle(box), std::to_string(page_ + 1) + " / " + std::to_string(pages),
                    bold(14, Align::centre));
  }

  double opened_at_ = 0;
  std::size_t page_ = 0;
};

}  // namespace towers::hud
