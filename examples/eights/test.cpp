#include <gtest/gtest.h>

#include <tandem/rig.hpp>

#include "server.hpp"

namespace eights {

using EightsRig = Rig<EightsServer>;
constexpr Card two_of_hearts{2, Suit::hearts}, king_of_clubs{13, Suit::clubs},
    eight{8, Suit::spades};

// Makes it the first client's turn, with these cards, on the five of hearts.
PlayerId give_turn(EightsRig& rig, std::initializer_list<Card> cards) {
  rig.run(1s);
  const PlayerId me = rig.client().player();
  rig.arrange([&](Host& w) {
    Round& round = w.edit_at<Round>();
    round = {.top = {5, Suit::hearts}, .suit = Suit::hearts, .turn = me};
    round.time_left.start(turn_time);
    w.edit_at<Hand>(me).cards.clear();
    for (const Card card : cards) w.edit_at<Hand>(me).cards.push_back(card);
  });
  return me;
}

TEST(Eights, OnlyAMatchingCardOfYourOwnIsPlayedAndOnlyInTurn) {
  EightsRig rig{{.clients = 2, .bots = 0}};
  const PlayerId me = give_turn(rig, {two_of_hearts, king_of_clubs, eight});
  rig.client().send(Play{king_of_clubs});      // no match
  rig.client().send(Play{{3, Suit::hearts}});  // not held
  rig.client().send(Play{two_of_hearts});
  rig.client().send(Play{eight});  // out of turn
  rig.run(1s);
  EXPECT_EQ(rig.find<Round>()->top, two_of_hearts);
  EXPECT_EQ(rig.find<Player>(me)->cards, 2);
}

TEST(Eights, AnEightNamesTheSuitAndTheLastCardWins) {
  EightsRig rig{{.clients = 2, .bots = 0}};
  const PlayerId me = give_turn(rig, {eight});
  rig.client().send(Play{eight, Suit::diamonds});
  rig.run(1s);
  EXPECT_EQ(rig.find<Round>()->suit, Suit::diamonds);
  EXPECT_EQ(rig.find<Player>(me)->wins, 1);
  rig.run(4s);
  EXPECT_EQ(rig.find<Player>(me)->cards, dealt_cards);
}

TEST(Eights, ASlowPlayerDrawsAndLosesTheTurn) {
  EightsRig rig{{.clients = 2, .bots = 0}};
  const PlayerId me = give_turn(rig, {king_of_clubs});
  rig.run(turn_time + 1s);
  EXPECT_EQ(rig.find<Player>(me)->cards, 2);
  EXPECT_EQ(rig.find<Round>()->turn, rig.client(1).player());
}

TEST(Eights, ABotGoesOnThinkingFromOneCallToTheNext) {
  EightsRig rig{{.clients = 2, .bots = 0}};
  give_turn(rig, {two_of_hearts, king_of_clubs});
  rig.play_bots(900ms);
  EXPECT_NE(rig.find<Round>()->top, two_of_hearts);
  rig.play_bots(900ms);
  EXPECT_EQ(rig.find<Round>()->top, two_of_hearts);
}

// What the first client downloads while the server keeps shuffling the cards that `pick` gives.
template <class Pick>
auto bytes_received(Pick pick) {
  EightsRig rig{{.clients = 2, .bots = 0}};
  rig.run(1s);
  for (int shuffle = 0; shuffle < 50; ++shuffle) {
    rig.arrange([&](Host& w) { w.secret_random().shuffle(pick(w, rig)); });
    rig.run(100ms);
  }
  return rig.client().stats().bytes_down;
}

TEST(Eights, SecretCardsMakeNoDifferenceToWhatAClientDownloads) {
  Cards none;
  const auto quiet = bytes_received([&](Host&, EightsRig&) -> Cards& { return none; });
  const auto deck = [](Host& w, EightsRig&) -> Cards& { return w.edit_at<Deck>().stock; };
  const auto hand_of = [](int client) {
    return [client](Host& w, EightsRig& rig) -> Cards& {
      return w.edit_at<Hand>(rig.client(client).player()).cards;
    };
  };
  EXPECT_EQ(bytes_received(deck), quiet);
  EXPECT_EQ(bytes_received(hand_of(1)), quiet);
  EXPECT_GT(bytes_received(hand_of(0)), quiet) << "cards that are sent must show in the count";
}

TEST(Eights, HandsStayHiddenAndEveryoneAgreesOnABadNetwork) {
  EightsRig rig{{.clients = 3, .rtt = 150ms, .loss_percent = 10}};
  rig.run(2s);
  rig.after_each_tick([&] {
    for (int index = 0; index < 3; ++index)
      for (const auto [id, owner, hand] : rig.client(index).all<Hand>())
        ASSERT_EQ(owner, rig.client(index).player());
  });
  rig.play_bots(180s);
  int wins = 0;
  for (const auto [id, owner, player] : rig.all<Player>()) wins += player.wins;
  EXPECT_GT(wins, 0);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

}  // namespace eights
