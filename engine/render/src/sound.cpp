#include <tandem/render/sound.hpp>

#include <tandem/core/random.hpp>
#include <tandem/core/utf8.hpp>
#include <tandem/render/detail/platform.hpp>

#include "camera.hpp"

namespace tandem {
namespace {

constexpr double rate = detail::Platform::sample_rate;
constexpr double max_seconds = 2;
constexpr int max_notes = 16;
/// A sound that started at full strength would click.
constexpr double attack_samples = 0.003 * rate;

/// `phase` is from 0 to 1.
double oscillate(Wave wave, double phase) {
  const double ramp = (2 * phase) - 1;
  switch (wave) {
    case Wave::sine: return 4 * ramp * (1 - std::abs(ramp));  // Two parabolas: near enough.
    case Wave::triangle: return (2 * std::abs(ramp)) - 1;
    case Wave::square: return ramp < 0 ? -0.7 : 0.7;
    case Wave::saw: return ramp;
  }
  return 0;
}

/// Adds one note, which dies away to nothing by the end of `samples`.
void add_note(const Sound& sound, double pitch, std::span<float> samples) {
  const auto count = static_cast<double>(samples.size());
  const double glide = maths::pow(sound.glide, 1 / count);
  double step = pitch / rate;
  double cutoff = maths::tau * sound.brightness / rate;
  double phase = 0;
  double first_pole = 0;
  double second_pole = 0;
  double index = 0;
  Random random;
  for (float& sample : samples) {
    // Filtering takes most of the power out of noise, so it goes in louder than the tone.
    const double raw = maths::lerp(oscillate(sound.wave, phase), random.real(-3, 3), sound.noise);
    const double smoothing = cutoff / (1 + cutoff);
    first_pole += smoothing * (raw - first_pole);
    second_pole += smoothing * (first_pole - second_pole);
    const double left = 1 - (index / count);
    const double envelope = maths::min(index / attack_samples, 1) * left * left * left;
    const double sum = sample + (second_pole * envelope * sound.volume);
    sample = std::isfinite(sum) ? static_cast<float>(maths::clamp(sum, -1, 1)) : 0;
    phase += step;
    phase -= std::floor(phase);
    step *= glide;
    cutoff *= glide;
    ++index;
  }
}

void synthesise(const Sound& sound, std::vector<float>& samples) {
  const double seconds = maths::min(maths::max(0, sound.seconds), max_seconds);
  samples.assign(static_cast<std::size_t>(seconds * rate), 0);
  const auto notes = static_cast<std::size_t>(std::clamp(sound.notes, 1, max_notes));
  // The notes are struck in the first half, and each rings for as long as the last can.
  const std::size_t spacing = samples.size() / (2 * (notes + 1));
  const std::size_t ringing = samples.size() - (spacing * (notes - 1));
  double pitch = sound.pitch;
  for (std::size_t note = 0; note < notes; ++note) {
    add_note(sound, pitch, std::span(samples).subspan(note * spacing, ringing));
    pitch *= sound.interval;
  }
}

}  // namespace

void Speaker::play(const Sound& sound) { play(sound, 1, 0); }

void Speaker::play(const Sound& sound, Vec at) {
  const Vec half_screen = camera_->screen_size() / 2;
  const Vec offset = camera_->mapping().apply(at) - half_screen;
  const double nearness = 1 - (length(offset) / (2.5 * length(half_screen)));
  if (nearness > 0.1) play(sound, nearness * nearness, offset.x / length(half_screen));
}

void Speaker::vibrate(Duration length) {
  if (length >= 1ms) platform_->vibrate(std::min(length, max_vibration));
}

void Speaker::announce(std::string_view line) {
  line = detail::utf8_prefix(line, max_announcement_bytes);
  if (line.empty() || announced_ == max_announcements_per_frame) return;
  ++announced_;
  platform_->announce(line);
}

void Speaker::play(const Sound& sound, double gain, double pan) {
  if (played_ == max_sounds_per_frame || !platform_->audible()) return;
  ++played_;
  synthesise(sound, samples_);
  if (!samples_.empty()) platform_->play(samples_, gain, maths::clamp(pan, -0.8, 0.8));
}

}  // namespace tandem
