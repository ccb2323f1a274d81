#include <array>

#include "stage_fixture.hpp"

namespace tandem {
namespace {

struct CaptionsTest : detail::testing::StageFixture {
  bool was_set(std::string_view text) const {
    return std::ranges::find(platform.rasterised, text) != platform.rasterised.end();
  }
};

TEST_F(CaptionsTest, ABorderPointStopsAtTheBorderOrAtAPanelInItsWay) {
  const Box border{{0, 0}, {400, 200}};
  const std::array<Box, 1> panels{{{{150, 0}, {250, 40}}}};
  EXPECT_EQ(ui::border_point(border, {0, -5}), (Vec{200, 0}));
  EXPECT_EQ(ui::border_point(border, {0, -5}, panels), (Vec{200, 40}));
  EXPECT_EQ(ui::border_point(border, {0, 1}, panels), (Vec{200, 200}));
  EXPECT_EQ(ui::border_point(border, {-1, 0}, panels), (Vec{0, 100}));
  EXPECT_NEAR(distance(ui::border_point(border, {1, -1}, panels), {300, 0}), 0, 1e-9);
}

TEST_F(CaptionsTest, ALetterboxDrawsOnlyWhereThereIsSomethingToCover) {
  const auto corners = [this](const Box& window) {
    return draw([&](Canvas& canvas) { ui::letterbox(canvas, window); }).screen.vertices.size();
  };
  EXPECT_EQ(corners({{0, 0}, {400, 400}}), 0U);
  EXPECT_EQ(corners({{50, 0}, {350, 400}}), 8U);
  EXPECT_EQ(corners({{50, 50}, {350, 350}}), 16U);
}

TEST_F(CaptionsTest, InACaptionThatIsTooWideOnlyTheLongestPhraseGivesWay) {
  const std::string long_name(40, 'W');
  const std::array<ui::Phrase, 3> phrases{{{long_name}, {"shot"}, {"Ada"}}};
  Box box;
  draw([&](Canvas& canvas) {
    box = ui::caption(canvas.screen(), {10, 50}, phrases, {.align = Align::left, .max_width = 200});
  });
  EXPECT_NEAR(box.low.x, 10, 1e-9);
  EXPECT_LE(box.high.x, 210);
  EXPECT_GT(box.high.x, 190);
  EXPECT_TRUE(was_set("shot"));
  EXPECT_TRUE(was_set("Ada"));
  EXPECT_FALSE(was_set(long_name));
}

TEST_F(CaptionsTest, AFeedShowsItsNewestLinesUntilTheyAreOld) {
  ui::Feed feed;
  for (const char* text : {"first", "second", "third"}) feed.add({{text}});
  Box covered;
  const auto show = [&](Canvas& canvas) { covered = feed.draw(canvas, {200, 20}, 2, {}); };
  EXPECT_FALSE(draw(show, 0.25).screen.vertices.empty());
  EXPECT_EQ(platform.rasterised, (std::vector<std::string>{"third", "second"}));
  EXPECT_TRUE(covered.contains({205, 20 + (2 * TextStyle{}.size)}));

  for (int i = 0; i < 4 * ui::Feed::seconds; ++i) draw(show, 0.25);
  EXPECT_TRUE(draw(show).screen.vertices.empty());
  EXPECT_EQ(covered.size(), Vec{});
}

TEST_F(CaptionsTest, AFeedForgetsWhatIsBeyondItsLimit) {
  ui::Feed feed;
  for (int i = 0; i < 20; ++i) feed.add({{"line " + std::to_string(i)}});
  draw([&feed](Canvas& canvas) { feed.draw(canvas, {200, 20}, 20, {}); }, 0.25);
  EXPECT_EQ(platform.rasterised.size(), ui::Feed::max_lines);
  EXPECT_TRUE(was_set("line 19"));
}

}  // namespace
}  // namespace tandem
