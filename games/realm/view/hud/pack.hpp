#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "belt.hpp"

namespace realm::hud {

/// The pack and, by a chest, that too. It keeps to the right half of the screen, so that the hero
/// stays in view and can walk on.
class PackWindow {
 public:
  void open(const Situation& s, Device device) {
    with_chest_ = s.chest() != nullptr;
    cursor_ = device == Device::gamepad ? 0 : none;
    watch(s);
  }

  void watch(const Situation& s) {
    const Chest* chest = s.chest();
    walked_away_ = with_chest_ && chest == nullptr;
    with_chest_ = chest != nullptr;
    wares_ = {};
    for (std::size_t i = 0; i < s.pack.items.size(); ++i) wares_[i] = s.pack.items[i].ware;
    for (std::size_t i = 0; with_chest_ && i < chest->items.size(); ++i)
      wares_[slots + i] = chest->items[i].ware;
  }

  bool walked_away() const { return walked_away_; }

  /// By a chest it moves the item across, and otherwise it selects it.
  void press(int index, Outbox<Realm>& outbox) {
    cursor_ = index;
    if (!with_chest_ || !chosen()) return;
    if (index < slots) outbox.send(Stow{*chosen()});
    if (index >= slots) outbox.send(Take{*chosen()});
  }

  void select(int index) { cursor_ = index; }

  /// Gives what it dropped.
  std::optional<Ware> drop(Outbox<Realm>& outbox) {
    return cursor_ < slots && chosen() && outbox.send(Drop{*chosen()}) ? chosen() : std::nullopt;
  }

  int cursor() const { return cursor_; }

  /// Moves the cursor to the next slot that way, or first of all to the first.
  void step(Vec way) {
    const int from = std::exchange(cursor_, std::max(cursor_, 0));
    if (from == none) return;
    const Vec start = boxes_[from].centre();
    double least = 1e9;
    for (int i = 0; i < shown_slots(); ++i) {
      const Vec gap = boxes_[i].centre() - start;
      if (dot(gap, way) < 1 || length(gap) >= least) continue;
      least = length(gap);
      cursor_ = i;
    }
  }

  /// What the cursor is on, for a screen reader.
  std::string description() const {
    return (chosen() ? label_of(*chosen()) + ": " + effect_of(*chosen()) : "Empty") +
           (cursor_ < slots ? "." : ", in the chest.");
  }

  /// Places the slots, and gives the whole window.
  Box arrange(const Layout& layout) {
    const double room = (layout.screen.x / 2) - layout.edge - (2 * margin);
    const bool stacked = layout.screen.x < layout.screen.y;
    const int columns = stacked || !with_chest_ ? 4 : 3;
    const double across = with_chest_ && !stacked ? 6.25 : 4;
    const double cell = std::floor(maths::min(room / across, layout.compact ? 50 : 58));
    const Vec grid = Vec{columns, slots / columns} * cell;
    const Vec to_chest = stacked ? Vec{0, grid.y + 28} : Vec{grid.x + std::floor(cell / 4), 0};
    const Vec size = grid + (with_chest_ ? to_chest : Vec{}) +
                     Vec{2 * margin, title_height + (with_chest_ ? 48 : 88)};
    const double left = maths::min(layout.screen.x - layout.edge - size.x, layout.middle() + 90);
    const Vec low{left, std::floor(maths::max((layout.screen.y - size.y) / 2, 0))};
    for (int i = 0; i < 2 * slots; ++i) {
      const Vec place =
          (Vec{i % slots % columns, i % slots / columns} * cell) + (i < slots ? Vec{} : to_chest);
      boxes_[i] = Box::at(low + Vec{margin, title_height} + place, {cell, cell});
    }
    return window_ = Box::at(low, size);
  }

  void draw(const Situation& s, const Layout& layout, Canvas& canvas, Buttons& buttons) {
    Painter screen = canvas.screen();
    draw_window(canvas, buttons, window_, "PACK");
    if (with_chest_) {
      title(screen,
            boxes_[slots].low +
                Vec{4, boxes_[slots].low.y > boxes_[0].low.y ? -13 : -title_height / 2},
            "CHEST", {.size = 15, .colour = ink::gold, .align = Align::left});
    }
    std::optional<Ware> described = chosen();
    for (int i = 0; i < shown_slots(); ++i) {
      const Box box = boxes_[i].grown(-1);
      const bool marked = i == cursor_ && !(with_chest_ && layout.touch);
      slot(screen, box, marked || (wares_[i] && canvas.controls().hovers(box)));
      buttons.add(boxes_[i], {Deed::slot, i});
      if (!wares_[i]) continue;
      if (canvas.controls().hovers(box)) described = wares_[i];
      draw_ware(screen, *wares_[i], box.centre(), 0.68 * box.size().x);

      if (in_use(s, i)) screen.box(box.low + Vec{7, 7}, {5, 5}, ink::good);
    }
    // A finger's last tap has moved its item, and another has taken its slot.
    draw_footer(with_chest_ && layout.touch ? std::nullopt : described, layout, canvas, buttons);
  }

 private:
  static constexpr int slots = 12;
  static constexpr int none = -1;
  static constexpr double margin = 6;

  int shown_slots() const { return with_chest_ ? 2 * slots : slots; }
  std::optional<Ware> chosen() const { return cursor_ == none ? std::nullopt : wares_[cursor_]; }

  /// Whether it is the first of the best of its kind in the pack.
  bool in_use(const Situation& s, int index) const {
    const Gear& gear = s.me.gear;
    const std::array<int, 5> best{gear.sword, gear.bow, gear.wand, gear.armour, 0};
    const Ware ware = *wares_[index];
    return index < slots && ware.tier == best[static_cast<std::size_t>(ware.kind)] &&
           std::ranges::find(wares_, wares_[index]) - wares_.begin() == index;
  }

  void draw_footer(std::optional<Ware> ware, const Layout& layout, Canvas& canvas,
                   Buttons& buttons) const {
    constexpr std::array<std::string_view, 3> to_move{"Click an item to move it",
                                                      "Tap an item to move it", "A moves an item"};
    const double top = boxes_[shown_slots() - 1].high.y;
    const double middle = window_.centre().x;
    TextStyle style{.size = 14, .colour = ink::text, .max_width = window_.size().x - 12};
    if (ware) style.colour = tier_colour(ware->tier);
    canvas.screen().text({middle, top + 15},
                         ware          ? label_of(*ware)
                         : with_chest_ ? word_for(layout.device, to_move)
                                       : "Your best gear is in use",
                         style);
    style.size = 12;
    style.colour = ink::dim;
    canvas.screen().text({middle, top + 33},
                         ware          ? effect_of(*ware)
                         : with_chest_ ? "Anyone can open a chest"
                                       : "You drop it all if you fall",
                         style);
    if (with_chest_) return;
    const Box button{{window_.low.x + margin + 1, top + 46},
                     window_.high - Vec{margin + 1, margin + 1}};
    if (chosen()) {
      text_button(canvas, buttons, button, layout.device == Device::gamepad ? "Drop (X)" : "Drop",
                  {Deed::drop});
    } else {
      outline(canvas.screen(), button, ink::frame.faded(0.25));
      canvas.screen().text(button.centre(), "Choose an item to drop", style);
    }
  }

  /// The pack's slots, and then the chest's.
  std::array<std::optional<Ware>, std::size_t{2} * slots> wares_;
  std::array<Box, std::size_t{2} * slots> boxes_;
  Box window_;
  int cursor_ = none;
  bool with_chest_ = false;
  bool walked_away_ = false;
};

}  // namespace realm::hud
