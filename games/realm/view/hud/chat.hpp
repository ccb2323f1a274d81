#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "layout.hpp"
#include "situation.hpp"
#include "sounds.hpp"
#include "words.hpp"

namespace realm::hud {

/// What is said nearby, as a short log and as bubbles over the speakers.
class Chat {
 public:
  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker) {
    for (Entry& entry : entries_) entry.age += canvas.dt();
    for (const Heard& heard : s.frame.events<Heard>()) {
      for (Entry& entry : entries_) {
        if (entry.speaker == heard.speaker) entry.speaker = {};
      }
      add({.speaker = heard.speaker,
           .name = std::string(heard.name.view()),
           .text = std::string(heard.line.view()),
           .colour = heard.speaker == s.frame.me() ? ink::gold : ink::signal});
      speaker.announce(isolated(heard.name) + " says: " + entries_.back().text);
      speaker.play(bleep::said);
    }
  }

  /// A line of the game's own.
  void report(std::string text, Colour colour) { add({.text = std::move(text), .colour = colour}); }

  /// While the player types, old lines show too.
  void draw_log(const Layout& layout, Canvas& canvas) {
    Painter screen = canvas.screen();
    const bool typing = canvas.controls().typing();
    const double height = layout.text + 6;
    const std::size_t most = layout.compact ? 5 : 8;
    if (std::exchange(width_, layout.log_width) != layout.log_width) {
      for (Entry& entry : entries_) entry.lines.clear();
    }

    std::size_t first = entries_.size();
    std::size_t rows = 0;
    for (; first > 0; --first) {
      Entry& entry = entries_[first - 1];
      if (entry.lines.empty()) set(entry, layout, screen);
      const bool fits = rows == 0 || rows + entry.lines.size() <= most;
      if (!fits || (!typing && entry.age > log_seconds)) break;
      rows += entry.lines.size();
    }

    Vec at = layout.log - Vec{0, layout.compact ? 0 : height * static_cast<double>(rows)};
    for (std::size_t i = first; i < entries_.size(); ++i) {
      const Entry& entry = entries_[i];
      const double opacity = typing ? 1 : ui::fade(entry.age, log_seconds);
      const TextStyle style{
          .size = layout.text,
          .colour = (entry.name.empty() ? entry.colour : ink::text).faded(opacity),
          .align = Align::left};
      TextStyle name = name_style(layout);
      name.colour = entry.colour.faded(opacity);
      for (const std::string& line : entry.lines) {
        const double indent = &line == entry.lines.data() ? entry.indent : 0;
        fill(screen, Box::at(at, {indent + screen.text_width(line, style) + 12, height}),
             ink::panel.faded(0.84 * opacity));
        if (indent > 0) screen.text(at + Vec{6, height / 2}, entry.name, name);
        screen.text(at + Vec{6 + indent, height / 2}, line, style);
        at.y += height;
      }
    }
  }

  void draw_bubbles(const Situation& s, Canvas& canvas) {
    Painter screen = canvas.screen();
    for (Entry& entry : entries_) {
      const double opacity = ui::fade(entry.age, 4 + (static_cast<double>(entry.text.size()) / 25));
      const Hero* hero = entry.speaker ? s.frame.find<Hero>(Id::of(entry.speaker)) : nullptr;
      if (hero == nullptr || opacity <= 0) continue;
      // Above the name that is above the hero.
      const Vec tip = canvas.to_screen(hero->pos - Vec{0, 1.5}) - Vec{0, 16};
      if (!Box{{}, canvas.screen_size()}.contains(tip)) continue;
      if (entry.bubble.empty())
        entry.bubble = kept(screen.wrap(entry.text, {.size = 13, .max_width = 180}));
      draw_bubble(entry.bubble, tip, opacity, canvas);
    }
  }

 private:
  static std::vector<std::string> kept(const std::vector<std::string_view>& lines) {
    return {lines.begin(), lines.end()};
  }

  static constexpr std::size_t max_entries = 16;
  static constexpr double log_seconds = 14;

  struct Entry {
    PlayerId speaker;  ///< Only while it is their latest.
    std::string name;
    std::string text;
    Colour colour;
    double age = 0;
    double indent = 0;
    std::vector<std::string> lines;
    std::vector<std::string> bubble;
  };

  void add(Entry entry) {
    if (entries_.size() == max_entries) entries_.erase(entries_.begin());
    entries_.push_back(std::move(entry));
  }

  static TextStyle name_style(const Layout& layout) {
    return {
        .size = layout.text, .align = Align::left, .bold = true, .max_width = layout.log_width / 2};
  }

  static void set(Entry& entry, const Layout& layout, Painter screen) {
    entry.indent = entry.name.empty() ? 0 : screen.text_width(entry.name, name_style(layout)) + 6;
    entry.lines = kept(screen.wrap(
        entry.text, {.size = layout.text, .max_width = layout.log_width - 12}, entry.indent));
  }

  static void draw_bubble(const std::vector<std::string>& lines, Vec tip, double opacity,
                          Canvas& canvas) {
    Painter screen = canvas.screen();
    const TextStyle style{.size = 13, .colour = ink::panel.faded(opacity), .shadow = false};
    Vec size{0, (16 * static_cast<double>(lines.size())) + 8};
    for (const std::string& line : lines)
      size.x = maths::max(size.x, screen.text_width(line, style) + 16);
    const Vec centre{maths::clamp(tip.x, size.x / 2, canvas.screen_size().x - (size.x / 2)),
                     tip.y - 5 - (size.y / 2)};
    screen.shape(shapes::triangle, tip - Vec{0, 5}, 6, maths::pi / 2, ink::text.faded(opacity));
    screen.box(centre, size, ink::text.faded(opacity), {.corner = 3});
    Vec at{centre.x, centre.y - (size.y / 2) + 12};
    for (const std::string& line : lines) {
      screen.text(at, line, style);
      at.y += 16;
    }
  }

  std::vector<Entry> entries_;
  double width_ = 0;
};

}  // namespace realm::hud
