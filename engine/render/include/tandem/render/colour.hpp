#pragma once

#include <cstdint>

#include <tandem/core/ids.hpp>

namespace tandem {

/// sRGB and opacity, each from 0 to 1.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;

  /// From 0xRRGGBB.
  static constexpr Colour hex(std::uint32_t rgb) {
    const auto channel = [rgb](int shift) {
      return static_cast<float>((rgb >> shift) & 255) / 255;
    };
    return {.red = channel(16), .green = channel(8), .blue = channel(0)};
  }

  /// With its opacity multiplied.
  constexpr Colour faded(double opacity) const {
    return {.red = red, .green = green, .blue = blue, .alpha = alpha * static_cast<float>(opacity)};
  }

  constexpr bool operator==(const Colour&) const = default;
};

Colour mix(Colour from, Colour to, double share);

/// One of eight colours that stand out on a dark ground and stay apart under red-green colour
/// blindness. Nobody's colour is grey.
Colour colour_of(PlayerId player);

/// The colours of the engine's own pages and widgets.
namespace colours {
inline constexpr Colour black = Colour::hex(0x000000);
inline constexpr Colour white = Colour::hex(0xffffff);
inline constexpr Colour night = Colour::hex(0x090d1c);
inline constexpr Colour panel = Colour::hex(0x141b34);
inline constexpr Colour mist = Colour::hex(0xa3b0d4);
inline constexpr Colour accent = Colour::hex(0x5cc8ff);
inline constexpr Colour danger = Colour::hex(0xff4d5e);
}  // namespace colours

}  // namespace tandem
