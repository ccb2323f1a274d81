#pragma once

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// Two lanes that race to a flag. The own team's is on top.
class ScoreBars {
 public:
  void draw(const Situation& s, const Layout& layout, Canvas& canvas) {
    const Box& box = layout.score;
    const double height = box.size().y;
    Painter screen = canvas.screen();
    ui::plate(screen, box.centre(), box.size());
    const double start = box.low.x + (6.6 * layout.text);
    const double finish = box.high.x - (0.62 * height);

    double y = box.low.y + (0.3 * height);
    for (const Team team : {s.player.team, rival_of(s.player.team)}) {
      const double score = s.match.score[team];
      double& shown = shown_[team];
      shown = maths::min(maths::lerp(score, shown, maths::exp(-canvas.dt() / 0.2)), score);
      const double share = maths::min(shown / s.match.score_limit, 1);
      const bool own = team == s.player.team;
      const bool closing = share > 0.9 && !s.decided();

      screen.text({box.low.x + 10, y}, own ? "YOU" : "",
                  {.size = layout.text - 3, .colour = gold, .align = Align::left, .bold = true});
      screen.text(
          {start - 10, y}, digits(shown),
          {.size = layout.text, .colour = ink_of(team), .align = Align::right, .bold = true});
      const Vec runner{maths::lerp(start, finish, share), y};
      const double width = 0.14 * height;
      screen.line({start, y}, {finish, y}, width, colour_of(team).faded(0.22));
      screen.line({start, y}, runner, width, colour_of(team),
                  {.glow = closing ? 10 * pulse(canvas, 1.5) : 0});
      draw_badge(screen, runner, width + 0.5, team, colours::night);
      draw_badge(screen, runner, width - 1, team, ink_of(team));
      y += 0.4 * height;
    }
    draw_flag(canvas, {finish + (0.16 * height), box.low.y + (0.18 * height)}, 0.64 * height);
  }

 private:
  static void draw_flag(Canvas& canvas, Vec top, double height) {
    Painter screen = canvas.screen();
    const double cell = height / 7.5;
    screen.line(top, top + Vec{0, height}, 1.5, colours::white);
    for (int column = 0; column < 4; ++column) {
      const double wave = 0.25 * column * maths::sin((4 * canvas.seconds()) - column);
      for (int row = 0; row < 3; ++row) {
        screen.box(top + Vec{column + 0.5, row + 0.5} * cell + Vec{0, wave}, {cell, cell},
                   colours::white.faded((row + column) % 2 == 0 ? 1 : 0.15));
      }
    }
  }

  PerTeam<double> shown_;
};

}  // namespace planets::hud
