#include "lobby/room_code.hpp"

#include <set>

#include <gmock/gmock.h>

#include "web/query.hpp"

namespace tandem::detail::host {
namespace {

std::string spelling_of(std::string_view typed) {
  const auto code = RoomCode::read(typed);
  return code ? code->spelling() : "(refused)";
}

std::string key_of(std::string_view typed) { return RoomCode::read(typed).value().key(); }

TEST(RoomCode, IsFoundHoweverItIsTyped) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"K7RW2X", "k7rw2x"},
      {"K7RW2X", " k7r \tw2x\n"},
      {"K7RW2X", "K7R-W2_X"},
      {"K7RW2X", "\u200eK7R\u00a0W\u20132X"},
      {"K7RW2X", "ｋ７Ｒ　ｗ２Ｘ"},
      {"01125688V", "oIlzsgbBu"},
      {"ABCEHKMOPTXY3", "АВСЕНКМОРТХУЗ"},
      {"ABCEHKMOPTXY6", "авсенкмортхуб"},
      {"ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"},
      {"ABEZHIKMNOPTYX", "αβεζηικμνορτυχ"},
      {"FRIDAY", "frıday"}};
  for (const auto& [shown, typed] : cases) EXPECT_EQ(key_of(typed), key_of(shown)) << typed;
}

TEST(RoomCode, NumberedRoomsStayApart) {
  std::set<std::string> keys;
  for (int i = 1; i <= 1000; ++i) keys.insert(key_of("bots-" + std::to_string(i)));
  EXPECT_EQ(keys.size(), 1000U);
}

TEST(RoomCode, KeepsItsOwnSpellingInSafeCharacters) {
  EXPECT_EQ(spelling_of("Solo-bus_1"), "SOLO-BUS_1");
  EXPECT_EQ(spelling_of("сос ｏａ\r\n"), "COCOA");
  EXPECT_EQ(spelling_of(std::string(32, 'a') + " "), std::string(32, 'A'));
}

TEST(RoomCode, RefusesAnythingElse) {
  using namespace std::string_view_literals;
  for (const std::string_view typed :
       {""sv, " "sv, "-_"sv, "a&b"sv, "<i>"sv, "a%20"sv, "a\0b"sv, "\x1b[0m"sv, "ａ／"sv, "é"sv,
        "Ж"sv, "🚀"sv, "a\xd0"sv, "\xd0z"sv, "\x90"sv, "\xc1\x81"sv, "\xe0\x81\x81"sv}) {
    EXPECT_EQ(spelling_of(typed), "(refused)") << typed;
  }
  EXPECT_EQ(spelling_of(std::string(33, 'a')), "(refused)");
}

TEST(RoomCode, RandomOnesHaveNoLookAlikesAndNoWords) {
  std::set<std::string> codes;
  std::set<char> symbols;
  for (int i = 0; i < 1000; ++i) {
    const std::string code = RoomCode::random().spelling();
    ASSERT_EQ(code.size(), 6U);
    ASSERT_EQ(spelling_of(code), code);
    ASSERT_THAT(code, testing::Not(testing::ContainsRegex("[AEIOUVY0134]|[A-Z]{3}")));
    codes.insert(code);
    symbols.insert(code.begin(), code.end());
  }
  EXPECT_GT(codes.size(), 990U);
  std::set<std::string> keys;
  for (const char symbol : symbols) keys.insert(key_of({&symbol, 1}));
  EXPECT_EQ(keys.size(), symbols.size());
}

TEST(Query, GivesDecodedValues) {
  EXPECT_EQ(query_value("bedroom=1&rooms=2&room=a+b%2Dc%d0%9a&room=3", "room"), "a b-cК");
  EXPECT_EQ(query_value("room=%zz%-1%4%2541%", "room"), "%zz%-1%4%41%");
  EXPECT_EQ(query_value("room=%41", "room"), "A");
  EXPECT_EQ(query_value("a=1&create", "create"), "");
  EXPECT_EQ(query_value("a=create&created", "create"), std::nullopt);
}

}  // namespace
}  // namespace tandem::detail::host
