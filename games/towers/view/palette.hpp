#pragma once

#include <array>
#include <cstddef>

#include <tandem/view.hpp>

#include "../rules.hpp"

// A storybook garden by day. Colour never carries a meaning alone: shape or lightness does too.
namespace towers::palette {

inline constexpr Colour ink = Colour::hex(0x33231c);
inline constexpr Colour paper = Colour::hex(0xfff6df);
inline constexpr Colour honey = Colour::hex(0xffb81f);
inline constexpr Colour leaf = Colour::hex(0x4c9a3f);
inline constexpr Colour danger = Colour::hex(0xd9382b);

inline constexpr Colour sprout = Colour::hex(0x9bd94e);
inline constexpr Colour bark = Colour::hex(0x8a5630);
inline constexpr Colour wood = Colour::hex(0xdba867);
inline constexpr Colour stone = Colour::hex(0xaaa8a6);
inline constexpr Colour frost = Colour::hex(0x9fe2ff);
inline constexpr Colour water = Colour::hex(0x3f9fe0);
inline constexpr Colour flame = Colour::hex(0xff7420);
inline constexpr Colour sun = Colour::hex(0xffe55c);
inline constexpr Colour plum = Colour::hex(0x9a45e0);
inline constexpr Colour rose = Colour::hex(0xff8fb0);
inline constexpr Colour shadow = Colour::hex(0x23301c).faded(0.24);

/// In the order of Rarity.
inline constexpr std::array rarities{Colour::hex(0x7d8f69), Colour::hex(0x2f8fdc),
                                     Colour::hex(0x7d32bd), Colour::hex(0xf59b0b)};

constexpr Colour of(Rarity rarity) { return rarities[static_cast<std::size_t>(rarity)]; }

inline Colour darker(Colour colour, double share = 0.25) { return mix(colour, ink, share); }
inline Colour lighter(Colour colour, double share = 0.4) {
  return mix(colour, colours::white, share);
}

}  // namespace towers::palette
