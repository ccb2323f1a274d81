#pragma once

#include <optional>

#include "../sounds.hpp"
#include "cards.hpp"
#include "previews.hpp"

namespace towers::hud {

/// The player's level and the cards on offer. The field makes room for it, so it hides nothing.
class Tray {
 public:
  /// A fresh deal ignores clicks for this long, so that a double tap takes one card.
  static constexpr double dealing_seconds = 0.45;

  bool unfolded() const { return unfolded_; }

  /// It opens by itself only as a run begins: later, the field would move under a finger.
  void begin_run(const Hand& hand) {
    *this = {};
    unfolded_ = hand.picks > 0;
  }

  void draw(const Situation& s) {
    watch(s);
    draw_level(s);
    Box box = s.layout.tray;
    if (width(box) <= 0) return;
    if (s.hand.picks == 0 && !fits_upgrades(s.layout.upgrades)) {
      draw_upgrades(s, box);
    } else {
      if (!s.layout.folds()) draw_heading(s, cut_top(box, 18, 4));
      draw_offer(s, box);
    }
    draw_buttons(s);
    draw_upgrades(s, s.layout.upgrades);
  }

 private:
  void watch(const Situation& s) {
    now_ = s.now();
    if (deal_ == s.hand.deal) return;
    if (taken_) {
      s.speaker.announce("You took " + std::string(card_of(*taken_).name) + ".");
      s.speaker.play(sounds::pick);
    }
    if (deal_ && s.hand.picks == 0) unfolded_ = false;
    deal_ = s.hand.deal;
    dealt_at_ = now_;
    ready_at_ = now_ + dealing_seconds;
    taken_.reset();
    banishing_ = false;
    if (s.hand.offer.empty()) return;
    s.speaker.play(sounds::card_dealt);
    std::string line = "On offer:";
    for (const CardNumber card : s.hand.offer) line += " " + std::string(card_of(card).name) + ".";
    s.speaker.announce(line);
  }

  /// Whatever is asked of an offer ends it, so nothing more is sent until the next one comes.
  template <class Intent>
  Action answers(Intent intent, std::optional<CardNumber> taken = {}) {
    return [this, intent, taken](Outbox<Towers>& outbox) {
      if (now_ < ready_at_ || !outbox.send(intent)) return;
      ready_at_ = now_ + Orders::patience_seconds;
      taken_ = taken;
    };
  }

  void draw_level(const Situation& s) {
    Painter screen = s.screen();
    const int picks = s.hand.picks;
    const int needed = experience_for(s.progress.level);
    Box face = s.layout.level;
    const bool calling = s.layout.folds() && picks > 0 && !unfolded_;
    if (s.layout.folds()) {
      const Action fold = [this](Outbox<Towers>& /*outbox*/) {
        unfolded_ = !unfolded_;
        banishing_ = false;
      };
      const Colour pulse = mix(honey, paper, 0.2 + (0.2 * maths::sin(now_ * 6)));
      face = s.widgets.button(screen, {face, fold, Key::c}, calling ? pulse : paper);
    } else {
      draw_sheet(screen, face);
    }

    Box rest = face.grown(-7);
    draw_meter(screen, cut_bottom(rest, 10, 1), s.progress.experience / needed,
               colour_of(s.frame.me()));
    screen.text(left_of(rest), "Level " + number(s.progress.level), bold(15, Align::left, 66));
    const std::string experience =
        number(static_cast<int>(s.progress.experience.value())) + " / " + number(needed);
    if (!s.layout.folds()) {
      screen.text(right_of(rest), experience, plain(13, Align::right, 0, faint_ink));
    } else if (calling) {
      screen.text(right_of(rest), "Pick!", bold(14, Align::right));
    } else {
      screen.text(right_of(rest), unfolded_ ? "Hide" : "Cards", plain(13, Align::right));
    }
    if (s.layout.folds() && picks > 0)
      draw_badge(screen, {face.high.x - 7, face.low.y - 1}, 10, leaf, picks);
    s.widgets.explain(s.layout.level, "Experience: " + experience,
                      "Gather orbs to fill the bar. Each level brings a card.",
                      s.layout.folds() ? "C" : "");
  }

  void draw_heading(const Situation& s, const Box& box) const {
    const int picks = s.hand.picks;
    const char* title = banishing_ ? "Banish which card?" : picks > 0 ? "Pick a card" : "Cards";
    s.screen().text(left_of(box), title, bold(15, Align::left, 0, picks > 0 ? honey : paper));
    if (picks > 1)
      s.screen().text(right_of(box), number(picks) + " picks due",
                      bold(13, Align::right, 0, paper));
  }

  void draw_offer(const Situation& s, const Box& box) {
    if (s.hand.offer.empty()) {
      fill(s.screen(), box, dark_wood, 10);
      draw_orb(s.screen(), 1, box.centre() - Vec{0, 34}, 30);
      return draw_paragraph(s.screen(), centred(box, {170, 60}).moved({0, 12}),
                            "Gather orbs to reach the next level",
                            plain(14, Align::centre, 0, old_paper));
    }

    const bool across = s.layout.format == Format::tall;
    for (std::size_t place = 0; place < s.hand.offer.size(); ++place) {
      const std::size_t places = s.hand.offer.capacity();
      draw_choice(s, (across ? column_of : row_of)(box, place, places, gap), place);
    }
  }

  void draw_choice(const Situation& s, const Box& box, std::size_t place) {
    Painter screen = s.screen();
    const CardNumber offered = s.hand.offer[place];
    const Card& card = card_of(offered);
    const Action action = banishing_ ? answers(Banish{s.hand.deal, place})
                                     : answers(PickCard{s.hand.deal, place}, offered);
    const bool chosen = taken_ && taken_->value() == offered.value();
    const Colour sheet = chosen ? honey : banishing_ ? mix(paper, alarm, 0.25) : paper;
    const Box face = s.widgets.button(screen, {box, action, digit_key(place)}, sheet);
    draw_card(screen, face, card, s.upgrades.taken[static_cast<std::size_t>(offered.value())]);

    // The cards come out of the wood one by one, and sink back while an answer is awaited.
    const double dealt =
        ((now_ - dealt_at_) / dealing_seconds * 2) - (0.5 * static_cast<double>(place));
    const bool awaited = dealt > 2 && now_ < ready_at_ && !chosen;
    const double hidden = awaited ? 0.5 : 1 - maths::clamp(dealt, 0, 1);
    if (hidden > 0) fill(screen, box, wood.faded(hidden), 10);

    if (!s.widgets.asks_about(box)) return;
    Tip tip{.title = std::string(card.name), .lines = {{std::string(card.text)}}};
    if (card.grants > 0 && card.tower) tip = tip_of(*card.tower, s.upgrades);
    if (card.most > 0) tip.lines.push_back({"Most for each player", number(card.most)});
    tip.shortcut = std::to_string(place + 1);
    // Beside a stack of cards, where it covers none of the others.
    const Vec beside{box.low.x - (tip_width / 2) - 14, box.low.y - 8};
    s.widgets.show(std::move(tip), s.layout.format == Format::tall ? box : Box{beside, beside});
  }

  void draw_buttons(const Situation& s) {
    const bool offered = !s.hand.offer.empty();
    const Box reroll = column_of(s.layout.redeal, 0, 2, gap);
    const Action deal = offered && s.hand.rerolls > 0 ? answers(Reroll{s.hand.deal}) : Action{};
    s.widgets.button(s.screen(), {reroll, deal, Key::r}, "Reroll", number(s.hand.rerolls) + " left",
                     paper);
    s.widgets.explain(reroll, "Reroll", "Deals three new cards", "R");

    const Box banish = column_of(s.layout.redeal, 1, 2, gap);
    Action toggle;
    if (offered && s.hand.banishes > 0)
      toggle = [this](Outbox<Towers>& /*outbox*/) { banishing_ = !banishing_; };
    s.widgets.button(s.screen(), {banish, toggle, Key::b}, "Banish",
                     banishing_ ? "which?" : number(s.hand.banishes) + " left",
                     banishing_ ? honey : paper);
    s.widgets.explain(banish, "Banish",
                      "Then choose a card, to remove it from your deck for this run", "B");
  }

  std::optional<Deal> deal_;
  std::optional<CardNumber> taken_;
  double now_ = 0, dealt_at_ = 0, ready_at_ = 0;
  bool unfolded_ = false, banishing_ = false;
};

}  // namespace towers::hud
