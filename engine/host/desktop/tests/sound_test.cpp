#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include <SDL.h>
#include <gtest/gtest.h>

#include "scratch.hpp"
#include "system/loudspeaker.hpp"

namespace tandem::detail::desktop {
namespace {

std::vector<float> level(float value, std::size_t count = 100) {
  std::vector<float> samples(count, value);
  return samples;
}

std::vector<float> mixed(Mixer& mixer, std::size_t pairs) {
  std::vector<float> stereo = level(9, 2 * pairs);
  mixer.mix(stereo);
  return stereo;
}

TEST(Mixer, PansAtEqualPowerAndAddsVoices) {
  Mixer mixer;
  mixer.start(level(0.5), 0.5, -1);
  EXPECT_EQ(mixed(mixer, 1), (std::vector<float>{0.25, 0}));
  mixer.start(level(0.5), 1, 0);
  const auto both = mixed(mixer, 1);
  EXPECT_NEAR(both[0], 0.25 + (0.5 * std::sqrt(0.5)), 1e-6);
  EXPECT_NEAR(both[1], 0.5 * std::sqrt(0.5), 1e-6);
}

TEST(Mixer, AClipGoesOnAcrossBuffersAtItsSpeedAndThenEnds) {
  Mixer mixer;
  mixer.start(std::vector<float>{0, 0.5, 1}, 1, -1, 0.5);
  EXPECT_EQ(mixed(mixer, 2), (std::vector<float>{0, 0, 0.25, 0}));
  EXPECT_EQ(mixed(mixer, 3), (std::vector<float>{0.5, 0, 0.75, 0, 0, 0}));
}

TEST(Mixer, AFullChoirDoesNotClipOrTakeMoreVoices) {
  Mixer mixer;
  for (std::size_t i = 0; i < Mixer::max_voices; ++i) mixer.start(level(1), 1, -1);
  EXPECT_FALSE(mixer.has_free_voice());
  mixer.start(level(1), 1, 1);
  EXPECT_EQ(mixed(mixer, 1), (std::vector<float>{1, 0}));
  mixed(mixer, 100);
  EXPECT_TRUE(mixer.has_free_voice());
}

TEST(Loudspeaker, SoundReachesTheDeviceOnItsSide) {
  const Scratch scratch;
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", (scratch / "sound").c_str(), 1);
  Loudspeaker speaker;
  ASSERT_TRUE(speaker.audible());
  speaker.play(level(0.5, 4000), 1, 1);

  std::vector<float> heard;
  const auto is_loud = [](float sample) { return sample > 0.4; };
  for (int tries = 0; tries < 6000 && std::ranges::none_of(heard, is_loud); ++tries) {
    SDL_Delay(10);
    const std::string bytes = content_of(scratch / "sound");
    heard.resize(bytes.size() / sizeof(float));
    if (!heard.empty()) std::memcpy(heard.data(), bytes.data(), heard.size() * sizeof(float));
  }
  const auto first = std::ranges::find_if(heard, is_loud);
  ASSERT_NE(first, heard.end());
  ASSERT_EQ((first - heard.begin()) % 2, 1) << "the right channel";
  EXPECT_NEAR(first[-1], 0, 1e-6);
}

TEST(Loudspeaker, WithoutADeviceItIsSilent) {
  SDL_setenv("SDL_AUDIODRIVER", "none-such", 1);
  Loudspeaker speaker;
  speaker.play(level(0.5), 1, 0);
  EXPECT_FALSE(speaker.audible());
}

}  // namespace
}  // namespace tandem::detail::desktop
