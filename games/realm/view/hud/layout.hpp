#pragma once

#include <array>

#include "theme.hpp"

namespace realm::hud {

/// Where each part of the display goes, in points. The left half of a touch screen is a stick, so
/// all that is tapped lies in the right half, but for the belt, whose slots are touch zones.
struct Layout {
  static constexpr int tools = 5;

  Layout(Vec screen_size, Device used)
      : screen(screen_size),
        device(used),
        compact(maths::min(screen.x, screen.y) < 520),
        narrow(screen.x < 540),
        touch(used == Device::touch),
        text(compact ? 13 : 14),
        edge(compact ? 8 : 14),
        cell(compact ? 46 : 52) {
    place_top();
    place_bottom();
    banner = {middle(), narrow ? minimap.high.y + 76 : compass.high.y + (compact ? 44 : 84)};
    toast = {middle(), narrow ? health.low.y - 150 : health.low.y - 20};
    hint = toast - Vec{0, compact && !narrow ? 0 : 30};
    const double log_end = narrow ? minimap.low.x : belt.low.x;
    log_width = maths::min(maths::max(log_end - (2 * edge), 190), 360);
    log = {edge, compact ? ui::page_buttons.high.y + 4 : screen.y - edge};
  }

  double middle() const { return std::floor(screen.x / 2); }

  /// Beyond the tools come the potion and the dash, unless thumbs have those.
  Box belt_slot(int index) const {
    if (touch && index >= tools) return Box::centred(index == tools ? potion : dash, {54, 54});
    const double gap = index >= tools ? 10 : 0;
    return Box::at(belt.low + Vec{(index * (cell + 2)) + gap, 0}, {cell, cell});
  }

  Box menu_button(int index) const { return Box::at(menu + Vec{0, 46 * index}, {44, 44}); }

  /// In the middle of the screen, and no larger than fits.
  Box window(Vec wanted) const {
    const double top = narrow ? ui::page_buttons.high.y : edge;
    const double left = compact && !narrow ? ui::page_buttons.high.x : edge;
    const Vec size{maths::min(wanted.x, screen.x - left - edge),
                   maths::min(wanted.y, screen.y - top - edge)};
    const Vec low = (screen - size) / 2;
    return Box::at({std::floor(maths::max(low.x, left)), std::floor(maths::max(low.y, top))}, size);
  }

  /// What an arrow on the border must not hide behind.
  std::array<Box, 5> panels() const {
    const Box bottom = belt.joined(narrow ? health : Box::centred(hint, {300, 26}));
    return {ui::page_buttons.grown(14), compass.grown(16), minimap.joined(menu_button(2)).grown(16),
            bottom.grown(16), belt_slot(tools).joined(belt_slot(tools + 1)).grown(16)};
  }

  Vec screen;
  Device device;
  bool compact;  ///< A phone, either way up.
  bool narrow;   ///< An upright phone.
  bool touch;
  double text;  ///< The size of small text.
  double edge;
  double cell;  ///< The side of a slot of the belt.
  Box compass, minimap, belt, health;
  Vec menu, dash, potion, banner, toast, hint;
  Vec log;  ///< Its top left corner on a phone, and otherwise its bottom left.
  double log_width = 0;

 private:
  void place_top() {
    const double side = compact ? 88 : 150;
    const double half = maths::min(middle() - ui::page_buttons.high.x, 140);
    compass = narrow ? Box{{ui::page_buttons.high.x, edge}, {screen.x - edge, edge + 48}}
                     : Box{{middle() - half, edge}, {middle() + half, edge + 48}};
    minimap = Box::at({screen.x - edge - side, narrow ? compass.high.y + 8 : edge}, {side, side});
    menu = {screen.x - edge - 44, minimap.high.y + (compact ? 8 : 28)};
  }

  void place_bottom() {
    const int slots = touch ? tools : tools + 2;
    const double width = (slots * (cell + 2)) - 2 + (touch ? 0 : 10);
    belt = Box::at({middle() - std::floor(width / 2), screen.y - edge - cell}, {width, cell});
    health = Box::at(belt.low - Vec{0, 22}, {width, 18});
    dash = {screen.x - edge - 34, narrow ? health.low.y - 40 : screen.y - edge - 34};
    potion = dash - (narrow ? Vec{0, 66} : Vec{68, 0});
  }
};

}  // namespace realm::hud
