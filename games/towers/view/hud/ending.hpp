#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "../sounds.hpp"
#include "figures.hpp"
#include "menu.hpp"

namespace towers::hud {

/// The end screen. Its results are the same on every page, but for the frame around the own row.
class Ending {
 public:
  /// Its buttons wait this long, or a click or key meant for the run would dismiss it.
  static constexpr double settling_seconds = 1;

  void open(const Situation& s) {
    opened_at_ = s.now();
    table_ = {};
    std::string line(title_of(s.run));
    for (const auto& [what, value] : facts_of(s))
      line.append(" " + what).append(": " + value + ".");
    s.speaker.announce(line);
    s.speaker.play(s.run.phase == Phase::won ? sounds::win : sounds::loss);
    s.speaker.vibrate(250ms);
  }

  void draw(const Situation& s) {
    const Format format = s.layout.format;
    const bool settled = s.now() - opened_at_ > settling_seconds;
    const auto rows =
        static_cast<double>(std::clamp<std::size_t>(s.frame.all<Player>().size(), 1, 12));
    const double table = rows * FiguresTable::row_height;
    Box page =
        draw_page(s, format == Format::tall ? Vec{520, 330 + table}
                                            : Vec{800, format == Format::low ? 380 : 340 + table});
    Box next = format == Format::low ? cut_right(page, maths::min(width(page) * 0.34, 250), 14)
                                     : cut_bottom(page, format == Format::wide ? 150 : 162, 10);
    Box buttons = centred(cut_bottom(next, 52, 10), {480, 52});
    draw_stages(s, next, settled);
    if (s.run.phase == Phase::won) {
      const Box endless = cut_left(buttons, (width(buttons) - gap) / 2, gap);
      s.widgets.button(s.screen(), {endless, settled ? sends(KeepGoing{}) : Action{}, Key::k},
                       "Keep going", honey, big_label(endless));
      s.widgets.explain(endless, "Keep going", "Endless waves, with the towers that you have", "K");
    }
    draw_start(s, buttons, "Play again", settled);

    const bool cramped = format == Format::low;
    const Box title = cut_top(page, cramped ? 28 : 42);
    s.screen().text(title.centre(), title_of(s.run),
                    bold(height(title) * 0.76, Align::centre, width(title)));
    draw_facts(s, cut_top(page, cramped ? 42 : 52, cramped ? 2 : 8));
    table_.draw(s, page);
  }

 private:
  struct Fact {
    std::string what, value;
  };

  static std::string_view title_of(const Run& run) {
    if (run.phase == Phase::won) return "The honey is safe!";
    return run.endless ? "A brave last stand!" : "The bugs got the honey!";
  }

  static std::array<Fact, 4> facts_of(const Situation& s) {
    const auto* found = s.frame.find<Result>();
    const Result result = found != nullptr ? *found : Result{};
    return {{{std::string(stage_of(s.run.stage).name), "Wave " + number(s.run.wave)},
             {"Time", ui::clock(result.seconds)},
             {"Bugs stopped", grouped(result.deaths)},
             {"Got through", grouped(result.leaks)}}};
  }

  static void draw_facts(const Situation& s, const Box& box) {
    const auto facts = facts_of(s);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      const Box cell = column_of(centred(box, {560, 40}), i, facts.size(), gap);
      s.screen().text(cell.centre() - Vec{0, 8}, facts[i].value,
                      bold(19, Align::centre, width(cell)));
      s.screen().text(cell.centre() + Vec{0, 12}, facts[i].what,
                      plain(12, Align::centre, width(cell), faint_ink));
    }
  }

  double opened_at_ = 0;
  FiguresTable table_;
};

}  // namespace towers::hud
