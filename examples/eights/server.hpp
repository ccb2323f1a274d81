#pragma once

// The dealer: it alone has the deck, and it checks every move.
#include <tandem/server.hpp>

#include "bot.hpp"
#include "rules.hpp"

namespace eights {

struct Deck {
  Cards stock, discards;
  TANDEM_FIELDS(stock, discards)
};

// The Authority's own tables are no part of the World, so they cannot be sent.
using Host = Authority<Eights, Tables<Table<Deck>>>;

inline PlayerId player_at(int seat, const Host& w) {
  for (const auto [id, owner, player] : w.all<Player>())
    if (player.seat == seat) return owner;
  return {};
}

// Picking at random makes shuffling needless. A client could foresee random(), so this is secret.
inline void take_card(Cards& into, Host& w) {
  Deck& deck = w.edit_at<Deck>();
  if (deck.stock.empty()) std::swap(deck.stock, deck.discards);
  if (deck.stock.empty()) return;
  const auto index = w.secret_random().index(deck.stock.size());
  into.push_back(deck.stock[index]);
  deck.stock.erase(index);
}

inline Hand deal_hand(Host& w) {
  Hand hand;
  for (int card = 0; card < dealt_cards; ++card) take_card(hand.cards, w);
  return hand;
}

inline void pass_turn(Round& round, PlayerId from, Host& w) {
  int seat = w.at<Player>(from).seat;
  do seat = (seat + 1) % seats;
  while (!player_at(seat, w));
  round.turn = player_at(seat, w);
  round.time_left.start(turn_time);
}

inline void end_round(Round& round, PlayerId winner) {
  round.turn = {};
  round.winner = winner;
  round.time_left.start(4s);
}

inline void deal_round(Round& round, Host& w) {
  Deck& deck = w.edit_at<Deck>();
  deck = {};
  for (const Suit suit : suits)
    for (int rank = 1; rank <= 13; ++rank) deck.stock.push_back({rank, suit});
  Cards turned_up;
  take_card(turned_up, w);
  for (auto [id, owner, hand] : w.edit<Hand>()) hand = deal_hand(w);
  round = {.top = turned_up[0], .suit = turned_up[0].suit};
  const auto players = w.all<Player>();
  pass_turn(round, players[w.random().index(players.size())].owner, w);
}

inline void start(Host& w, Started /*started*/) {
  w.put(Deck{});
  w.put(Round{});
}

// A latecomer is dealt in at once.
inline void join(Host& w, Joined joined) {
  int seat = 0;
  while (player_at(seat, w)) ++seat;
  w.put(joined.player, Player{joined.name, seat}, deal_hand(w));
}

inline void leave(Host& w, Left left) {
  Round& round = w.edit_at<Round>();
  for (const Card card : w.at<Hand>(left.player).cards) w.edit_at<Deck>().discards.push_back(card);
  if (round.turn == left.player) pass_turn(round, left.player, w);
  if (w.all<Player>().size() <= 2) end_round(round, {});  // the leaver is still counted
  w.destroy_owned(left.player);
}

inline void play(Hand& hand, Play move, Host& w) {
  Round& round = w.edit_at<Round>();
  if (round.turn != w.sender() || !can_play(move.card, round)) return;
  if (!hand.cards.erase(hand.cards.index_of(move.card))) return;

  w.edit_at<Deck>().discards.push_back(round.top);
  round.top = move.card;
  round.suit = move.card.rank == wild_rank ? move.wish : move.card.suit;
  if (!hand.cards.empty()) return pass_turn(round, w.sender(), w);
  ++w.edit_at<Player>(w.sender()).wins;
  end_round(round, w.sender());
}

inline void draw_and_pass(Round& round, Host& w) {
  take_card(w.edit_at<Hand>(round.turn).cards, w);
  pass_turn(round, round.turn, w);
}

inline void draw(Host& w, Draw /*move*/) {
  Round& round = w.edit_at<Round>();
  if (round.turn == w.sender()) draw_and_pass(round, w);
}

inline void keep_time(Round& round, Host& w) {
  if (!round.time_left.done()) return;
  if (round.turn) return draw_and_pass(round, w);
  if (w.all<Player>().size() >= 2) deal_round(round, w);
}

inline void count_cards(Player& player, Host& w) {
  player.cards = static_cast<int>(w.at<Hand>(w.id()).cards.size());
}

using EightsServer =
    Server<Host, Rules<start, join, leave, play, draw, keep_time, count_cards, bot>,
           Seats{.count = seats, .bots = seats, .most = seats}>;

}  // namespace eights
