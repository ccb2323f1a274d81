#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace tandem::detail::desktop {

/// Adds mono clips up to stereo, at `Platform::sample_rate`. It does no I/O.
class Mixer {
 public:
  static constexpr std::size_t max_voices = 24;

  bool has_free_voice() const;
  /// `pan` is from -1 (left) to 1, and `speed` is positive. Left out if every voice is busy.
  void start(std::span<const float> samples, double gain, double pan, double speed = 1);
  /// Writes the next pairs of left and right, from -1 to 1. It allocates and frees nothing.
  void mix(std::span<float> stereo);

 private:
  struct Voice {
    bool busy() const { return position + 1 < static_cast<double>(samples.size()); }

    std::vector<float> samples;
    double position = 0;
    double speed = 1;
    float left = 0;
    float right = 0;
  };

  void limit(std::span<float> stereo);

  std::array<Voice, max_voices> voices_;
  float peak_ = 0;
};

}  // namespace tandem::detail::desktop
