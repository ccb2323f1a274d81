#pragma once

#include <string>

#include "../art/icons.hpp"
#include "way_home.hpp"

// What the lobby and the end screen share.
namespace towers::hud {

inline std::string best_wave_key(StageNumber stage) {
  return "best." + std::string(stage_of(stage).name);
}

/// That this device has reached on a stage.
inline int best_wave(const Preferences& preferences, StageNumber stage) {
  return decltype(Run::wave){preferences.get(best_wave_key(stage), 0)};
}

inline void remember_wave(const Situation& s) {
  if (s.run.wave > best_wave(s.preferences, s.run.stage))
    s.preferences.set(best_wave_key(s.run.stage), s.run.wave);
}

/// Beside the page's invite button, and pointing at it.
inline void draw_room_code(const Situation& s) {
  if (s.frame.room_code().empty()) return;
  Painter screen = s.screen();
  const double left = page_buttons_width + 8;
  const Box tag{{left, 9}, {maths::min(left + 204, s.layout.screen.high.x - 6), 55}};
  const Vec point = left_of(tag) - Vec{2, 0};
  screen.shape(shapes::triangle, point, 13, maths::pi, ink);
  draw_sheet(screen, tag, honey);
  screen.shape(shapes::triangle, point + Vec{1, 0}, 10.5, maths::pi, honey);
  const Box inside = tag.grown(-5);
  screen.text(row_of(inside, 0, 2, 0).centre() + Vec{0, 1},
              "Room " + std::string(s.frame.room_code()), bold(18, Align::centre, width(inside)));
  screen.text(row_of(inside, 1, 2, 0).centre() + Vec{0, 1}, "Invite friends with this button",
              plain(12, Align::centre, width(inside)));
}

/// A framed page over the dimmed garden. Returns the room on it.
inline Box draw_page(const Situation& s, Vec size) {
  Painter screen = s.screen();
  fill(screen, s.layout.screen.grown(2), ink.faded(0.4), 0);
  Box room = s.layout.screen.grown(-6);
  room.low.y = bar_height - 2;
  const Box page = centred(room, size);
  draw_sheet(screen, page, wood, 18, 3);
  draw_sheet(screen, page.grown(-6), paper, 13);
  if (!draw_way_home(s, {way_home_in_a_run.low, way_home_in_a_run.high + Vec{150, 0}}))
    draw_room_code(s);
  return page.grown(s.layout.folds() ? -15 : -26);
}

inline void draw_stage(const Situation& s, const Box& box, std::size_t index, bool enabled) {
  Painter screen = s.screen();
  const StageNumber stage = index;
  const bool chosen = stage.value() == s.run.next_stage.value();
  const Action choose = enabled ? sends(ChooseStage{stage}) : [](Outbox<Towers>& /*outbox*/) {};
  Box rest = s.widgets.button(screen, {box, choose, digit_key(index)}, chosen ? honey : old_paper)
                 .grown(-6);
  const Vec tiles{field_width, field_height};
  const bool upright = width(rest) < 1.9 * height(rest);
  const bool described = upright ? height(rest) > 130 : height(rest) > 50 && width(rest) > 280;
  const Box map =
      upright ? cut_top(rest, height(rest) - (described ? 64 : 32), 2)
              : cut_left(rest, maths::min(height(rest) * tiles.x / tiles.y, width(rest) * 0.45), 8);
  draw_stage_map(screen, stage, map);

  const Align align = upright ? Align::centre : Align::left;
  const int best = best_wave(s.preferences, stage);
  rest = centred(rest, {width(rest), 20.0 + (described ? 34 : 0) + (best > 0 ? 14 : 0)});
  const auto write = [&](const Box& line, std::string_view text, const TextStyle& style) {
    screen.text(upright ? line.centre() : left_of(line), text, style);
  };
  write(cut_top(rest, 19), stage_of(stage).name,
        bold(upright && !described ? 14 : 17, align, width(rest)));
  if (best > 0)
    write(cut_bottom(rest, 14), "Best: wave " + number(best),
          bold(11, align, width(rest), dark_wood));
  if (described) draw_paragraph(screen, rest, stage_of(stage).text, plain(13, align));
  s.widgets.explain(box, stage_of(stage).name, stage_of(stage).text, std::to_string(index + 1));
}

/// Anyone may choose.
inline void draw_stages(const Situation& s, const Box& box, bool enabled = true) {
  const bool across = width(box) > 2.2 * height(box);
  for (std::size_t i = 0; i < stages.size(); ++i)
    draw_stage(s, (across ? column_of : row_of)(box, i, stages.size(), gap), i, enabled);
}

constexpr double big_label(const Box& button) { return width(button) > 150 ? 20 : 15; }

/// The start button, or who has it.
inline void draw_start(const Situation& s, const Box& box, std::string_view label,
                       bool enabled = true) {
  if (!may_start(s.frame, s.frame.me())) {
    fill(s.screen(), box, old_paper, 10);
    return draw_paragraph(s.screen(), box.grown(-5),
                          "Waiting for " + ui::isolated(s.name_of(s.run.creator)) + " to start",
                          bold(15, Align::centre, 0, faint_ink));
  }
  s.widgets.button(s.screen(), {box, enabled ? sends(Start{}) : Action{}, Key::enter}, label, leaf,
                   big_label(box));
  s.widgets.explain(box, label,
                    s.frame.room_code().empty() ? stage_of(s.run.next_stage).name
                                                : "Friends can join at any time",
                    "Enter");
}

}  // namespace towers::hud
