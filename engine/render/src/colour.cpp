#include <tandem/render/colour.hpp>

#include <array>

#include <tandem/core/maths.hpp>

namespace tandem {

Colour mix(Colour from, Colour to, double share) {
  const auto blend = [share](float a, float b) {
    return static_cast<float>(maths::lerp(a, b, share));
  };
  return {.red = blend(from.red, to.red),
          .green = blend(from.green, to.green),
          .blue = blend(from.blue, to.blue),
          .alpha = blend(from.alpha, to.alpha)};
}

Colour colour_of(PlayerId player) {
  // They differ in lightness and along the blue-yellow axis, which most colour blindness spares.
  static constexpr std::array<std::uint32_t, 8> palette{0x5cc8ff, 0xff9d1f, 0x5af2b4, 0xe0569b,
                                                        0xfff75e, 0x8570ff, 0xf4f6ff, 0xd9402b};
  if (!player) return Colour::hex(0x8890a4);
  return Colour::hex(palette[(player.number - 1U) % palette.size()]);
}

}  // namespace tandem
