#pragma once

// What a module that draws a view needs of the page. `page/platform.ts` is its other side.

#include <tandem/render/detail/platform.hpp>

#include "page.hpp"

namespace tandem::detail::web {

namespace page {
double TANDEM_IMPORT(measure_text)(const char* text, std::size_t size, int pixels, bool bold);
void TANDEM_IMPORT(rasterise_text)(const char* text, std::size_t size, int pixels, bool bold,
                                   int margin, int width, int height, std::uint8_t* rgba);
bool TANDEM_IMPORT(audible)();
void TANDEM_IMPORT(play)(const float* samples, std::size_t count, int rate, double gain,
                         double pan);
void TANDEM_IMPORT(vibrate)(double ms);
void TANDEM_IMPORT(announce)(const char* line, std::size_t size);
void TANDEM_IMPORT(ask_text)(const char* prompt, std::size_t size, std::size_t max_bytes);
double TANDEM_IMPORT(recall)(const char* key, std::size_t size, double fallback);
void TANDEM_IMPORT(remember)(const char* key, std::size_t size, double value);
}  // namespace page

class PagePlatform final : public Platform {
 public:
  double measure_text(std::string_view text, Font font) override {
    return page::measure_text(text.data(), text.size(), font.pixels, font.bold);
  }
  void rasterise_text(std::string_view text, Font font, int margin, int width,
                      std::span<std::uint8_t> rgba) override {
    page::rasterise_text(text.data(), text.size(), font.pixels, font.bold, margin, width,
                         static_cast<int>(rgba.size()) / (4 * width), rgba.data());
  }
  bool audible() override { return page::audible(); }
  void play(std::span<const float> samples, double gain, double pan) override {
    page::play(samples.data(), samples.size(), sample_rate, gain, pan);
  }
  void vibrate(Duration length) override { page::vibrate(to_ms(length)); }
  void announce(std::string_view line) override { page::announce(line.data(), line.size()); }
  void ask_text(std::string_view prompt, std::size_t max_bytes) override {
    page::ask_text(prompt.data(), prompt.size(), max_bytes);
  }
  double recall(std::string_view key, double fallback) override {
    return page::recall(key.data(), key.size(), fallback);
  }
  void remember(std::string_view key, double value) override {
    page::remember(key.data(), key.size(), value);
  }
};

}  // namespace tandem::detail::web
