#include <gtest/gtest.h>

#include <tandem/core/random.hpp>
#include <tandem/core/utf8.hpp>

namespace tandem::detail {
namespace {

/// The compilers object to overrides of direction in a literal, even as escapes.
std::string punctuation(int code) {
  return {'\xe2', static_cast<char>(0x80 + ((code - 0x2000) / 64)),
          static_cast<char>(0x80 + (code % 64))};
}

/// Each reads as one character.
const std::string characters[] = {
    "a",
    "語",
    "😀",
    "e\u0323\u0302",                   // Vietnamese, decomposed
    "\u05e9\u05c1\u05b8",              // Hebrew with points
    "\u0628\u0651\u064e",              // Arabic with vowels
    "\u0915\u094d\u0937\u093f",        // a Devanagari conjunct
    "\u0dc1\u0dca\u200d\u0dbb\u0dd3",  // a Sinhala one, which needs the joiner
    "\u0e19\u0e49\u0e33",              // Thai
    "\u1781\u17d2\u1798\u17c2",        // Khmer
    "\u1112\u1161\u11ab",              // Hangul, decomposed
    "\u304b\u3099",                    // kana, decomposed
    "\U0001e900\U0001e944",            // Adlam
    "葛\U000e0100",                    // a variant of an ideograph
    "1\ufe0f\u20e3",                   // a keycap
    "👍\U0001f3fd",
    "👩\U0001f3ff\u200d🚀",
    "👨\u200d👩\u200d👧\u200d👦",
    "🇭🇺",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
};

TEST(Utf8, APrefixStopsAtMalformedBytes) {
  EXPECT_EQ(utf8_prefix("a\xc0\x80", 9), "a");          // overlong
  EXPECT_EQ(utf8_prefix("a\xed\xa0\x80", 9), "a");      // surrogate
  EXPECT_EQ(utf8_prefix("a\xf4\x90\x80\x80", 9), "a");  // past the last code point
  EXPECT_EQ(utf8_prefix("a\xe2\x82", 9), "a");          // unfinished
}

TEST(Utf8, ACutKeepsEveryWholeCharacterThatFitsAndNoPartOfAnother) {
  for (const std::string& first : characters) {
    for (const std::string& second : characters) {
      const std::string both = first + second;
      for (std::size_t limit = 0; limit <= both.size(); ++limit) {
        std::string whole = limit < first.size() ? "" : first;
        if (limit == both.size()) whole = both;
        ASSERT_EQ(utf8_prefix(both + first, limit), whole) << both << " in " << limit;
        ASSERT_EQ(clean_name(both + first, limit), whole) << both << " in " << limit;
      }
    }
  }
}

TEST(Names, StayAsTyped) {
  for (const std::string_view name :
       {"<b>Ünï</b> &amp;", "山田\u3000太郎", "שלום!", "علی\u200cرضا",
        "\u0d05\u0d35\u0d28\u0d4d\u200d", "❤\ufe0f", "( \u0361° \u035cʖ \u0361°)", "%s {} \\n"}) {
    EXPECT_EQ(clean_name(name, 64), name);
  }
}

TEST(Names, LoseControlsMalformedBytesAndBlankEnds) {
  EXPECT_EQ(clean_name("  A\x1b\u0085d\xff\u2028"
                       "a\n\u00a0\u200b ",
                       64),
            "Ada");
  EXPECT_EQ(clean_name("\u0301\u200dAda \u200d", 64), "Ada");
  EXPECT_EQ(clean_name("Ada Lovelace", 4), "Ada");
  EXPECT_EQ(clean_name(std::string(500, ' ') + "Ada", 64), "Ada");
}

TEST(Names, CannotTurnTheTextAfterThemAround) {
  for (const int code : {0x202a, 0x202b, 0x202c, 0x202d, 0x202e, 0x2066, 0x2067, 0x2068, 0x2069}) {
    EXPECT_EQ(clean_name("A" + punctuation(code) + "da", 64), "Ada") << code;
  }
  EXPECT_EQ(clean_name("Ada" + punctuation(0x200f), 64), "Ada");
}

TEST(Names, AreEmptyIfNothingWouldBeSeen) {
  std::string all;
  for (const char* blank :
       {" ",      "\t",     "\u00a0", "\u00ad", "\u034f",     "\u115f",    "\u1160", "\u17b4",
        "\u180e", "\u2003", "\u200b", "\u200c", "\u200d",     "\u2060",    "\u2800", "\u3000",
        "\u3164", "\ufe0f", "\ufeff", "\uffa0", "\U0001d173", "\U000e0041"}) {
    all += blank;
    EXPECT_EQ(clean_name(blank, 64), "");
    EXPECT_EQ(clean_name(all, 64), "");
  }
}

TEST(Names, AnyBytesGiveAWellFormedNameThatIsAlreadyClean) {
  const std::string alphabet = "a \n\u200d\u0301\u094d\u3164🇭😀";
  Random random{1};
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (int i = 0; i < 12; ++i) text += alphabet.substr(random.bits() % alphabet.size(), 5);
    const std::string name = clean_name(text, 16);
    ASSERT_EQ(utf8_prefix(name, 16), name) << text;
    ASSERT_EQ(clean_name(name, 16), name) << text;
  }
}

}  // namespace
}  // namespace tandem::detail
