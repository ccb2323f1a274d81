#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "host.hpp"

// Levels, and the cards that they bring.
namespace towers {

inline bool stands(const Host& w, TowerKind kind) {
  for (const auto [id, owner, tower] : w.all<Tower>()) {
    if (tower.kind == kind) return true;
  }
  return false;
}

/// 0 if it cannot be dealt to this player now.
inline double weight_of(std::size_t number, const Hand& hand, const Deck& deck, const Host& w) {
  const Card& card = cards[number];
  const bool spent = deck.banished[number] || (card.most > 0 && deck.taken[number] >= card.most);
  const bool offered =
      std::ranges::find(hand.offer, number, &CardNumber::value) != hand.offer.end();
  const bool useful = card.grants > 0 ? hand.queue.size() + static_cast<std::size_t>(card.grants) <=
                                            hand.queue.capacity()
                                      : !card.tower || stands(w, *card.tower);
  if (spent || offered || !useful) return 0;
  const double fortune = card.rarity == Rarity::common ? 1 : 1 + deck.fortune;
  return rarity_weights[static_cast<std::size_t>(card.rarity)] * fortune;
}

/// Adds a card to the offer at `place`. Says whether the deck had one.
inline bool draw_card(Host& w, Id slot, std::size_t place, bool tower_only) {
  Hand& hand = w.edit_at<Hand>(slot);
  std::array<double, cards.size()> up_to{};
  double total = 0;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (!tower_only || cards[i].grants > 0) total += weight_of(i, hand, w.at<Deck>(slot), w);
    up_to[i] = total;
  }
  if (total == 0) return false;
  const double drawn = w.secret_random().real(0, total);
  return hand.offer.insert(place, std::ranges::upper_bound(up_to, drawn) - up_to.begin());
}

/// Replaces the offer. A player's first is all towers, and every second one has a tower.
inline void deal(Host& w, Id slot) {
  Hand& hand = w.edit_at<Hand>(slot);
  hand.offer.clear();
  ++hand.deal;
  const int picked = w.at<Tally>(slot).figures.cards;
  for (std::size_t place = 0; place < hand.offer.capacity() && hand.picks > 0; ++place) {
    const bool tower_due = picked == 0 || (place == 0 && picked % 2 == 0);
    if (!tower_due || !draw_card(w, slot, place, true)) draw_card(w, slot, place, false);
  }
  if (hand.offer.empty()) hand.picks = 0;
}

inline void take_card(Host& w, PlayerId player, CardNumber number) {
  const Card& card = card_of(number);
  const auto index = static_cast<std::size_t>(number.value());
  Hand& hand = w.edit_at<Hand>(player);
  Deck& deck = w.edit_at<Deck>(player);
  for (int i = 0; i < card.grants; ++i) {
    hand.queue.push_back(
        card.tower ? *card.tower : TowerKind(w.secret_random().integer(0, tower_types.size() - 1)));
  }
  ++deck.taken[index];
  ++w.edit_at<Upgrades>().taken[index];
  hand.reach += card.perks.reach;
  hand.rerolls += card.perks.rerolls;
  hand.banishes += card.perks.banishes;
  deck.learning += card.perks.learning;
  deck.fortune += card.perks.fortune;
  run_of(w).lives += card.perks.lives;
  credit(w, player, &Figures::cards, 1);
}

inline void level_up(Host& w) {
  if (!running(w)) return;
  for (auto [id, owner, progress] : w.edit<Progress>()) {
    Hand& hand = w.edit_at<Hand>(id);
    while (progress.experience >= experience_for(progress.level)) {
      progress.experience -= experience_for(progress.level);
      ++progress.level;
      ++hand.picks;
    }
    if (hand.picks > 0 && hand.offer.empty()) deal(w, id);
  }
}

}  // namespace towers
