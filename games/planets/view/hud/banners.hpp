#pragma once

#include <array>

#include "standings.hpp"

// What fills the middle of the screen between the spells of play.
namespace planets::hud {

inline constexpr double title_seconds = 4;

inline void draw_title(const Situation& s, const Layout& layout, Canvas& canvas, double age) {
  const double opacity = ui::fade(age, title_seconds);
  const Team team = s.player.team;
  const Vec at = layout.headline;
  const double text = layout.text;
  // Only one of the two names says which colour to look for.
  const std::string heading =
      "You are on team " + std::string(name_of(team)) + (team == Team::decla ? " (blue)" : "");
  const TextStyle large{.size = 1.7 * text, .colour = ink_of(team).faded(opacity), .bold = true};
  Painter screen = canvas.screen();
  const double width = screen.text_width(heading, large) + (2 * text);

  ui::plate(screen, at, {maths::max(width + (3 * text), 24 * text), 5.2 * text}, 1.15 * opacity);
  draw_badge(screen, at - Vec{(width / 2) - (0.6 * text), 0.8 * text}, 0.6 * text, team,
             colour_of(team).faded(opacity));
  screen.text(at + Vec{text, -0.8 * text}, heading, large);
  screen.text(at + Vec{0, 1.2 * text},
              "Hold planets to score. First to " + digits(s.match.score_limit) + " wins.",
              {.size = text, .colour = colours::white.faded(opacity), .max_width = 23 * text});
}

inline void draw_death(const Situation& s, const Layout& layout, Canvas& canvas) {
  const double delay = to_seconds(vitals::respawn_delay);
  const double left = s.lookout.respawn.seconds();
  const double opacity = maths::clamp((delay - left) / 0.5, 0, 1);
  const double text = layout.text;
  Painter screen = canvas.screen();
  screen.box(layout.screen / 2, layout.screen, colours::night.faded(0.35 * opacity));

  const std::array<ui::Phrase, 2> cause{
      {{"Shot by"}, phrase_of(s.frame.find<Player>(s.lookout.killer))}};
  ui::caption(screen, layout.headline, cause,
              {.size = 1.6 * text,
               .colour = colours::white.faded(opacity),
               .bold = true,
               .max_width = layout.screen.x - 24});

  const Vec dial{layout.screen.x / 2, 0.7 * layout.screen.y};
  screen.circle(dial, 3.2 * text, colours::night.faded(0.72 * opacity));
  screen.arc(dial, 2.9 * text, -maths::pi / 2, maths::tau * (1 - (left / delay)), 3,
             colour_of(s.player.team).faded(opacity));
  screen.text(dial - Vec{0, 1.2 * text}, "back in",
              {.size = text - 1, .colour = colours::mist.faded(opacity)});
  screen.text(dial + Vec{0, 0.6 * text}, digits(std::ceil(left)),
              {.size = 2.2 * text, .colour = colours::white.faded(opacity), .bold = true});
}

inline void draw_confetti(Canvas& canvas, Team team, double age) {
  const Vec size = canvas.screen_size();
  const std::array inks{colour_of(team), gold, colours::white};
  Random random;
  for (std::size_t i = 0; i < 90; ++i) {
    const double across = random.real(0, size.x);
    const double above = random.real(0, 0.8);
    const double pace = random.real(0.16, 0.32);
    const double spin = (age + above) * random.real(2, 6);
    const Vec at{across + (14 * maths::sin(spin / 2)), size.y * ((pace * age) - above)};
    canvas.screen().line(at, at + direction(spin) * 6, 3, inks[i % inks.size()]);
  }
}

/// The result, the best players, and the time until the next match.
inline void draw_ending(const Situation& s, const Layout& layout, Canvas& canvas, double age) {
  const Team winner = s.match.winner;
  const bool won = winner == s.player.team;
  if (won) draw_confetti(canvas, winner, age);

  const double text = layout.text;
  const auto best = best_players(s, Team::none, layout.screen.y < 480 ? 4 : 5);
  const double table_height = static_cast<double>(best.size() + 1) * row_height(layout);
  const Vec size{maths::min(layout.screen.x - 24, 30 * text), table_height + (11.5 * text)};
  // It slides in late, so that the winning moment is seen first.
  const double away = maths::exp(-maths::max(age - 0.7, 0) / 0.12);
  const Vec middle = layout.screen / 2 + Vec{0, 16 + (away * layout.screen.y)};
  const Vec top = middle - Vec{0, size.y / 2};

  Painter screen = canvas.screen();
  screen.box(middle, size, colours::night.faded(0.86), {.corner = 16});
  screen.box(middle, size, colour_of(winner), {.outline = 1.5, .glow = 12, .corner = 16});
  screen.text(top + Vec{0, 2.8 * text}, won ? "Victory" : "Defeat",
              {.size = 3 * text, .colour = won ? gold : colours::white, .bold = true});
  screen.text(top + Vec{0, 5.8 * text},
              std::string(name_of(winner)) + " wins, " + digits(s.match.score[winner]) + " to " +
                  digits(s.match.score[rival_of(winner)]),
              {.size = text + 2, .colour = ink_of(winner), .bold = true});
  draw_table(screen, top + Vec{0, 7.6 * text}, size.x - 24, {"Best players"}, best, layout);
  screen.text(top + Vec{0, size.y - (1.9 * text)},
              "Next match in " + digits(s.match.seconds_to_next), {.size = text + 1});
}

}  // namespace planets::hud
