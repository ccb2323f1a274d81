#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <tandem/render/detail/platform.hpp>

namespace tandem::testing {

/// Its letters are solid blocks, half as wide as the font is large.
class FakePlatform final : public detail::Platform {
 public:
  struct Clip {
    std::vector<float> samples;
    double gain = 0;
    double pan = 0;
  };

  double measure_text(std::string_view text, detail::Font font) override {
    return static_cast<double>(text.size()) * font.pixels / 2;
  }
  void rasterise_text(std::string_view text, detail::Font /*font*/, int /*margin*/, int /*width*/,
                      std::span<std::uint8_t> rgba) override {
    rasterised.emplace_back(text);
    std::ranges::fill(rgba, 255);
  }
  bool audible() override { return !muted; }
  void play(std::span<const float> samples, double gain, double pan) override {
    clips.push_back({{samples.begin(), samples.end()}, gain, pan});
  }

  std::vector<std::string> rasterised;
  std::vector<Clip> clips;
  bool muted = false;
};

}  // namespace tandem::testing
