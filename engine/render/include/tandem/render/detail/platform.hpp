#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <tandem/core/time.hpp>

namespace tandem::detail {

struct Font {
  int pixels = 0;
  bool bold = false;

  bool operator==(const Font&) const = default;
};

/// What a host supplies beside OpenGL ES: fonts, ways to reach the player, and a little storage.
class Platform {
 public:
  static constexpr int sample_rate = 32'000;

  Platform() = default;
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  virtual ~Platform() = default;

  /// In pixels.
  virtual double measure_text(std::string_view text, Font font) = 0;

  /// Fills `rgba` (not premultiplied, rows of `width` pixels) with white text on a clear ground.
  /// The text starts `margin` pixels from the left and is centred vertically.
  virtual void rasterise_text(std::string_view text, Font font, int margin, int width,
                              std::span<std::uint8_t> rgba) = 0;

  /// False while nothing would be heard, which saves making the samples.
  virtual bool audible() = 0;

  /// Starts a mono clip, which is valid only during the call. `pan` is from -1 (left) to 1.
  virtual void play(std::span<const float> samples, double gain, double pan) = 0;

  virtual void vibrate(Duration length) = 0;
  /// To a screen reader.
  virtual void announce(std::string_view line) = 0;

  /// Opens a one-line field. The host reports its end to `Devices::close_field`.
  virtual void ask_text(std::string_view prompt, std::size_t max_bytes) = 0;

  virtual double recall(std::string_view key, double fallback) = 0;
  virtual void remember(std::string_view key, double value) = 0;
};

}  // namespace tandem::detail
