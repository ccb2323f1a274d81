#pragma once

#include <string>

#include "situation.hpp"

namespace towers::hud {

/// A visitor's button. Returns whether there is one.
inline bool draw_way_home(const Situation& s, const Box& box) {
  const auto* visit = s.frame.find<arcade::Visit>(s.frame.me());
  if (visit == nullptr) return false;
  const int won = visit->won.total();
  const std::string label = won == 0   ? "Go home"
                            : won == 1 ? "Take your trophy home"
                                       : "Take " + number(won) + " trophies home";
  s.widgets.button(s.screen(), {box, sends(arcade::GoHome{}), Key::h},
                   width(box) > 150 ? label : "Home", won > 0 ? honey : paper, 15);
  s.widgets.explain(box, "Go home", "Back through the portal, with all that you brought", "H");
  if (visit->barrier == Barrier::none) return true;
  const Box note{{box.low.x, box.high.y + 4}, {box.low.x + 220, box.high.y + 28}};
  draw_sheet(s.screen(), note, paper);
  s.screen().text(note.centre(), reason_for(visit->barrier),
                  plain(12, Align::centre, width(note) - 8));
  return true;
}

/// Where a private room has its button for invitations. A visitor's room is public.
inline constexpr Box way_home_in_a_run{{page_buttons_width - 52, 10}, {page_buttons_width - 4, 54}};

}  // namespace towers::hud
