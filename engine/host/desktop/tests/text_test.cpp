#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "address.hpp"
#include "menu/field_text.hpp"
#include "play/report.hpp"

namespace tandem::detail::desktop {
namespace {

constexpr Font forty{.pixels = 40};

TEST(Fonts, SetsWhiteCapitalsInTheMiddleAfterTheMargin) {
  constexpr int side = 60;
  std::vector<std::uint8_t> rgba(4 * side * side, 7);
  Fonts().rasterise("H", forty, 10, side, rgba);
  int left = side;
  int top = side;
  int bottom = 0;
  for (int i = 0; i < side * side; ++i) {
    if (rgba[(4 * i) + 3] == 0) continue;
    ASSERT_EQ(rgba[4 * i] & rgba[(4 * i) + 1] & rgba[(4 * i) + 2], 255);
    left = std::min(left, i % side);
    top = std::min(top, i / side);
    bottom = i / side;
  }
  EXPECT_NEAR(left, 13, 3);
  EXPECT_NEAR(top + bottom, side, 4);
}

TEST(Fonts, JoinsAndReversesArabicAndReadsNoMarkup) {
  Fonts fonts;
  EXPECT_LT(fonts.width("سسس", forty), 2.7 * fonts.width("س", forty));
  EXPECT_GT(fonts.caret("سسس", 0, forty), fonts.caret("سسس", 6, forty));
  EXPECT_GT(fonts.width("<b>a</b>", forty), 4 * fonts.width("a", forty));
}

TEST(LineEditor, TakesOnlyOneCleanLineThatFits) {
  LineEditor editor(8);
  editor.insert("\na\r\n\tb\n");
  EXPECT_EQ(editor.text(), "a b");
  editor.insert("\xff");
  editor.insert("ééé");
  EXPECT_EQ(editor.text(), "a béé");
}

TEST(LineEditor, MovesAndErasesByCharactersAndWords) {
  LineEditor editor(64, "one e\u0301🇫🇷 two");
  editor.erase(Motion::word_back);
  editor.move(Motion::back);
  editor.erase(Motion::back);
  EXPECT_EQ(editor.text(), "one e\u0301 ");
  editor.move(Motion::home);
  editor.move(Motion::word_forward);
  editor.move(Motion::forward);
  editor.move(Motion::forward, true);
  EXPECT_EQ(editor.selection(), "e\u0301");
  editor.insert("x");
  EXPECT_EQ(editor.text(), "one x ");
}

TEST(FieldText, ALongLineShowsThePartWithTheCaret) {
  Fonts fonts;
  LineEditor editor(1024, "A" + std::string(500, 'm') + "Z");
  editor.compose("か");
  const FieldText end(editor, fonts, 16, 200);
  EXPECT_TRUE(end.shown().ends_with("mZか"));
  EXPECT_LE(end.caret(), 200);
  editor.compose("");
  editor.move(Motion::home);
  const FieldText start(editor, fonts, 16, 200);
  EXPECT_TRUE(start.shown().starts_with("Am"));
  EXPECT_EQ(start.index_at(start.place_of(3) + 1), 3U);
}

TEST(Address, HasOneSpelling) {
  EXPECT_EQ(server_url("Example.ORG:8080/"), "http://example.org:8080");
  EXPECT_EQ(server_url("wss://example.org:443/Play/?x#y"), "https://example.org/Play");
  EXPECT_EQ(server_url("[::1]"), "http://[::1]");
}

TEST(Address, NamesWhatIsWrong) {
  EXPECT_EQ(address_problem("[::1]:8080"), "");
  EXPECT_EQ(address_problem("a b"), "has a space");
  EXPECT_EQ(address_problem("ftp://a"), "is not http, https or udp");
  EXPECT_EQ(address_problem("http://:80"), "has no host");
  EXPECT_EQ(address_problem("a:70000"), "has a bad port");
  EXPECT_EQ(address_problem("me:secret@a:1"), "has a user name");
}

TEST(Report, QuotesTheServersText) {
  EXPECT_NE(Report{.room = "a\"\\\n"}.json().find(R"("room":"a\"\\",)"), std::string::npos);
}

}  // namespace
}  // namespace tandem::detail::desktop
