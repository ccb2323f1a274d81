#pragma once

#include <algorithm>

#include "previews.hpp"

// The player's towers that wait to be built.
namespace towers::hud {

/// While a finger has proposed a tile, these take the queue's place.
inline void draw_confirmation(const Situation& s, Builder& builder, const Builder::Preview& plan) {
  Box box = s.layout.queue;
  box = cut_bottom(box, maths::min(height(box), 56));
  const Action cancel = [&builder](Outbox<Towers>& /*outbox*/) { builder.cancel(); };
  const Action confirm = [&builder](Outbox<Towers>& outbox) { builder.confirm(outbox); };
  s.widgets.button(s.screen(), {cut_left(box, touch_target + 2, gap), cancel}, "×", paper, 26);
  const std::string label =
      (plan.from ? "Move " : "Build ") + std::string(type_of(plan.tower.kind).name);
  s.widgets.button(s.screen(), {box, plan.obstacle ? Action{} : confirm}, label, leaf);
}

inline Action picks_up(Builder& builder, TowerKind kind) {
  return [&builder, kind](Outbox<Towers>& outbox) { builder.pick_up(kind, outbox); };
}

inline void draw_slot(const Situation& s, Builder& builder, const Box& box, TowerKind kind) {
  Painter screen = s.screen();
  const auto& queue = builder.orders.queue();
  const bool next = queue[0] == kind;
  const Box face =
      s.widgets.button(screen, {.box = box, .action = picks_up(builder, kind), .at_once = true},
                       next ? honey : paper);
  draw_tower(screen, kind, face.centre(), height(face) * 0.85, resting_angle);
  const auto count = static_cast<int>(std::ranges::count(queue, kind));
  if (count > 1) draw_badge(screen, face.high - Vec{8, 8}, 10, paper, count);
  if (builder.dragging() || !s.widgets.asks_about(box)) return;
  Tip tip = tip_of(kind, s.upgrades);
  tip.lines.push_back({next ? "Next to be built" : "Choose it to build it next"});
  tip.shortcut = "Q";
  s.widgets.show(std::move(tip), box);
}

/// One slot for each kind, the next first.
inline void draw_queue(const Situation& s, Builder& builder) {
  if (const auto plan = builder.proposal()) return draw_confirmation(s, builder, *plan);
  Painter screen = s.screen();
  Array<TowerKind, tower_types.size()> kinds;
  for (const TowerKind kind : builder.orders.queue()) {
    if (std::ranges::find(kinds, kind) == kinds.end()) kinds.push_back(kind);
  }

  Box box = s.layout.queue;
  if (s.layout.format == Format::wide) {
    const std::string title =
        kinds.empty() ? "Your towers" : "Next: " + std::string(type_of(kinds[0]).name);
    screen.text(left_of(cut_top(box, 18, 4)), title, bold(15, Align::left, width(box), paper));
  }
  fill(screen, box, dark_wood, 10);
  if (kinds.empty()) {
    return draw_paragraph(screen, box.grown(-6), "Cards bring more towers",
                          plain(13, Align::centre, 0, old_paper));
  }

  // Bringing the last kind to the front goes through them all in turn.
  const Action cycle = [&builder, last = kinds[kinds.size() - 1]](Outbox<Towers>& outbox) {
    builder.orders.send(ReorderQueue{last}, outbox);
  };
  if (kinds.size() > 1) s.widgets.add({.action = cycle, .key = Key::q});
  const std::size_t columns = std::max<std::size_t>(count_in(width(box) + 4, touch_target + 4), 1);
  const std::size_t rows = std::max<std::size_t>(count_in(height(box) + 4, touch_target + 4), 1);
  const std::size_t slots = columns * rows;
  for (std::size_t i = 0; i < std::min(kinds.size(), slots); ++i) {
    const Box slot = column_of(row_of(box, i / columns, rows, 4), i % columns, columns, 4);
    if (i + 1 == slots && kinds.size() > slots) {
      s.widgets.button(screen, {slot, cycle}, "+" + std::to_string(kinds.size() - i));
      s.widgets.explain(slot, "More towers", "Brings another kind to the front", "Q");
    } else {
      draw_slot(s, builder, slot, kinds[i]);
    }
  }
}

}  // namespace towers::hud
