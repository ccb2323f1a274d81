#include "system/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <tandem/render/detail/platform.hpp>

namespace tandem::detail::desktop {

bool Mixer::has_free_voice() const { return !std::ranges::all_of(voices_, &Voice::busy); }

void Mixer::start(std::span<const float> samples, double gain, double pan, double speed) {
  const auto voice = std::ranges::find_if_not(voices_, &Voice::busy);
  if (voice == voices_.end()) return;
  // At equal power, a sound is as loud in the middle as at a side.
  const double angle = (std::clamp(pan, -1.0, 1.0) + 1) * std::numbers::pi / 4;
  voice->samples.assign(samples.begin(), samples.end());
  voice->position = 0;
  voice->speed = speed;
  voice->left = static_cast<float>(gain * std::cos(angle));
  voice->right = static_cast<float>(gain * std::sin(angle));
}

void Mixer::mix(std::span<float> stereo) {
  std::ranges::fill(stereo, 0.0F);
  for (Voice& voice : voices_) {
    for (std::size_t i = 0; i + 1 < stereo.size() && voice.busy(); i += 2) {
      const auto whole = static_cast<std::size_t>(voice.position);
      const auto part = static_cast<float>(voice.position - static_cast<double>(whole));
      const float sample = std::lerp(voice.samples[whole], voice.samples[whole + 1], part);
      stereo[i] += sample * voice.left;
      stereo[i + 1] += sample * voice.right;
      voice.position += voice.speed;
    }
  }
  limit(stereo);
}

/// Turns everything down at once when it would clip, and up again over a fifth of a second.
void Mixer::limit(std::span<float> stereo) {
  constexpr float release = 1 - (5.0F / Platform::sample_rate);
  for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
    peak_ = std::max({peak_ * release, std::abs(stereo[i]), std::abs(stereo[i + 1]), 1.0F});
    stereo[i] /= peak_;
    stereo[i + 1] /= peak_;
  }
}

}  // namespace tandem::detail::desktop
