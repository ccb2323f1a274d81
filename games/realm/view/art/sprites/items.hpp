#pragma once

#include <array>

#include "../sprite.hpp"

namespace realm::art::sprites {

// clang-format off
/// In the order of ItemKind. The trim is the tier's colour.
inline const std::array wares{
Sprite{R"(
.......zzx
......zzxy
.....zzxy.
....zzxy..
.g.zzxy...
.ggzxy....
..ggy.....
.poggg....
ppp..g....
gp........)"},
Sprite{R"(
...ooooxxx
..oxx...w.
.oo....w..
ox....w...
ox...w....
o...w.....
o..w......
x.w.......
xw........
x.........)"},
Sprite{R"(
......zxx.
.....zwzxx
.....xzxxy
.....gxxyy
....oogyy.
...oop....
..oop.....
.oop......
gop.......
gg........)"},
Sprite{R"(
.zx....xx.
zzxx..xxxy
zxxzxxxxyy
yy.zzxxy.y
..xzxxxy..
..xzxxxy..
..xxxxyy..
..ppggpp..
..xxxxyy..
..xy..yy..)"},
Sprite{R"(
....oo....
...xxxx...
....ss....
...swss...
..swssss..
.rwrrrrrr.
.rwrrrrrr.
.rrrrrrrr.
.rrrrrrrr.
..rrrrrr..)"}};

inline const Sprite bricks{R"(
cccbcccccc
aaabaaaaaa
bbbbbbbbbb
ccccccbccc
aaaaaabaaa
bbbbbbbbbb
ccbccccccc
aabaaaaaaa)"};

inline const Sprite chest{R"(
.gccccccg.
cgaaaaaagc
agaaaaaaga
agaaaaaaga
pppggggppp
bgbgkkgbgb
agaggggaga
agaaaaaaga
bgbbbbbbgb)"};

inline const Sprite crown{R"(
g..w..g
gg.g.gg
ggggggg
ggrgrgg)"};

/// In the order of GlitchKind.
inline const std::array glitch_signs{
Sprite{R"(
....w....
.a..a..a.
..a.a.a..
...www...
waawwwaaw
...www...
..a.a.a..
.a..a..a.
....w....)"},
Sprite{R"(
www...www
www...www
aaa...aaa
aaa...aaa
aaa...aaa
aaa...aaa
aaaa.aaaa
.aaaaaaa.
..aaaaa..)"},
Sprite{R"(
.....aaaa
a......aa
aa....aaa
.aa..aa.a
..aaaa...
...aa....
.........
wwwwwwwww
wwwwwwwww)"},
Sprite{R"(
..aaaaa..
.aaaaaaa.
aawwawwaa
aawkawkaa
aaaaaaaaa
aaaakaaaa
aaaaaaaaa
aaaaaaaaa
a.aa.aa.a)"},
Sprite{R"(
aaakkkaaa
aaakkkaaa
aaakkkaaa
kkkwwwkkk
kkkwwwkkk
kkkwwwkkk
aaakkkaaa
aaakkkaaa
aaakkkaaa)"},
Sprite{R"(
....wwaa.
...wwaa..
..wwaa...
.wwaaaaa.
.aaaaaaa.
....aaa..
...aaa...
..aaa....
..a......)"},
Sprite{R"(
..aaaaaa.
.aa....aa
aa..aa..a
a..awwa.a
a.aaww..a
a.aa...aa
a..aaaaa.
aa.......
.aaaaaa..)"},
Sprite{R"(
.....aa..
.......a.
aaaaaaa..
.........
.wwwwwwww
.........
aaaaaa...
......a..
....aa...)"}};
// clang-format on

}  // namespace realm::art::sprites
