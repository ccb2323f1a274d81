#include <tandem/schema/json.hpp>

#include <cstring>
#include <limits>

#include <gtest/gtest.h>

#include <tandem/schema/detail/nearest.hpp>

namespace tandem {
namespace {

TANDEM_ENUM(Suit, hearts, spades, clubs)

struct Card {
  Suit suit{};
  Int<1, 13> rank{7};
  TANDEM_FIELDS(suit, rank)
};

struct Hand {
  bool open{};
  Vec2<Real<-10, 10, 100>> pos;
  Angle<2> facing;
  Timer<5> turn;
  Counter<3> draws;
  PlayerId owner;
  Id table;
  Text<8> name{"nobody"};
  Array<Card, 3> cards;
  std::array<Int<-300, 300>, 2> scores;
  TANDEM_FIELDS(open, pos, facing, turn, draws, owner, table, name, cards, scores)
};

constexpr std::string_view full_hand =
    R"({"open":true,"pos":{"x":-1.25,"y":9.99},"facing":3.141592653589793,"turn":1.5,"draws":1,)"
    R"("owner":65535,"table":"18446744073709551614","name":"Zoë",)"
    R"("cards":[{"suit":"clubs","rank":13},{"suit":"hearts","rank":1}],"scores":[-300,4]})";

Hand read(std::string_view text) { return detail::from_json<Hand>(detail::Json::parse(text)); }

std::string problem_with(const detail::Json& json) {
  try {
    detail::from_json<Hand>(json);
  } catch (const detail::JsonError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Json, WritesEveryKindByNameInDeclaredOrder) {
  Hand hand{.open = true,
            .pos = {-1.25, 9.99},
            .facing = Angle<2>::from_steps(2),
            .turn = 1500ms,
            .owner = {65535},
            .table = {0xffff'ffff'ffff'fffe},
            .name = "Zoë",
            .cards = {{Suit::clubs, 13}, {Suit::hearts, 1}},
            .scores = {-300, 4}};
  ++hand.draws;
  EXPECT_EQ(detail::to_json(hand).dump(), full_hand);
}

TEST(Json, ReadsWhatItWrites) { EXPECT_EQ(detail::to_json(read(full_hand)).dump(), full_hand); }

TEST(Json, FieldsLeftOutKeepTheirDefaults) {
  const Hand hand = read(R"({"pos": {"y": 2}, "cards": [{"suit": "spades"}]})");
  EXPECT_EQ(hand.name, "nobody");
  EXPECT_EQ(hand.pos.y, 2.0);
  EXPECT_EQ(hand.cards[0].rank, 7);
}

TEST(Json, AShorterListOrTextLeavesNothingOfTheOldOne) {
  Hand hand = read(full_hand);
  detail::from_json(detail::layout_of<Hand>(),
                    detail::Json::parse(R"({"name": "Z", "cards": [{}]})"), &hand);
  const Hand expected{.name = "Z", .cards = {Card{}}};
  EXPECT_EQ(hand.cards.size(), 1U);
  EXPECT_EQ(hand.cards[0].rank, expected.cards[0].rank);
  EXPECT_EQ(hand.cards[1].rank, expected.cards[1].rank);
  EXPECT_EQ(std::memcmp(&hand.name, &expected.name, sizeof hand.name), 0);
}

TEST(Json, RealsRoundAndAnglesWrap) {
  EXPECT_EQ(read(R"({"pos": {"x": 10.004}})").pos.x, 10.0);
  EXPECT_EQ(read(R"({"facing": -1.57})").facing.steps(), 3);
  EXPECT_EQ(read(R"({"facing": 6.28})").facing.steps(), 0);
  EXPECT_LT(read(R"({"facing": 1e308})").facing.steps(), 4);
}

TEST(Json, AnErrorNamesThePathAndTheNearestValidChoice) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"([])", "expected a table, not a list"},
      {R"({"nmae": ""})", R"(nmae: unknown key; the nearest is "name")"},
      {R"({"open": 1})", "open: expected true or false, not 1"},
      {R"({"pos": {"x": "1"}})", R"(pos.x: expected a number, not "1")"},
      {R"({"pos": {"y": -10.01}})",
       "pos.y: -10.01 is outside -10 to 10; the nearest valid value is -10"},
      {R"({"turn": 6})", "turn: 6 is outside 0 to 5; the nearest valid value is 5"},
      {R"({"owner": 4294967297})",
       "owner: 4294967297 is outside 0 to 65535; the nearest valid value is 65535"},
      {R"({"table": 5})", "table: expected an id (digits in a string), not 5"},
      {R"({"table": "5x"})", R"(table: expected an id (digits in a string), not "5x")"},
      {R"({"name": "123456789"})", "name: expected at most 8 bytes, not 9"},
      {R"({"cards": [{}, {"rank": 1.5}]})", "cards[1].rank: expected a whole number, not 1.5"},
      {R"({"cards": [{"suit": "Spade\n"}]})",
       R"(cards[0].suit: "Spade\n" is not a choice; the nearest is "spades")"},
      {R"({"cards": [{}, {}, {}, {}]})", "cards: expected at most 3 elements, not 4"},
      {R"({"scores": [1]})", "scores: expected exactly 2 elements, not 1"},
  };
  for (const auto& [text, problem] : cases)
    EXPECT_EQ(problem_with(detail::Json::parse(text)), problem);
}

TEST(Json, RefusesWhatOnlyAProgramCouldPutInJson) {
  EXPECT_EQ(problem_with({{"turn", std::numeric_limits<double>::quiet_NaN()}}),
            "turn: expected a number, not nan");
  EXPECT_EQ(problem_with({{"name", "\xff"}}), "name: the text is not UTF-8");
}

TEST(Json, AnErrorChangesNothing) {
  Hand hand;
  const detail::Json half_right = detail::Json::parse(R"({"open": true, "turn": -1})");
  EXPECT_THROW(detail::from_json(detail::layout_of<Hand>(), half_right, &hand), detail::JsonError);
  EXPECT_FALSE(hand.open);
}

TEST(Nearest, PrefersANameThatContainsTheWord) {
  const std::string_view keys[] = {"seats", "bots", "timeout_seconds"};
  EXPECT_EQ(detail::nearest_choice("timeout", keys), "timeout_seconds");
  EXPECT_EQ(detail::nearest_choice("BOT", keys), "bots");
}

}  // namespace
}  // namespace tandem
