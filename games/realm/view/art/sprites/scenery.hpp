#pragma once

#include <array>

#include "../sprite.hpp"

namespace realm::art::sprites {

// clang-format off
inline const std::array trees{
Sprite{R"(
....cccca.....
..cccccaaaa...
.ccccaaaaaaa..
.ccaaaaaccaab.
cccaaaaccaaaab
ccaaaaaaaaaabb
caaccaaaaaaabb
aaccaaaaabbbbb
aaaaaaaabbbbbb
.aaaabbbbbbbb.
.bbbbbbbbbbbb.
...bbbbbbbb...
.....pppp.....
.....oppp.....
.....oppp.....
....ooppp.....)"},
Sprite{R"(
.....ca.....
.....ca.....
....ccab....
....caab....
...ccaabb...
..ccaaabbb..
....bbbb....
...ccaabb...
..ccaaaabb..
.ccaaaabbbb.
...bbbbbb...
..ccaaaabb..
.ccaaaaabbb.
ccaaaaabbbbb
..bbbbbbbb..
.....pp.....
.....op.....
....oopp....)"}};

inline const Sprite crystal{R"(
....z.....
...zza....
...zwab...
...zwab..z
z..zzab.za
za.zzabzab
zabzzabzab
zabzaabzab
.abzaabab.
tzabzabbtt
tttttttttt)"};

inline const Sprite boulder{R"(
...ccccc...
.cccccaaaa.
.cccaaaaaab
ccaaaaaaabb
caaaaaaabbb
aaaaabaabbb
aaaabbbbbbb
baabbbbbbbb
.bbbbbbbbb.)"};

/// Two folds of the hill's flag.
inline const std::array banner{
Sprite{R"(
ccaaa......
aaaaaaabbaa
aawawawbba.
aawwwwwbb..
aawwwwwbba.
aaaaaaabbaa
.....aabb..)"},
Sprite{R"(
.....aacc..
ccbbaaaaaaa
aawawawaaa.
aawwwwwaa..
aawwwwwaaa.
aabbaaaaaaa
aabba......)"}};
// clang-format on

}  // namespace realm::art::sprites
