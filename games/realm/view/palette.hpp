#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <tandem/view.hpp>

#include "../rules.hpp"

// A cheerful game at dusk: the land is muted, its shadows are violet, and only what matters or is
// broken is bright. Colour never carries a meaning alone: shape or lightness does too.
namespace realm {
namespace palette {

inline constexpr Colour ink = Colour::hex(0x17122b);
inline constexpr Colour panel = Colour::hex(0x241d42);
inline constexpr Colour unloaded = Colour::hex(0x0d0a1c);
inline constexpr Colour paper = Colour::hex(0xf8f0e0);
inline constexpr Colour mist = Colour::hex(0xaaa3cc);
inline constexpr Colour gold = Colour::hex(0xffcb47);
inline constexpr Colour danger = Colour::hex(0xff4f5e);
inline constexpr Colour health = Colour::hex(0x74ec8b);
inline constexpr Colour wire = Colour::hex(0x62f2e6);     ///< Of wireframes, and the AIs' eyes.
inline constexpr Colour missing = Colour::hex(0xf531d8);  ///< Of a texture that did not load.
inline constexpr Colour magic = Colour::hex(0xc08cff);

inline constexpr Colour sunset = Colour::hex(0xffdca6);
inline constexpr Colour steel = Colour::hex(0xc3cbe0);
inline constexpr Colour slate = Colour::hex(0x6d7299);
inline constexpr Colour wood = Colour::hex(0xb67c48);
inline constexpr Colour bark = Colour::hex(0x64403c);
inline constexpr Colour foam = Colour::hex(0xbfe0ee);
inline constexpr Colour shadow = Colour::hex(0x1a1040).faded(0.32);

inline Colour darker(Colour colour, double share = 0.35) {
  return mix(colour, Colour::hex(0x1d1545), share);
}
inline Colour lighter(Colour colour, double share = 0.35) { return mix(colour, sunset, share); }

}  // namespace palette

/// As on a map.
constexpr Colour colour_of(Tile tile) {
  switch (tile) {
    case Tile::grass: return Colour::hex(0x44725c);
    case Tile::moss: return Colour::hex(0x315554);
    case Tile::sand: return Colour::hex(0xb8927a);
    case Tile::water: return Colour::hex(0x44699e);
    case Tile::gravel: return Colour::hex(0x5d566f);
    case Tile::paving: return Colour::hex(0x756a86);
    case Tile::planks: return Colour::hex(0x9c6c4a);
    case Tile::rubble: return Colour::hex(0x6f5c58);
    case Tile::ice: return Colour::hex(0x5f9ccc);
    case Tile::tree: return Colour::hex(0x25795f);
    case Tile::rock: return Colour::hex(0x8781a6);
    case Tile::crystal: return Colour::hex(0x66dcf5);
    case Tile::ruin: return Colour::hex(0xb5a2ac);
    case Tile::wall: return Colour::hex(0xd58d5c);
    case Tile::chest: return palette::gold;
    case Tile::unknown: break;
  }
  return palette::unloaded;
}

/// The tundra's grass and moss lie under snow.
constexpr Colour colour_of(Tile tile, Biome biome) {
  if (biome != Biome::tundra || tile > Tile::moss) return colour_of(tile);
  return Colour::hex(tile == Tile::grass ? 0x8a94c0 : 0x6f7bac);
}

constexpr Colour colour_of(GlitchKind kind) {
  constexpr std::array in_order{Colour::hex(0xaee6ff), Colour::hex(0xff6b6b), Colour::hex(0xc4f84e),
                                Colour::hex(0xa995ff), Colour::hex(0xff5ce1), Colour::hex(0xffa733),
                                Colour::hex(0x3ff0b8), Colour::hex(0xf2f6ff)};
  return in_order[static_cast<std::size_t>(kind)];
}

/// Violet for another realm and green for a match, unless it is shut.
inline Colour colour_of(const Portal& portal) {
  if (portal.sign.barrier != Barrier::none) return palette::slate;
  if (portal.hidden) return palette::missing;
  return portal.sign.persistent ? palette::magic : palette::health;
}

/// From 0, which is rust, to 3.
constexpr Colour tier_colour(int tier) {
  constexpr std::array tiers{Colour::hex(0xb98764), Colour::hex(0xd3dcea), Colour::hex(0x4fb6ff),
                             Colour::hex(0xffa62e)};
  return tiers[static_cast<std::size_t>(std::clamp(tier, 0, 3))];
}

/// Of the hill, as `me` sees it.
inline Colour colour_of(const Hill& hill, PlayerId me) {
  if (hill.contested) return Colour::hex(0xff9440);
  if (!hill.holder) return palette::gold;
  return hill.holder == me ? palette::wire : palette::danger;
}

}  // namespace realm
