#pragma once

#include <algorithm>

#include "../art/bugs.hpp"
#include "../art/icons.hpp"
#include "situation.hpp"

// How the run stands, and the buttons that set its pace.
namespace towers::hud {

inline constexpr int few_lives = 5;

inline void draw_lives(const Situation& s) {
  Painter screen = s.screen();
  Box box = s.layout.lives;
  const bool few = s.run.lives <= few_lives;
  draw_sheet(screen, box, few ? mix(paper, alarm, 0.2 + (0.15 * maths::sin(s.now() * 6))) : paper);
  const double size = maths::min(height(box) - 6, 30);
  draw_honey(screen, cut_left(box, size + 8).centre(), size);
  screen.text(box.centre() - Vec{3, 0}, number(s.run.lives),
              bold(size * 0.72, Align::centre, width(box) - 4));
  s.widgets.explain(s.layout.lives, "Lives: " + number(s.run.lives),
                    "Shared by everyone. Each bug that reaches the honey takes some.");
}

inline void draw_wave(const Situation& s) {
  const Box& box = s.layout.wave;
  const std::string wave = "Wave " + number(s.run.wave);
  const std::string text = s.run.wave == 0 ? "Get ready"
                           : s.run.endless ? wave + " / ∞"
                                           : wave + " / " + number(s.run.last_wave);
  draw_sheet(s.screen(), box);
  s.screen().text(box.centre(), text,
                  bold(height(box) > 40 ? 18 : 15, Align::centre, width(box) - 12));
  s.widgets.explain(box, stage_of(s.run.stage).name,
                    s.run.endless ? "Endless waves: last as long as you can"
                                  : "Clear wave " + number(s.run.last_wave) + " to win");
}

inline Tip tip_of(const Forecast& forecast, int wave) {
  Tip tip{.title = "Wave " + number(wave) + " brings"};
  for (const Group& group : forecast.groups) {
    const EnemyType& type = type_of(group.kind);
    const auto health =
        static_cast<int>(maths::min(type.health * forecast.toughness, Health::max()));
    tip.lines.push_back({number(group.count) + " × " + std::string(type.name),
                         grouped(health) + " health", group.kind});
    tip.lines.push_back({std::string(type.text)});
  }
  return tip;
}

inline void draw_forecast(const Situation& s) {
  Painter screen = s.screen();
  const auto* forecast = s.frame.find<Forecast>();
  draw_sheet(screen, s.layout.forecast, old_paper);
  Box box = s.layout.forecast.grown(-4);
  if (forecast == nullptr || forecast->groups.empty())
    return screen.text(box.centre(), "No more to come", plain(14, Align::centre, width(box)));

  const std::size_t groups = forecast->groups.size();
  const double needed = 58.0 * static_cast<double>(groups);
  if (width(box) > needed + 42)
    screen.text(cut_left(box, 42).centre(), "Next", bold(13, Align::centre, 0, faint_ink));
  box = centred(box, {needed, height(box)});
  for (std::size_t i = 0; i < groups; ++i) {
    const Group& group = forecast->groups[i];
    const Box cell = column_of(box, i, groups, 0);
    const bool beside = width(cell) > 54;
    const Vec bug = cell.centre() - (beside ? Vec{12, 0} : Vec{0, 6});
    if (type_of(group.kind).boss) screen.circle(bug, 16, alarm.faded(0.4));
    draw_bug(screen, group.kind, bug, beside ? 30 : 25, -maths::pi / 2);
    screen.text(bug + (beside ? Vec{16, 1} : Vec{0, 19}), number(group.count),
                beside ? bold(14, Align::left, 26) : bold(12, Align::centre));
  }
  if (s.widgets.asks_about(s.layout.forecast))
    s.widgets.show(tip_of(*forecast, s.run.wave + 1), s.layout.forecast);
}

inline void draw_call(const Situation& s) {
  const Box& box = s.layout.call;
  if (s.run.countdown == 0) return s.widgets.button(s.screen(), {box}, "Last", "wave", honey);
  const bool ready = !s.run.entering;
  const std::string label = std::string(ready ? "Call" : "Next") + (width(box) > 92 ? " wave" : "");
  s.widgets.button(s.screen(), {box, ready ? sends(NextWave{s.run.wave + 1}) : Action{}, Key::n},
                   label, "in " + number(s.run.countdown) + " s", honey);
  s.widgets.explain(box, "Call the next wave",
                    ready ? "The time that you save drops as orbs at the entrance"
                          : text_of(Reason::wave_entering),
                    "N");
}

inline void draw_pace(const Situation& s) {
  Painter screen = s.screen();
  s.widgets.button(screen, {s.layout.speed, sends(CycleSpeed{}), Key::f}, number(s.run.speed) + "×",
                   s.run.speed > 1 ? leaf : paper, 18);
  s.widgets.explain(s.layout.speed, "Speed", "1×, 2× or 3×, for the whole room", "F");

  const Vec at = s.widgets
                     .button(screen, {s.layout.pause, sends(Pause{!s.run.paused}), Key::p},
                             s.run.paused ? leaf : paper)
                     .centre();
  if (s.run.paused) {
    screen.shape(shapes::triangle, at - Vec{1, 0}, 10, 0, ink);
  } else {
    for (const double side : {-4.5, 4.5})
      screen.box(at + Vec{side, 0}, {5, 16}, ink, {.corner = 1.5});
  }
  s.widgets.explain(s.layout.pause, s.run.paused ? "Resume" : "Pause", "For the whole room", "P");
}

inline void draw_status(const Situation& s) {
  draw_lives(s);
  draw_wave(s);
  if (width(s.layout.forecast) > 0) draw_forecast(s);
  draw_call(s);
  draw_pace(s);
}

/// One bar for all the bosses on the field, named after the first. Returns its height.
inline double draw_boss_bar(const Situation& s, Vec top) {
  const Enemy* first = nullptr;
  int count = 0;
  double health = 0;
  double full_health = 0;
  for (const auto [id, owner, enemy] : s.frame.all<Enemy>()) {
    if (!type_of(enemy.kind).boss) continue;
    if (count++ == 0) first = &enemy;
    health += enemy.health;
    full_health += enemy.full_health;
  }
  if (first == nullptr) return 0;
  const Box box = Box::centred(top + Vec{0, 13}, {maths::min(width(s.field.box) * 0.9, 400), 26});
  draw_sheet(s.screen(), box, paper, 13);
  Box rest = box.grown(-7);
  const std::string name =
      std::string(type_of(first->kind).name) + (count > 1 ? " +" + number(count - 1) : "");
  const Box label = cut_left(rest, s.screen().text_width(name, bold(13)) + 12);
  s.screen().text(label.centre(), name, bold(13, Align::centre));
  draw_meter(s.screen(), rest, health / maths::max(full_health, 1), alarm);
  return height(box);
}

}  // namespace towers::hud
