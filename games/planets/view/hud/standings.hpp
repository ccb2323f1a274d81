#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

// Tables of players.
namespace planets::hud {

struct Standing {
  const Player* player;
  int place;
  bool own;
};

/// The best `rows` of a team, or of both for `Team::none`. The own player is never left out.
inline std::vector<Standing> best_players(const Situation& s, Team team, std::size_t rows) {
  const auto merit = [](const Player& p) { return ((p.kills + p.captures) * 1000) - p.deaths; };
  std::vector<Standing> best;
  for (const auto [id, owner, player] : s.frame.all<Player>()) {
    if (team != Team::none && player.team != team) continue;
    const int own_merit = merit(player);
    const auto worse = std::ranges::find_if(
        best, [&](const Standing& other) { return merit(*other.player) < own_merit; });
    best.insert(worse, {&player, 0, owner == s.frame.me()});
  }
  for (std::size_t i = 0; i < best.size(); ++i) {
    best[i].place = static_cast<int>(i) + 1;
    if (i >= rows && best[i].own) best[rows - 1] = best[i];
  }
  best.resize(std::min(rows, best.size()));
  return best;
}

inline double row_height(const Layout& layout) { return 1.75 * layout.text; }

/// A heading and a row for each player, downwards from the middle of the table's top edge.
inline void draw_table(Painter screen, Vec top, double width, const ui::Phrase& heading,
                       const std::vector<Standing>& rows, const Layout& layout) {
  const double text = layout.text;
  const double column = 3.6 * text;
  const double left = top.x - (width / 2);
  double y = top.y + (row_height(layout) / 2);
  const auto cells = [&](const std::array<std::string, 3>& each, const TextStyle& style) {
    double x = left + width - (2.5 * column);
    for (const std::string& cell : each) {
      screen.text({x, y}, cell, style);
      x += column;
    }
  };

  screen.text({left + 6, y}, heading.text,
              {.size = text + 1, .colour = heading.colour, .align = Align::left, .bold = true});
  cells({"planets", "kills", "deaths"}, {.size = text - 2, .colour = colours::mist});
  for (const auto& [player, place, own] : rows) {
    y += row_height(layout);
    if (own) screen.box({top.x, y}, {width, row_height(layout)}, gold.faded(0.16), {.corner = 6});
    const Colour person = own ? gold : colours::white;
    const Colour ink = player->bot ? colours::mist : person;
    screen.text({left + text, y}, digits(place), {.size = text - 1, .colour = colours::mist});
    draw_badge(screen, {left + (2.4 * text), y}, 0.3 * text, player->team,
               colour_of(player->team).faded(player->alive ? 1 : 0.3));

    const double name_left = left + (3.3 * text);
    const TextStyle name{.size = text,
                         .colour = ink,
                         .align = Align::left,
                         .bold = !player->bot,
                         .max_width = width - (3.3 * text) - (3 * column)};
    screen.text({name_left, y}, player->name, name);
    if (player->bot) {
      screen.text({name_left + screen.text_width(player->name, name) + 5, y + 1}, "bot",
                  {.size = text - 3, .colour = ink.faded(0.6), .align = Align::left});
    }
    cells({digits(player->captures), digits(player->kills), digits(player->deaths)},
          {.size = text, .colour = ink});
  }
}

/// Both teams' tables, shown while a key is held, or from one tap on the score bars to the next.
class Scoreboard {
 public:
  void input(const Controls& controls) {
    if (controls.device() != Device::touch) {
      open_ = controls.down(Key::tab) || controls.down(Key::pad_select);
    } else if (controls.pressed(Key::tab)) {
      open_ = !open_;
    } else if (controls.pressed(Key::aim_finger)) {
      open_ = false;
    }
  }

  bool open() const { return open_; }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas) const {
    canvas.controls().touch_zone(layout.score.grown(6), Key::tab);
    if (!open_) return;
    constexpr double gap = 12;
    const bool stacked = layout.narrow;
    const double ceiling = maths::max(layout.score.high.y, ui::page_buttons.high.y) + 4;
    const double room = (layout.screen.y - ceiling - (4 * gap)) / (stacked ? 2 : 1);
    const auto most = static_cast<std::size_t>(maths::max((room / row_height(layout)) - 1, 1));
    const std::array teams{s.player.team, rival_of(s.player.team)};
    const std::array tables{best_players(s, teams[0], most), best_players(s, teams[1], most)};

    const auto rows = static_cast<double>(std::max(tables[0].size(), tables[1].size()));
    const Vec table{maths::min((layout.screen.x / (stacked ? 1 : 2)) - (3 * gap), 28 * layout.text),
                    (rows + 1) * row_height(layout)};
    const Vec step = stacked ? Vec{0, table.y + gap} : Vec{table.x + (2 * gap), 0};
    const Vec size = table + step + Vec{2 * gap, 2 * gap};
    const Vec middle{layout.screen.x / 2, maths::max(layout.screen.y / 2, ceiling + (size.y / 2))};
    canvas.screen().box(middle, size, colours::night.faded(0.93), {.corner = 14});
    Vec top = middle - (step / 2) - Vec{0, table.y / 2};
    for (std::size_t i = 0; i < teams.size(); ++i) {
      draw_table(canvas.screen(), top, table.x, phrase_of(teams[i]), tables[i], layout);
      top += step;
    }
  }

 private:
  bool open_ = false;
};

}  // namespace planets::hud
