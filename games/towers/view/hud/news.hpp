#pragma once

#include <string>
#include <vector>

#include "../sounds.hpp"
#include "situation.hpp"

namespace towers::hud {

/// Banners and toasts, and what is said to a screen reader.
class News {
 public:
  static constexpr std::size_t max_toasts = 3;
  static constexpr double toast_seconds = 2.8;
  static constexpr double banner_seconds = 2.2;

  void refuse(const Situation& s, Reason reason) {
    toast(s, std::string(text_of(reason)), mix(paper, alarm, 0.3));
    s.speaker.play(sounds::refusal);
    s.speaker.vibrate(30ms);
  }

  void watch(const Situation& s) {
    for (const Refused refused : s.frame.events<Refused>()) refuse(s, refused.reason);
    for (const auto& run : s.frame.changed<Run>()) watch_run(s, run.was, run.now);
    for (const auto& [id, owner, was, now] : s.frame.changed<Progress>()) {
      if (!s.is_me(id) || now.level <= was.level) continue;
      s.speaker.announce("You reached level " + number(now.level) + ".");
      s.speaker.play(sounds::level_up);
      s.speaker.vibrate(40ms);
    }
    for (const auto& [id, owner, player, how] : s.frame.appeared<Player>()) {
      if (how == Appearance::spawned && !s.is_me(id))
        toast(s, ui::isolated(player.name) + " joined");
    }
    for (const auto& [id, owner, was, now] : s.frame.changed<Player>()) {
      if (was.connected != now.connected && !s.is_me(id))
        toast(s, ui::isolated(now.name) + (now.connected ? " is back" : " left"));
    }
    for (const auto& [id, owner, tower, how] : s.frame.appeared<Tower>()) {
      if (how != Appearance::spawned || tower.builder != s.frame.me()) continue;
      s.speaker.announce("You built a " + std::string(type_of(tower.kind).name) + ".");
      s.speaker.vibrate(15ms);
    }
  }

  /// Downwards from `top`.
  void draw(const Situation& s, Vec top) {
    const double room = width(s.layout.garden) - 16;
    if (s.run.phase == Phase::running) {
      if (s.run.paused) {
        const bool own = s.run.paused_by == s.frame.me();
        top.y +=
            4 + draw_note(s.screen(), top,
                          own ? "Paused" : "Paused by " + ui::isolated(s.name_of(s.run.paused_by)),
                          room, honey);
      }
      top.y += draw_banner(s, top);
    }
    std::erase_if(toasts_, [&](const Toast& old) { return s.now() - old.at > toast_seconds; });
    for (const Toast& shown : toasts_) {
      const double opacity = ui::fade(s.now() - shown.at + 0.1, toast_seconds + 0.1);
      top.y += 4 + draw_note(s.screen(), top, shown.text, room, shown.colour.faded(opacity));
    }
  }

 private:
  struct Toast {
    std::string text;
    Colour colour;
    double at = 0;
  };

  void toast(const Situation& s, std::string text, Colour colour = paper) {
    s.speaker.announce(text + ".");
    std::erase_if(toasts_, [&](const Toast& old) { return old.text == text; });
    if (toasts_.size() == max_toasts) toasts_.erase(toasts_.begin());
    toasts_.push_back({std::move(text), colour, s.now()});
  }

  void watch_run(const Situation& s, const Run& was, const Run& now) {
    if (now.phase != Phase::running || was.starts != now.starts) return;
    if (now.wave > was.wave) {
      const bool last = !now.endless && now.wave == now.last_wave;
      const bool boss = now.wave % waves::boss_every == 0;
      banner_ = {(last ? "Last wave" : "Wave " + number(now.wave)) + (boss ? ": a boss!" : ""),
                 boss ? mix(alarm, paper, 0.4) : honey, s.now()};
      s.speaker.announce(banner_.text + (boss ? "" : "."));
      s.speaker.play(sounds::wave_horn);
    }
    if (now.lives < was.lives) s.speaker.announce("Lives: " + number(now.lives) + ".");
    if (now.paused != was.paused) {
      s.speaker.announce(now.paused ? "Paused by " + std::string(s.name_of(now.paused_by)) + "."
                                    : "Resumed.");
    }
    if (now.speed != was.speed) s.speaker.announce("Speed " + number(now.speed) + ".");
  }

  double draw_banner(const Situation& s, Vec top) const {
    const double age = s.now() - banner_.at;
    if (banner_.text.empty() || age > banner_seconds) return 0;
    Painter screen = s.screen();
    const double opacity = ui::fade(age, banner_seconds);
    const TextStyle style = bold(s.layout.folds() ? 20 : 28, Align::centre, 0, ink.faded(opacity));
    const Vec half{(screen.text_width(banner_.text, style) / 2) + 22, style.size * 0.85};
    const Vec at = top + Vec{0, half.y * opacity};
    for (const double side : {-1, 1}) {
      const Box tail = Box::centred(at + Vec{side * (half.x + 2), 7}, {40, 1.6 * half.y});
      draw_sheet(screen, tail, mix(banner_.colour, ink, 0.25).faded(opacity), 4);
    }
    draw_sheet(screen, Box::centred(at, 2 * half), banner_.colour.faded(opacity), 6);
    screen.text(at, banner_.text, style);
    return (2 * half.y) + 10;
  }

  std::vector<Toast> toasts_;
  Toast banner_;
};

}  // namespace towers::hud
