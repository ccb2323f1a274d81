#pragma once

#include <array>
#include <string>
#include <string_view>

#include "../art/icons.hpp"
#include "../palette.hpp"
#include "buttons.hpp"
#include "glyphs.hpp"
#include "layout.hpp"
#include "situation.hpp"
#include "words.hpp"

// What is always at hand: health, tools, potions, the dash, and the buttons of the windows.
namespace realm::hud {

inline Key key_of(Tool tool) { return digit_key(static_cast<std::size_t>(tool)); }

/// In a corner of a button, what presses it on the player's device.
inline void draw_key(Painter screen, const Layout& layout, const Box& box, std::string_view key,
                     std::string_view pad) {
  if (layout.touch) return;
  screen.text(box.low + Vec{4, 9}, layout.device == Device::gamepad ? pad : key,
              {.size = 10, .colour = ink::dim, .align = Align::left, .bold = true});
}

class Belt {
 public:
  void draw(const Situation& s, Tool chosen, const Layout& layout, Canvas& canvas,
            Buttons& buttons) {
    buttons.add(layout.belt.joined(layout.health));
    draw_health(s, layout, canvas);
    for (int i = 0; i < Layout::tools; ++i) {
      const auto tool = static_cast<Tool>(i);
      const Box box = layout.belt_slot(i);
      draw_tool_slot(s, tool, tool == chosen, box, canvas.screen());
      draw_key(canvas.screen(), layout, box, number(i + 1), i == 0 ? "LB" : i == 4 ? "RB" : "");
      buttons.add(box, {Deed::tool, i});
      canvas.controls().touch_zone({box.low - Vec{1, 6}, box.high + Vec{1, 8}}, key_of(tool));
    }
  }

  static void draw_potion(const Situation& s, const Layout& layout, Canvas& canvas,
                          Buttons& buttons) {
    Painter screen = canvas.screen();
    const Box box = layout.belt_slot(Layout::tools);
    int best = 1;
    for (const Item& item : s.pack.items) {
      if (item.ware.kind == ItemKind::potion) best = std::max<int>(best, item.ware.tier);
    }
    const bool needed = s.potions() > 0 && s.alive() && s.me.health < 40;
    draw_base(screen, layout, box, needed);
    draw_ware(screen, {ItemKind::potion, best}, box.centre(), 30);
    if (s.potions() == 0) screen.circle(box.centre(), 20, ink::well.faded(0.72));
    screen.text(box.high - (layout.touch ? Vec{9, 14} : Vec{5, 10}), number(s.potions()),
                {.size = 13, .colour = ink::text, .align = Align::right, .bold = true});
    draw_key(screen, layout, box, "Q", "X");
    buttons.add(box, {Deed::drink});
    canvas.controls().touch_zone(box.grown(4), Key::q);
  }

  static void draw_dash(const Situation& s, const Layout& layout, Canvas& canvas,
                        Buttons& buttons) {
    Painter screen = canvas.screen();
    const Box box = layout.belt_slot(Layout::tools + 1);
    const double ready = 1 - (s.me.dash_cooldown / double{dash_wait});
    draw_base(screen, layout, box, false);
    glyph::dash(screen, box.centre(), 11, ready < 1 ? ink::dim.faded(0.5) : ink::signal);
    if (layout.touch) {
      screen.arc(box.centre(), 27, -maths::pi / 2, ready * maths::tau, 2.5, ink::signal);
    } else {
      meter(screen, {{box.low.x + 3, box.high.y - 6}, box.high - Vec{3, 3}}, ready, ink::signal);
    }
    draw_key(screen, layout, box, "Space", "A");
    buttons.add(box, {Deed::dash});
    canvas.controls().touch_zone(box.grown(7), Key::shift);
  }

 private:
  static void draw_base(Painter screen, const Layout& layout, const Box& box, bool marked) {
    if (!layout.touch) return slot(screen, box, marked);
    screen.circle(box.centre(), 27, ink::well.faded(0.85));
    screen.circle(box.centre(), 27, marked ? ink::gold : ink::frame,
                  {.outline = marked ? 3.0 : 1.0});
  }

  static void draw_tool_slot(const Situation& s, Tool tool, bool chosen, const Box& box,
                             Painter screen) {
    const int cost = type_of(tool).blocks;
    const int tier = cost > 0 ? 0 : tier_of(tool, s.me.gear);
    const bool locked = !can_wield(tool, s.me.gear);
    slot(screen, box, chosen);
    draw_tool(screen, tool, tier, box.centre(), 0.64 * box.size().x);
    if (locked || s.me.blocks < cost) fill(screen, box.grown(-2), ink::well.faded(0.72));
    if (locked) glyph::lock(screen, box.high - Vec{10, 11}, 5, ink::dim);

    if (cost == 0) return;
    // How many they can afford.
    screen.text(box.high - Vec{5, 10}, std::to_string(s.me.blocks / cost),
                {.size = 13,
                 .colour = s.me.blocks < cost ? ink::danger : ink::text,
                 .align = Align::right,
                 .bold = true});
  }

  void draw_health(const Situation& s, const Layout& layout, Canvas& canvas) {
    Painter screen = canvas.screen();
    const double share = s.me.health / double{full_health};
    lately_ = maths::max(share, lately_ - (0.4 * canvas.dt()));
    const int armour = s.me.gear.armour;
    const Box box = layout.health;
    const Box bar{box.low + Vec{2, 2}, box.high - Vec{armour > 0 ? 118 : 70, 2}};
    const double y = box.centre().y;
    fill(screen, box, ink::panel.faded(0.88));
    fill(screen, bar, ink::well);
    meter(screen, bar, lately_, ink::text.faded(0.8));
    meter(screen, bar, share, Colour::hex(s.me.shield > 0 ? 0x2b9c9c : 0xc93a4a));
    meter(screen, {bar.low, {bar.high.x, bar.low.y + 3}}, share, colours::white.faded(0.22));
    TextStyle style{.size = 12, .colour = colours::white, .align = Align::left, .bold = true};
    screen.text({bar.low.x + 5, y}, number(s.me.health), style);

    if (armour > 0) {
      draw_ware(screen, {ItemKind::armour, armour}, {bar.high.x + 12, y}, 15);
      style.colour = tier_colour(armour);
      screen.text({bar.high.x + 22, y}, number(100 * armour_per_tier * armour) + "%", style);
    }
    style.align = Align::right;
    style.colour = ink::text;
    screen.text({box.high.x - 46, y}, number(s.me.blocks), style);
    screen.text({box.high.x - 5, y}, "blocks",
                {.size = 12, .colour = ink::dim, .align = Align::right});
  }

  double lately_ = 0;  ///< The share of health that a blow has just taken shows for a moment.
};

inline void draw_menu(const Situation& s, const Layout& layout, Canvas& canvas, Buttons& buttons) {
  Painter screen = canvas.screen();
  const auto button = [&](int index, Deed deed, std::string_view key, std::string_view pad) {
    const Box box = layout.menu_button(index);
    slot(screen, box,
         canvas.controls().hovers(box) || (deed == Deed::pack && s.chest() != nullptr));
    draw_key(screen, layout, box, key, pad);
    buttons.add(box.grown(1), {deed});
    return box.centre() + (layout.touch ? Vec{} : Vec{1, 4});
  };
  const Vec pack = button(0, Deed::pack, "E", "Y");
  if (s.chest() != nullptr) {
    draw_tool(screen, Tool::chest, 0, pack, 28);
  } else {
    glyph::pack(screen, pack, 10, s.pack.items.full() ? ink::danger : ink::text);
  }
  glyph::podium(screen, button(1, Deed::boards, "Tab", "Start"), 10, ink::text);
  glyph::speech(screen, button(2, Deed::chat, "Enter", ""), 10, ink::text);
}

}  // namespace realm::hud
