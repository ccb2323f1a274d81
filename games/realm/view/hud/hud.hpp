#pragma once

#include <optional>
#include <string>
#include <utility>

#include "banner.hpp"
#include "boards.hpp"
#include "chest_prompt.hpp"
#include "coach.hpp"
#include "maps.hpp"
#include "news.hpp"
#include "orders.hpp"
#include "pack.hpp"

namespace realm::hud {

/// All that is drawn over the world, and which part gives way to which.
class Hud {
 public:
  Input input(const Controls& controls, Outbox<Realm>& outbox) {
    return orders_.input(controls, buttons_, outbox);
  }

  void draw(const Situation& s, Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    answer(s, orders_.watch(s, canvas.controls().device()), canvas, speaker);
    maps_.watch(s);
    chat_.watch(s, canvas, speaker);
    news_.watch(s, canvas, speaker, chat_);
    banner_.watch(s, canvas, speaker);
    coach_.watch(s, canvas, speaker, preferences);

    const Layout layout(canvas.screen_size(), canvas.controls().device());
    const std::optional<Box> window = place_window(layout);
    buttons_.clear();

    chat_.draw_bubbles(s, canvas);
    draw_fixtures(s, layout, window, canvas);
    if (!s.alive()) news_.draw_fall(layout, canvas);
    if (s.alive() && !window) {
      draw_hill_arrows(s, layout, canvas);
      banner_.draw(s, layout, canvas);
      draw_chest_prompt(s, layout, canvas, buttons_);
      const bool covered = news_.has_toast() && layout.hint == layout.toast;
      if (!covered && !canvas.controls().typing()) coach_.draw(layout, canvas);
    }
    if (orders_.window() == Window::pack) orders_.pack().draw(s, layout, canvas, buttons_);
    if (orders_.window() == Window::map) maps_.draw(s, layout, canvas, buttons_);
    if (orders_.window() == Window::boards) draw_boards(s, layout, canvas, buttons_);
    news_.draw_toast(layout, canvas);
    orders_.steering().draw(canvas);
  }

 private:
  std::optional<Box> place_window(const Layout& layout) {
    switch (orders_.window()) {
      case Window::pack: return orders_.pack().arrange(layout);
      case Window::map: return Maps::window(layout);
      case Window::boards: return boards_window(layout);
      default: return {};
    }
  }

  /// What a window would partly cover is left out, and so are its touch zones.
  void draw_fixtures(const Situation& s, const Layout& layout, std::optional<Box> window,
                     Canvas& canvas) {
    const auto clear = [&window](const Box& box) { return !window || !window->overlaps(box); };
    if (clear(layout.compass)) draw_compass(s, layout, canvas, buttons_);
    if (clear(layout.minimap)) maps_.draw_minimap(s, layout, canvas, buttons_);
    if (clear(layout.menu_button(0).joined(layout.menu_button(2))))
      draw_menu(s, layout, canvas, buttons_);
    if (clear(layout.belt.joined(layout.health)))
      belt_.draw(s, orders_.steering().tool(), layout, canvas, buttons_);
    if (clear(layout.belt_slot(Layout::tools).joined(layout.belt_slot(Layout::tools + 1)))) {
      Belt::draw_potion(s, layout, canvas, buttons_);
      Belt::draw_dash(s, layout, canvas, buttons_);
    }
    draw_leaders(s, layout, canvas, buttons_);
    if (!window || !layout.compact) chat_.draw_log(layout, canvas);
  }

  /// Shows, plays and says what came of the player's orders.
  void answer(const Situation& s, const Outcome& outcome, Canvas& canvas, Speaker& speaker) {
    if (outcome.sound != nullptr) speaker.play(*outcome.sound);
    if (outcome.sound != nullptr && canvas.controls().device() == Device::touch)
      speaker.vibrate(8ms);
    if (!outcome.refusal.empty()) news_.refuse(outcome.refusal, speaker);
    if (outcome.chat)
      canvas.ask_text({.prompt = "Say to those nearby", .max_bytes = Line::capacity()});
    if (!outcome.line.empty()) speaker.announce(outcome.line);
    if (outcome.locate) speaker.announce(whereabouts(s));
    if (outcome.drank) coach_.deeds.drank = true;
    if (outcome.zoom != 0) maps_.zoom(outcome.zoom);
    if (outcome.chose) announce_tool(s, speaker);
    if (outcome.opened) announce_window(s, speaker);
  }

  void announce_tool(const Situation& s, Speaker& speaker) {
    const Tool tool = orders_.steering().tool();
    const int cost = type_of(tool).blocks;
    const std::string line = label_of(tool) + (cost == 0   ? ""
                                               : cost == 1 ? ": 1 block"
                                                           : ": " + number(cost) + " blocks");
    news_.toast(line, s.me.blocks < cost ? ink::danger : ink::text);
    speaker.announce(line + ".");
    coach_.deeds.changed_tools = true;
  }

  void announce_window(const Situation& s, Speaker& speaker) {
    if (orders_.window() == Window::pack) {
      speaker.announce("Pack: " + list_of(s.pack.items) + ".");
      if (const Chest* chest = s.chest()) speaker.announce("Chest: " + list_of(chest->items) + ".");
    } else if (orders_.window() == Window::map) {
      maps_.open();
      coach_.deeds.opened_map = true;
      speaker.announce("Map. " + whereabouts(s));
    } else if (orders_.window() == Window::boards) {
      speaker.announce("Rankings. Your points: " + number(s.reign_points()) + " in this reign, " +
                       number(s.standing.points) + " in all.");
    }
  }

  Orders orders_;
  Buttons buttons_;
  Belt belt_;
  Maps maps_;
  Chat chat_;
  News news_;
  Banner banner_;
  Coach coach_;
};

}  // namespace realm::hud
