#pragma once

#include <array>

#include "../sprite.hpp"

namespace realm::art::sprites {

// clang-format off
/// Each faces right, and has two steps. The trim is the colour of its eyes.
inline const std::array slime{
Sprite{R"(
...cccc...
.ccwcaaaa.
.cwaaaaaab
caaaakaaka
aaaaakaaka
aaaaaaaaab
baaaaakkbb
.bbbbbbbb.)"},
Sprite{R"(
...ccca...
..cwcaaa..
.cwaaaaaa.
.caaakaka.
.aaaakaka.
.aaaaaaab.
.aaaaakab.
.baaaaabb.
..bbbbbb..)"}};

inline const std::array wolf{
Sprite{R"(
.........c.c...
c........cac...
ca......caaaa..
.ac.ccccaaxaaak
..acaaaaaaaawww
...aaaaaaww....
...abbbbaw.....
...ab...ab.....
...ab...ab.....)"},
Sprite{R"(
.........c.c...
.........cac...
cc......caaaa..
.aacccccaaxaaak
...aaaaaaaakw.w
...aaaaaawwwww.
..aabbbbaaw....
.aa.b...b.aa...
.a...b.b...a...)"}};

inline const std::array skeleton{
Sprite{R"(
..aaaaa...
.aaaaaaa..
.aakxakx.s
.aakkakk.s
..aaakaa.s
...abab..s
....a....s
..aaaaa.oo
.a.bab.aap
.a.aaa....
...bab....
...a.a....
...a.aa...)"},
Sprite{R"(
..aaaaa...
.aaaaaaa..
.aakxakx..
.aakkakk.s
..aaakaa.s
...abab..s
....a....s
..aaaaa..s
.a.bab.aoo
a..aaa...p
...bab....
..a...a...
..aa..aa..)"}};

inline const std::array golem{
Sprite{R"(
.....cccca.....
.....caaaab....
.ccc.akxkxb.cc.
cccacaaaabbcaab
caaabcbbbbaaaab
aaabcaaaaaabaab
.ab.caaxxaab.b.
cca.aaaxxabbcab
caab.aaaabb.aab
aabb.bbbbbb.abb
....cab.aab....
....aab.abb....
...caab........)"},
Sprite{R"(
.....cccca.....
.....caaaab....
.ccc.akxkxb.cc.
cccacaaaabbcaab
caaabcbbbbaaaab
aaabcaaaaaabaab
cca.caaxxaab.b.
caabaaaxxabb.ab
aabb.aaaabb.cab
.....bbbbbb.aab
....cab.aab.abb
....abb.aab....
........caab...)"}};
// clang-format on

}  // namespace realm::art::sprites
