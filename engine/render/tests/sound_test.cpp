#include "stage_fixture.hpp"

namespace tandem {
namespace {

struct SoundTest : detail::testing::StageFixture {
  SoundTest() { idle(); }

  std::vector<float> samples_of(const Sound& sound) {
    idle();
    speaker.play(sound);
    return platform.clips.back().samples;
  }

  Speaker& speaker = stage.speaker();
};

TEST_F(SoundTest, PresetsAreAudibleAndNeitherClipNorClick) {
  for (const Sound& sound : {sounds::shot, sounds::hit, sounds::explosion, sounds::chime,
                             sounds::fanfare, sounds::click}) {
    const std::vector<float> samples = samples_of(sound);
    const auto [low, high] = std::ranges::minmax(samples);
    EXPECT_GT(high, 0.1);
    EXPECT_LT(std::max(high, -low), 1);
    EXPECT_NEAR(samples.front(), 0, 1e-3);
    EXPECT_NEAR(samples.back(), 0, 1e-3);
  }
}

TEST_F(SoundTest, EveryWaveHasThePitchAskedFor) {
  for (const Wave wave : {Wave::sine, Wave::triangle, Wave::square, Wave::saw}) {
    const std::vector<float> samples = samples_of({.wave = wave, .pitch = 440, .seconds = 1});
    int cycles = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
      if (samples[i - 1] < 0 && samples[i] >= 0) ++cycles;
    }
    EXPECT_NEAR(cycles, 440, 1);
  }
}

TEST_F(SoundTest, AnAbsurdRecipeIsStillAShortClipInRange) {
  const std::vector<float> samples =
      samples_of({.pitch = std::nan(""), .glide = -1, .seconds = 1e9, .volume = 1e9, .notes = -3});
  EXPECT_EQ(samples.size(), 2U * detail::Platform::sample_rate);
  EXPECT_TRUE(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 1; }));
}

TEST_F(SoundTest, APlaceGivesPanAndLoudness) {
  for (const Vec at : {Vec{-100, 0}, Vec{400, 0}, Vec{5000, 0}}) speaker.play(sounds::click, at);
  ASSERT_EQ(platform.clips.size(), 2U);
  EXPECT_LT(platform.clips[0].pan, 0);
  EXPECT_GT(platform.clips[1].pan, 0);
  EXPECT_GT(platform.clips[0].gain, platform.clips[1].gain);
}

TEST_F(SoundTest, AFrameStartsOnlySoManyAndNoneWhenMuted) {
  for (int i = 0; i < 100; ++i) speaker.play(sounds::click);
  idle();
  platform.muted = true;
  speaker.play(sounds::click);
  EXPECT_EQ(std::ssize(platform.clips), Speaker::max_sounds_per_frame);
}

TEST_F(SoundTest, AVibrationIsBoundedAndNeedsNoSound) {
  platform.muted = true;
  for (const Duration length : {-5ms, 0ms, 30ms, 60'000ms}) speaker.vibrate(length);
  EXPECT_EQ(platform.vibrations, (std::vector<Duration>{30ms, Speaker::max_vibration}));
}

TEST_F(SoundTest, AFrameAnnouncesOnlySoManyLinesOfBoundedLength) {
  speaker.announce("");
  for (int i = 0; i < 100; ++i) speaker.announce(std::string(255, 'a') + "é");
  idle();
  speaker.announce("Next");
  ASSERT_EQ(std::ssize(platform.announced), Speaker::max_announcements_per_frame + 1);
  EXPECT_EQ(platform.announced.front(), std::string(255, 'a'));
  EXPECT_EQ(platform.announced.back(), "Next");
}

}  // namespace
}  // namespace tandem
