#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "buttons.hpp"
#include "layout.hpp"
#include "situation.hpp"
#include "words.hpp"

namespace realm::hud {

/// Rows of one height, from the top of `area` down.
class RankList {
 public:
  RankList(Painter screen, const Box& area, double height)
      : screen_(screen), row_(Box::at(area.low, {area.size().x, height})) {}

  void heading(std::string_view text) {
    screen_.text({row_.low.x + 4, row_.centre().y}, text,
                 {.size = 11, .colour = ink::signal, .align = Align::left, .bold = true});
    advance();
  }

  /// The player's own row is marked, and follows the others if it is not among them. Empty rows
  /// make up `places`.
  void ranks(std::span<const Rank> best, const Standing& own, int own_points, int places = 0) {
    bool listed = false;
    int place = 0;
    for (const Rank& rank : best) {
      listed = listed || rank.hero == own.hero;
      line(number(++place), rank.name, rank.points, rank.hero == own.hero);
    }
    while (place < places) line(number(++place), {}, 0, false);
    if (!listed) line("–", "You", own_points, true);
  }

 private:
  void line(std::string_view place, std::string_view name, int points, bool own) {
    if (own) fill(screen_, row_, ink::gold.faded(0.14));
    const double y = row_.centre().y;
    const std::string score = number(points);
    TextStyle style{.size = 13, .colour = ink::dim, .align = Align::right};
    screen_.text({row_.low.x + 18, y}, place, style);
    if (name.empty()) {
      fill(screen_, {{row_.low.x + 25, y}, {row_.high.x - 4, y + 1}}, ink::well);
      return advance();
    }
    style.colour = own ? ink::gold : ink::text;
    screen_.text({row_.high.x - 4, y}, score, style);
    style.max_width = row_.size().x - screen_.text_width(score, style) - 36;
    style.align = Align::left;
    screen_.text({row_.low.x + 25, y}, name, style);
    advance();
  }

  void advance() { row_ = Box::at({row_.low.x, row_.high.y}, row_.size()); }

  Painter screen_;
  Box row_;
};

inline Box boards_window(const Layout& layout) { return layout.window({480, 340}); }

inline void draw_boards(const Situation& s, const Layout& layout, Canvas& canvas,
                        Buttons& buttons) {
  const Box box = boards_window(layout);
  draw_window(canvas, buttons, box, "RANKINGS");
  const Box area{box.low + Vec{8, title_height}, box.high - Vec{8, 50}};
  const double height = std::floor(area.size().y / 12);
  const double middle = area.centre().x;

  RankList reign(canvas.screen(), {area.low, {middle - 5, area.high.y}}, height);
  reign.heading("THIS REIGN");
  reign.ranks(s.boards.reign, s.standing, s.reign_points(), s.boards.reign.capacity());
  RankList all_time(canvas.screen(), {{middle + 5, area.low.y}, area.high}, height);
  all_time.heading("ALL TIME");
  all_time.ranks(s.boards.all_time, s.standing, s.standing.points, s.boards.all_time.capacity());

  const arcade::Trophies& won = s.pack.trophies;
  canvas.screen().text({middle, box.high.y - 36},
                       "Trophies: " + number(won.planets) + " from Planets  ·  " +
                           number(won.towers) + " from Towers",
                       {.size = 13, .colour = won.total() > 0 ? ink::gold : ink::dim});
  canvas.screen().text({middle, box.high.y - 18},
                       "Heroes felled: " + number(s.standing.kills) +
                           "  ·  Your falls: " + number(s.standing.deaths),
                       {.size = 13, .colour = ink::dim});
}

/// The reign's first three, for a screen with room to spare.
inline void draw_leaders(const Situation& s, const Layout& layout, Canvas& canvas,
                         Buttons& buttons) {
  if (layout.compact || s.boards.reign.empty()) return;
  const auto best =
      std::span<const Rank>(s.boards.reign).first(std::min<std::size_t>(3, s.boards.reign.size()));
  const bool listed =
      std::ranges::any_of(best, [&s](const Rank& rank) { return rank.hero == s.standing.hero; });
  const double rows = static_cast<double>(best.size()) + (listed ? 1 : 2);
  const Box box = Box::at({layout.edge, ui::page_buttons.high.y + 6}, {176, (20 * rows) + 10});
  panel(canvas.screen(), box);
  buttons.add(box, {Deed::boards});
  RankList list(canvas.screen(), box.grown(-5), 20);
  list.heading("THIS REIGN");
  list.ranks(best, s.standing, s.reign_points());
}

}  // namespace realm::hud
