#pragma once

// What the server and every client both know. Turns are slow, so nothing is predicted.
#include <tandem/rules.hpp>

namespace eights {
using namespace tandem;

inline constexpr int seats = 4, pack_size = 52, dealt_cards = 5, wild_rank = 8;
inline constexpr Duration turn_time = 20s;

TANDEM_ENUM(Suit, spades, hearts, clubs, diamonds)
inline constexpr std::array suits{Suit::spades, Suit::hearts, Suit::clubs, Suit::diamonds};

struct Card {
  Int<1, 13> rank{1};
  Suit suit = Suit::spades;
  TANDEM_FIELDS(rank, suit)
  bool operator==(const Card&) const = default;
};
using Cards = Array<Card, pack_size>;

// All that the others may know of a player.
struct Player {
  Name name;
  Int<0, seats - 1> seat;
  Int<0, pack_size> cards;
  Int<0, 999> wins;
  TANDEM_FIELDS(name, seat, cards, wins)
};
struct Hand {
  Cards cards;
  TANDEM_FIELDS(cards)
};
struct Round {
  Card top;
  Suit suit = Suit::spades;  // the top card's, unless that is an eight
  PlayerId turn, winner;     // between rounds it is nobody's turn
  Timer<20> time_left;
  TANDEM_FIELDS(top, suit, turn, winner, time_left)
};

using World = Tables<Table<Player>, Table<Hand, Audience::owner>, Table<Round>>;

// A move must happen exactly once, so each is a command, and there is no input.
struct Input {};
struct Play {
  Card card;
  Suit wish = Suit::spades;  // counts only for an eight
  TANDEM_FIELDS(card, wish)
};
struct Draw {};

inline bool can_play(Card card, const Round& round) {
  return card.rank == wild_rank || card.rank == round.top.rank || card.suit == round.suit;
}

using Eights = Game<World, Input, Rules<>, Settings{.tick_rate = 20}, Commands<Play, Draw>>;

}  // namespace eights
