#include <gmock/gmock.h>

#include "stage_fixture.hpp"

namespace tandem {
namespace {

using TextTest = detail::testing::StageFixture;
using ::testing::ElementsAre;

TEST_F(TextTest, ALineOfAnyScriptIsRasterisedWholeAndOnce) {
  const auto paint = [](Canvas& canvas) { canvas.text({}, "مرحبا 🚀"); };
  EXPECT_EQ(draw(paint).new_regions.size(), 1U);
  EXPECT_EQ(draw(paint).new_regions.size(), 0U);
  EXPECT_THAT(platform.rasterised, ElementsAre("مرحبا 🚀"));
}

TEST_F(TextTest, TextWithoutAShadowIsDrawnOnce) {
  const auto vertices = [&](bool shadow) {
    return draw([&](Canvas& canvas) { canvas.text({}, "ink", {.shadow = shadow}); })
        .world.vertices.size();
  };
  EXPECT_EQ(vertices(true), 8U);
  EXPECT_EQ(vertices(false), 4U);
}

TEST_F(TextTest, ChangingNumbersNeedOnlyTheirDigits) {
  for (int score = 0; score < 500; ++score) {
    draw([&](Canvas& canvas) { canvas.text({}, std::to_string(score)); });
  }
  EXPECT_EQ(platform.rasterised.size(), 10U);
}

TEST_F(TextTest, LongTextIsCutBetweenCharacters) {
  const std::string start(Painter::max_text_bytes - 1, 'a');
  draw([&](Canvas& canvas) { canvas.text({}, start + "é"); });
  EXPECT_THAT(platform.rasterised, ElementsAre(start));
}

TEST_F(TextTest, WideTextShrinksALittleAndIsThenCut) {
  display.density = 2;
  draw([](Canvas& canvas) {
    EXPECT_EQ(canvas.screen().text_width("abcdefghij", {.size = 20}), 100);
    EXPECT_EQ(canvas.screen().text_width("abcdefghij", {.size = 20, .max_width = 300}), 100);
    EXPECT_EQ(canvas.screen().text_width("abcdefghij", {.size = 20, .max_width = 90}), 90);
    EXPECT_LE(canvas.screen().text_width("abcdefghij", {.size = 20, .max_width = 60}), 60);
    canvas.screen().text({50, 50}, "ééééé", {.size = 20, .max_width = 60});
  });
  EXPECT_THAT(platform.rasterised, ElementsAre("éé…"));
}

TEST_F(TextTest, RegionsNeverOverlapAndAFullAtlasRecoversInOneFrame) {
  std::vector<detail::AtlasRegion> taken;
  int misses = 0;
  for (int i = 0; i < 200; ++i) {
    const auto paint = [&](Canvas& canvas) {
      canvas.text({}, "line " + std::to_string(i), {.size = 40.0 + (i % 3 * 40)});
    };
    detail::Picture picture = draw(paint);
    if (picture.world.vertices.empty()) {
      ++misses;
      taken.clear();
      picture = draw(paint);
    }
    ASSERT_EQ(picture.new_regions.size(), 1U);
    const detail::AtlasRegion fresh = picture.new_regions[0];
    ASSERT_LE(std::max(fresh.x + fresh.width, fresh.y + fresh.height), detail::atlas_side);
    for (const detail::AtlasRegion& old : taken) {
      ASSERT_TRUE(fresh.x >= old.x + old.width || fresh.y >= old.y + old.height ||
                  old.y >= fresh.y + fresh.height);
    }
    taken.push_back(fresh);
  }
  EXPECT_GT(misses, 0);
}

TEST_F(TextTest, ARankingShowsTheBestAndOnesOwnRow) {
  draw([](Canvas& canvas) {
    ui::Ranking ranking;
    ranking.add("me", 0, colours::white, true);
    for (const int score : {3, 9, 1, 7, 2, 8, 5}) {
      ranking.add("p" + std::to_string(score), score, colours::white);
    }
    ranking.draw(canvas);
  });
  EXPECT_THAT(platform.rasterised,
              ElementsAre("p9", "9", "p8", "8", "p7", "7", "p5", "5", "p3", "3", "me", "0"));
}

TEST_F(TextTest, ANameTagBecomesAnArrowOnTheBorderWhenOffScreen) {
  const detail::Picture picture =
      draw([](Canvas& canvas) { ui::name_tag(canvas, {5000, 0}, 20, "Ada", 1, colours::white); });
  EXPECT_TRUE(platform.rasterised.empty());
  ASSERT_FALSE(picture.screen.vertices.empty());
  for (const detail::Vertex& vertex : picture.screen.vertices) {
    EXPECT_TRUE(within(vertex.pixel, {386, 200}, 14));
  }
}

}  // namespace
}  // namespace tandem
