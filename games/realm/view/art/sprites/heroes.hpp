#pragma once

#include <array>

#include "../sprite.hpp"

namespace realm::art::sprites {

// clang-format off
/// A hood with a screen in it: from the front, from the right and from behind. The legs are apart.
inline const std::array heroes{
Sprite{R"(
...cca...
.cccaaaa.
ccaaaaaab
cakkkkkab
cakekekab
aakekekab
.akkkkkb.
..bbbbb..
.caaaaab.
.caagaab.
.aaaaabb.)"},
Sprite{R"(
.ccca....
.ccccaaa.
ccaaaaaaa
caaakkkkk
caabkekek
aaabkekek
.aabkkkk.
..bbbbb..
..caaaa..
.caaaag..
caaaabb..)"},
Sprite{R"(
...cca...
.cccaaaa.
ccaaaaaab
caaaaaaab
caaaeaaab
aaaataabb
.aaatabb.
..bbtbb..
.caaatab.
.caaaaab.
.aaaaabb.)"}};

/// Worn over the last rows of a hero, by tier.
inline const std::array armours{
Sprite{R"(
.zxxxxxy.
..xxxxy..)"},
Sprite{R"(
zzxxxxxxy
xyzxxxyyy
..xxxxy..)"},
Sprite{R"(
z.......x
zzxxwxxxy
xyzxxxyyy
..xxxxy..)"}};

inline const Sprite fallen{R"(
...ccaa....
.ccaaaaab..
.akkkkkab..
caakrkrkaab
aaakkkkkabb)"};
// clang-format on

}  // namespace realm::art::sprites
