#pragma once

#include <array>
#include <cstddef>

#include "../palette.hpp"

namespace towers::art {

/// The colours of a stage. Its path is much lighter than its lawn, and its surround much darker.
struct Season {
  Colour surround, bush;
  Colour lawn, stripe;
  Colour path, verge;
  Colour canopy, fruit;
  std::array<Colour, 2> flowers;
  bool autumn = false;  ///< Leaves lie where flowers would grow.
};

// clang-format off
/// In the order of `stages`. Further stages go round again.
inline constexpr std::array seasons{
    Season{.surround = Colour::hex(0x477a3c), .bush = Colour::hex(0x528a43),
           .lawn = Colour::hex(0x9ccb5e), .stripe = Colour::hex(0xa5d268),
           .path = Colour::hex(0xf6e2ac), .verge = Colour::hex(0xb8935a),
           .canopy = Colour::hex(0x4c9a3f), .fruit = Colour::hex(0xffd3e0),
           .flowers = {Colour::hex(0xfffdf2), Colour::hex(0xffe873)}},
    Season{.surround = Colour::hex(0x2f6f66), .bush = Colour::hex(0x397f71),
           .lawn = Colour::hex(0x79c294), .stripe = Colour::hex(0x83ca9c),
           .path = Colour::hex(0xece6cd), .verge = Colour::hex(0x9a9678),
           .canopy = Colour::hex(0x3d9470), .fruit = Colour::hex(0xc9ef9a),
           .flowers = {Colour::hex(0xf3e4ff), Colour::hex(0xffd0dd)}},
    Season{.surround = Colour::hex(0x84502e), .bush = Colour::hex(0x975d31),
           .lawn = Colour::hex(0xc9b356), .stripe = Colour::hex(0xd1bc60),
           .path = Colour::hex(0xfae8c6), .verge = Colour::hex(0xa97a48),
           .canopy = Colour::hex(0xe5872c), .fruit = Colour::hex(0xc9281f),
           .flowers = {Colour::hex(0xdb8a38), Colour::hex(0xc76a3a)}, .autumn = true},
};
// clang-format on

constexpr const Season& season_of(StageNumber stage) {
  return seasons[static_cast<std::size_t>(stage.value()) % seasons.size()];
}

constexpr const Stage& stage_of(StageNumber stage) {
  return stages[static_cast<std::size_t>(stage.value())];
}

}  // namespace towers::art
