#pragma once

// The table, laid out in screen points so that a card fits a finger on any screen.
#include "art.hpp"

namespace eights {

class View {
 public:
  Input input(const Controls& controls, Outbox<Eights>& outbox) {
    const auto tap = buttons_.pressed(controls);
    if (!tap) return {};
    eight_.reset();
    if (tap->kind == Tap::draw_one) outbox.send(Draw{});
    if (tap->kind == Tap::play_one) outbox.send(tap->move);
    if (tap->kind == Tap::pick_eight) eight_ = tap->move.card;
    return {};
  }

  void draw(const Frame<Eights>& frame, Canvas& canvas, Speaker& speaker) {
    buttons_.clear();
    const Round* round = frame.find<Round>();
    const Player* me = frame.find<Player>(frame.me());
    const Hand* hand = frame.find<Hand>(frame.me());
    if (round == nullptr || me == nullptr || hand == nullptr) return;
    my_turn_ = round->turn == frame.me();
    if (!my_turn_) eight_.reset();
    centre_ = {canvas.screen_size().x / 2, canvas.screen_size().y * 0.42};
    const Vec reach{maths::min(centre_.x - 55, 300.0), centre_.y * 0.55};

    Painter screen = canvas.screen();
    screen.box(centre_, reach * 2 + Vec{104, 108}, colours::panel.faded(0.6), {.corner = 60});
    for (const auto [id, owner, player] : frame.all<Player>()) {
      constexpr std::array<Vec, seats> places{{{0, 1}, {-1, -0.45}, {0, -1}, {1, -0.45}}};
      const Vec place = places.at((player.seat - me->seat + seats) % seats);
      draw_player(screen, centre_ + Vec{place.x * reach.x, place.y * reach.y}, owner, player,
                  *round);
    }
    draw_piles(screen, *round);
    screen.text(centre_ + Vec{0, 80}, prompt(frame, *round),
                {.size = 17, .colour = my_turn_ ? colours::accent : colours::mist, .bold = true});
    const Vec hand_at = centre_ + Vec{0, reach.y + 116};
    if (eight_) draw_wishes(screen, hand_at);
    if (!eight_) draw_hand(screen, hand_at, *hand, *round);

    for (const auto [id, owner, was, now] : frame.changed<Round>()) {
      if (now.turn != was.turn) speaker.play(my_turn_ ? sounds::chime : sounds::click);
      if (now.winner != was.winner && now.winner == frame.me()) speaker.play(sounds::fanfare);
    }
  }

 private:
  struct Tap {
    enum { draw_one, play_one, pick_eight, cancel } kind;
    Play move;
  };

  std::string prompt(const Frame<Eights>& frame, const Round& round) const {
    if (eight_) return "Choose the next suit";
    if (my_turn_) return "Match suit or rank, play an 8, or draw";
    if (const Player* winner = frame.find<Player>(round.winner))
      return ui::isolated(winner->name) + " wins the round!";
    return round.turn ? "First with no cards left wins" : "Waiting for players";
  }

  static void draw_player(Painter screen, Vec at, PlayerId id, const Player& player,
                          const Round& round) {
    const Colour colour = colour_of(id);
    for (int card = 0; card < player.cards; ++card)
      draw_back(screen, at + Vec{60 * ((card + 0.5) / player.cards - 0.5), -26}, {22, 32}, colour);
    screen.text(at + Vec{0, 4}, player.name, {.size = 16, .colour = colour, .max_width = 100});
    screen.text(at + Vec{0, 22}, "Wins: " + ui::number(player.wins),
                {.size = 12, .colour = colours::mist});
    const double time_share = round.time_left.seconds() / to_seconds(turn_time);
    if (round.turn == id) ui::bar(screen, at + Vec{0, 38}, {84, 6}, time_share, colour);
  }

  void draw_piles(Painter screen, const Round& round) {
    const Vec deck = centre_ - Vec{40, 0}, pile = centre_ + Vec{40, 0};
    const Colour colour = my_turn_ ? colours::accent : colours::mist;
    draw_back(screen, deck, card_size, colour);
    screen.text(deck, "Draw", {.size = 16, .colour = colour});
    if (my_turn_) buttons_.add(Box::centred(deck, card_size), {Tap::draw_one}, Key::space);
    draw_card(screen, pile, round.top);
    if (round.top.rank != wild_rank) return;
    screen.circle(pile + Vec{56, 20}, 20, paper, {.glow = 8});
    draw_suit(screen, pile + Vec{56, 20}, 13, round.suit);
  }

  void draw_hand(Painter screen, Vec middle, const Hand& hand, const Round& round) {
    // Cards overlap until 44 points of each are left to tap, and then start another row.
    const int count = static_cast<int>(hand.cards.size());
    const double width = 2 * centre_.x - card_size.x - 16;
    const int columns = std::min(count, static_cast<int>(width / 44) + 1);
    for (int index = 0; index < count; ++index) {
      const Card card = hand.cards[index];
      const bool playable = my_turn_ && can_play(card, round);
      const int column = index % columns, row = index / columns;
      const double step = maths::min(68.0, width / std::max(columns - 1, 1));
      const Vec at =
          middle + Vec{(column - (columns - 1) / 2.0) * step, row * 64.0 - (playable ? 10 : 0)};
      draw_card(screen, at, card);
      screen.box(at, card_size, colours::night, {.outline = 1, .corner = 7});
      if (!playable) screen.box(at, card_size, colours::night.faded(0.4), {.corner = 7});
      // A card that cannot be played is a button too, so that it shields the one under it.
      const auto kind = card.rank == wild_rank ? Tap::pick_eight : Tap::play_one;
      buttons_.add(Box::centred(at, card_size), {playable ? kind : Tap::cancel, {card}});
    }
  }

  void draw_wishes(Painter screen, Vec middle) {
    buttons_.add(Box::everything(), {Tap::cancel}, Key::escape);
    Vec at = middle - Vec{114, 0};
    for (const Suit suit : suits) {
      screen.circle(at, 32, paper);
      draw_suit(screen, at, 20, suit);
      buttons_.add(Box::centred(at, {70, 70}), {Tap::play_one, {*eight_, suit}});
      at.x += 76;
    }
  }

  ui::Buttons<Tap> buttons_;
  std::optional<Card> eight_;  // tapped, and waiting for its suit
  Vec centre_;
  bool my_turn_ = false;
};

}  // namespace eights
