#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "../palette.hpp"
#include "chat.hpp"
#include "compass.hpp"

namespace realm::hud {

/// Tells the player what has happened to them: finds, refusals, the hill, and their falls.
class News {
 public:
  void watch(const Situation& s, const Canvas& canvas, Speaker& speaker, Chat& chat) {
    toast_age_ += canvas.dt();
    fallen_for_ = s.alive() ? 0 : fallen_for_ + canvas.dt();
    for (const Refused& refused : s.frame.events<Refused>()) refuse(label_of(refused.why), speaker);
    watch_portals(s, speaker);
    watch_items(s, speaker);
    watch_tiles(s, speaker);
    watch_hill(s, speaker);
    watch_health(s, speaker);
    for (const Felled& felled : s.frame.events<Felled>()) {
      const bool own = felled.victim == s.frame.me();
      const std::string killer = !felled.killer               ? label_of(felled.species)
                                 : felled.killer_name.empty() ? "a stray shot"
                                                              : isolated(felled.killer_name);
      const std::string line =
          own ? "Felled by " + killer : "You felled " + isolated(felled.victim_name);
      if (own) cause_ = line;
      if (!own) toast(line, ink::good);
      chat.report(line, own ? ink::danger : ink::good);
      speaker.announce(line + ".");
      speaker.vibrate(own ? 250ms : 60ms);
    }
  }

  void toast(std::string text, Colour colour) {
    toast_ = {std::move(text), colour};
    toast_age_ = 0;
  }

  void refuse(const std::string& why, Speaker& speaker) {
    if (toast_.text == why && toast_age_ < toast_seconds - 0.5) return;
    toast(why, ink::danger);
    speaker.announce(why + ".");
    speaker.play(bleep::refused);
  }

  bool has_toast() const { return toast_age_ < toast_seconds; }

  void draw_toast(const Layout& layout, Canvas& canvas) const {
    if (!has_toast()) return;
    strip(canvas.screen(), layout.toast, toast_.text,
          {.size = layout.text + 1,
           .colour = toast_.colour.faded(ui::fade(toast_age_, toast_seconds)),
           .max_width = layout.screen.x - 40});
  }

  void draw_fall(const Layout& layout, Canvas& canvas) const {
    Painter screen = canvas.screen();
    const double opacity = maths::min(3 * fallen_for_, 1);
    // Above the fight, whose floating numbers would cover it.
    const double y = maths::max(std::floor(layout.screen.y / 2) - 140, layout.compass.high.y + 68);
    const Box box = Box::centred({layout.middle(), y}, {312, 124});
    const Vec top{layout.middle(), box.low.y};
    fill(screen, Box{{}, layout.screen}.grown(2), ink::panel.faded(0.45 * opacity));
    panel(screen, box, {.edge = ink::danger, .opacity = opacity});
    title(screen, top + Vec{0, 25}, "PROCESS ENDED",
          {.size = 22, .colour = ink::danger.faded(opacity)});
    screen.text(top + Vec{0, 52}, cause_,
                {.size = 15, .colour = ink::text.faded(opacity), .max_width = 290});
    screen.text(top + Vec{0, 74}, "Your pack lies where you fell. Restarting…",
                {.size = 13, .colour = ink::dim.faded(opacity), .max_width = 290});
    const Box bar = Box::centred(top + Vec{0, 101}, {260, 8});
    fill(screen, bar, ink::well.faded(opacity));
    meter(screen, bar, fallen_for_ * settings.tick_rate / respawn_ticks,
          ink::signal.faded(opacity));
  }

 private:
  static constexpr double toast_seconds = 2.2;

  void watch_portals(const Situation& s, Speaker& speaker) {
    for (const TurnedBack& turned : s.frame.events<TurnedBack>()) {
      const std::string_view sentence = reason_for(turned.why);
      refuse(std::string(sentence.substr(0, sentence.size() - 1)), speaker);
    }
    for (const auto seen : s.frame.appeared<Portal>()) {
      if (!seen.row.hidden) continue;
      toast("A hidden portal to " + std::string(seen.row.sign.title), ink::fault);
      speaker.announce(toast_.text + ".");
    }
    if (s.pack.new_trophies == 0 || std::exchange(welcomed_, true)) return;
    toast(s.pack.new_trophies == 1 ? "You bring home a trophy"
                                   : "You bring home " + number(s.pack.new_trophies) + " trophies",
          ink::gold);
    speaker.announce(toast_.text + ".");
  }

  void watch_items(const Situation& s, Speaker& speaker) {
    for (const auto change : s.frame.changed<Pack>()) {
      const auto gained = std::ranges::find_if(change.now.items, [&](const Item& item) {
        return std::ranges::count(change.now.items, item.ware, &Item::ware) >
               std::ranges::count(change.was.items, item.ware, &Item::ware);
      });
      if (gained == change.now.items.end()) continue;
      toast(label_of(gained->ware) + "  ·  " + effect_of(gained->ware),
            tier_colour(gained->ware.tier));
      speaker.announce("You got: " + label_of(gained->ware) + ".");

      speaker.vibrate(15ms);
    }
    const Chest* chest = s.chest();
    for (const auto change : s.frame.changed<Chest>()) {
      if (&change.now == chest) speaker.announce("Chest: " + list_of(chest->items) + ".");
    }
    if (std::exchange(by_chest_, chest != nullptr) != (chest != nullptr))
      speaker.announce(by_chest_ ? "A chest is in reach." : "The chest is out of reach.");
  }

  /// What is dug or built within the hero's reach.
  static void watch_tiles(const Situation& s, Speaker& speaker) {
    for (const auto [id, owner, was, now] : s.frame.changed<Chunk>()) {
      for (std::size_t i = 0; i < now.tiles.size(); ++i) {
        const Tile before = was.tiles[i];
        const Tile after = now.tiles[i];
        if (before == after || !within(centre_of(tile_in_chunk(id.cell(), i)), s.pos(), 2.4))
          continue;
        const bool built = after >= Tile::wall || after == Tile::planks;
        if (!built && !solid(before)) continue;
        speaker.announce(built ? label_of(after) + " built." : label_of(before) + " broken.");
        speaker.vibrate(12ms);
      }
    }
  }

  void watch_hill(const Situation& s, Speaker& speaker) {
    const bool held = std::exchange(holding_, s.holds_hill());
    if (held == holding_) return;
    speaker.announce(holding_ ? "You hold the hill." : "You no longer hold the hill.");

    if (holding_ || s.hill.contested) speaker.vibrate(40ms);
  }

  void watch_health(const Situation& s, Speaker& speaker) {
    const int before = s.was().health;
    if (s.alive() && s.me.health < 30 && before >= 30) speaker.announce("Your health is low.");
    if (!s.alive() || before > 0) return;
    cause_.clear();
    speaker.announce("You are back. " + whereabouts(s));
  }

  ui::Phrase toast_;
  double toast_age_ = toast_seconds;
  std::string cause_;
  double fallen_for_ = 0;

  bool holding_ = false;
  bool by_chest_ = false;
  bool welcomed_ = false;
};

}  // namespace realm::hud
