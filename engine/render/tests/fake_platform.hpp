#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <tandem/render/detail/platform.hpp>

namespace tandem::detail::testing {

/// Its letters are solid blocks, half as wide as the font is large.
class FakePlatform final : public Platform {
 public:
  struct Clip {
    std::vector<float> samples;
    double gain = 0;
    double pan = 0;
  };

  double measure_text(std::string_view text, Font font) override {
    return static_cast<double>(text.size()) * font.pixels / 2;
  }
  void rasterise_text(std::string_view text, Font /*font*/, int /*margin*/, int /*width*/,
                      std::span<std::uint8_t> rgba) override {
    rasterised.emplace_back(text);
    std::ranges::fill(rgba, 255);
  }
  bool audible() override { return !muted; }
  void play(std::span<const float> samples, double gain, double pan) override {
    clips.push_back({{samples.begin(), samples.end()}, gain, pan});
  }
  void vibrate(Duration length) override { vibrations.push_back(length); }
  void announce(std::string_view line) override { announced.emplace_back(line); }
  void ask_text(std::string_view prompt, std::size_t max_bytes) override {
    asked.emplace_back(prompt, max_bytes);
  }
  double recall(std::string_view key, double fallback) override {
    const auto found = remembered.find(std::string(key));
    return found == remembered.end() ? fallback : found->second;
  }
  void remember(std::string_view key, double value) override {
    remembered[std::string(key)] = value;
  }

  std::vector<std::string> rasterised;
  std::vector<Clip> clips;
  std::vector<Duration> vibrations;
  std::vector<std::string> announced;
  std::vector<std::pair<std::string, std::size_t>> asked;
  std::map<std::string, double> remembered;
  bool muted = false;
};

}  // namespace tandem::detail::testing
