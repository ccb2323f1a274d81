#pragma once

// A bot could see every hand. This one is fair, and reads only its own.
#include <tandem/server.hpp>

#include "rules.hpp"

namespace eights {

inline Input bot(double& seconds_thinking, Sight<Eights>& s) {
  const Round* round = s.find<Round>();
  const Hand* hand = s.find<Hand>(s.me());
  const bool my_turn = round != nullptr && hand != nullptr && round->turn == s.me();
  seconds_thinking = my_turn ? seconds_thinking + s.dt() : 0;
  if (seconds_thinking < 1.2) return {};  // so that people can follow the game
  seconds_thinking = 0;

  // It saves eights for last, and then wishes for a suit that it holds.
  std::optional<Card> choice;
  Suit wish = round->suit;
  for (const Card card : hand->cards) {
    if (card.rank != wild_rank) wish = card.suit;
    if (can_play(card, *round) && (!choice || card.rank != wild_rank)) choice = card;
  }
  if (choice) s.send(Play{*choice, wish});
  if (!choice) s.send(Draw{});
  return {};
}

}  // namespace eights
