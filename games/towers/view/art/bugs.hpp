#pragma once

#include <array>
#include <cstddef>

#include "bosses.hpp"

namespace towers {
namespace art {

inline void draw_ant(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.reach = 0.62}, swing);
  draw_feelers(pen, {0.55, 0.08}, {0.76, 0.34}, {0.96, 0.26});
  pen.ball({}, 0.17, coat);
  pen.pod({-0.56, 0}, {-0.46, 0}, 0.29, coat);
  pen.stroke({-0.62, -0.12}, {-0.46, -0.14}, 0.1, palette::lighter(coat));
  pen.ball({0.42, 0}, 0.25, coat);
  draw_eyes(pen, {0.5, 0.13}, 0.1);
}

inline void draw_roach(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.hip = -0.15, .reach = 0.62, .fan = 0.9}, swing);
  draw_feelers(pen, {0.6, 0.05}, {0.96, 0.3}, {0.62, 0.72});
  pen.blob({{{-0.4, 0}, {0.2, 0}, 0.28}, {{-0.78, 0}, {-0.5, 0}, 0.16}}, coat);
  draw_seam(pen, -0.92, 0.3, 0.28);
  pen.ball({0.45, 0}, 0.22, palette::darker(coat, 0.55));
  draw_eyes(pen, {0.53, 0.11}, 0.09);
}

inline void draw_mite(const Pen& pen, Colour coat, double swing) {
  pen.part({}, 1, 0.5 + (0.25 * swing)).petals(6, 0.5, 0.8, 0.03, palette::ink);
  pen.ball({}, 0.56, coat);
  draw_eyes(pen, {0.26, 0.22}, 0.19);
}

inline void draw_beetle(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.hip = -0.1, .reach = 0.78, .width = 0.11}, swing);
  pen.blob({{{0.48, -0.08}, {0.48, 0.08}, 0.22}, {{0.6, 0}, {0.9, 0}, 0.06}},
           palette::darker(coat, 0.6));
  pen.plate(corners({{0.4, -0.34},
                     {0.4, 0.34},
                     {0.1, 0.52},
                     {-0.5, 0.48},
                     {-0.84, 0},
                     {-0.5, -0.48},
                     {0.1, -0.52}}),
            coat);
  draw_seam(pen, -0.82, 0.1, 0.5);
  pen.stroke({0.1, -0.5}, {0.1, 0.5}, 0.06, palette::ink);
  draw_eyes(pen, {0.56, 0.16}, 0.085);
}

inline void draw_spider(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.pairs = 4, .hip = 0.1, .reach = 0.92, .fan = 0.9, .width = 0.07}, swing);
  pen.ball({-0.3, 0}, 0.41, coat);
  for (const Vec young : {Vec{-0.46, 0}, Vec{-0.2, 0.15}, Vec{-0.2, -0.15}})
    pen.disc(young, 0.1, palette::paper);
  pen.ball({0.28, 0}, 0.25, palette::darker(coat));
  draw_eyes(pen, {0.36, 0.11}, 0.1);
}

inline void draw_spiderling(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.pairs = 4, .reach = 0.92, .fan = 0.9, .width = 0.1}, swing);
  pen.ball({}, 0.38, coat);
  draw_eyes(pen, {0.16, 0.17}, 0.16);
}

inline void draw_cricket(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.pairs = 2, .hip = 0.25, .reach = 0.48}, swing);
  draw_feelers(pen, {0.6, 0.06}, {0.84, 0.12}, {0.98, 0.3});
  for (const Pen& side : pen.both_sides()) {
    const Vec knee{-0.5 + (0.1 * swing), 0.62};
    side.stroke(knee, {-0.94, 0.4}, 0.08, palette::ink);
    side.pod({-0.05, 0.2}, knee, 0.1, palette::darker(coat));
  }
  pen.pod({-0.55, 0}, {0.2, 0}, 0.2, coat);
  draw_seam(pen, -0.72, 0.1, 0.2);
  pen.ball({0.46, 0}, 0.23, coat);
  draw_eyes(pen, {0.52, 0.14}, 0.11);
}

inline void draw_ladybird(const Pen& pen, Colour coat, double swing) {
  draw_legs(pen, {.hip = -0.08, .reach = 0.74}, swing);
  pen.ball({0.48, 0}, 0.27, palette::ink);
  pen.ball({-0.12, 0}, 0.57, coat);
  for (const Pen& side : pen.both_sides()) {
    side.disc({-0.4, 0.29}, 0.11, palette::ink);
    side.disc({0.16, 0.29}, 0.11, palette::ink);
  }
  // The healer's cross.
  pen.stroke({-0.38, 0}, {0.14, 0}, 0.17, colours::white);
  pen.stroke({-0.12, -0.26}, {-0.12, 0.26}, 0.17, colours::white);
  draw_eyes(pen, {0.61, 0.13}, 0.1);
}

inline void draw_moth(const Pen& pen, Colour coat, double swing) {
  draw_feelers(pen, {0.5, 0.05}, {0.74, 0.14}, {0.84, 0.34});
  for (const Pen& side : pen.both_sides()) {
    const Pen wing = side.part({0.15, 0}, 1, 0.2 * swing);
    wing.pod({-0.3, 0.15}, {-0.6, 0.34}, 0.22, palette::darker(coat, 0.2));
    wing.blob({{{0, 0.2}, {-0.04, 0.6}, 0.26}, {{0.12, 0.2}, {0.16, 0.78}, 0.13}}, coat);
    wing.disc({0, 0.56}, 0.13, palette::bark);
  }
  pen.pod({-0.45, 0}, {0.4, 0}, 0.15, Colour::hex(0x9a8577));
  draw_eyes(pen, {0.46, 0.1}, 0.09);
}

inline void draw_snail(const Pen& pen, Colour coat, double swing) {
  const double stretch = 0.05 * swing;
  pen.blob({{{-0.3, 0}, {0.48 + stretch, 0}, 0.22},
            {{-0.84 - stretch, 0}, {-0.4, 0}, 0.1},
            {{0.55, 0.08}, {0.84, 0.26}, 0.05},
            {{0.55, -0.08}, {0.84, -0.26}, 0.05}},
           Colour::hex(0xd5dc9a));
  draw_eyes(pen, {0.84, 0.26}, 0.09);
  pen.ball({-0.14, 0}, 0.5, coat);
  pen.arc({-0.18, 0}, 0.34, 0, maths::pi, 0.07, palette::ink);
  pen.arc({-0.26, 0}, 0.26, maths::pi, maths::pi, 0.07, palette::ink);
  pen.arc({-0.14, 0}, 0.14, 0, maths::pi, 0.07, palette::ink);
}

struct Species {
  void (*draw)(const Pen&, Colour coat, double swing);
  Colour coat;
  double girth;  ///< Half the width of the single pod that stands for it in a crowd.
};

/// In the order of EnemyKind.
inline constexpr std::array species{
    Species{draw_ant, Colour::hex(0xb5442a), 0.27},
    Species{draw_roach, Colour::hex(0xd98a26), 0.24},
    Species{draw_mite, Colour::hex(0xff6f91), 0.55},
    Species{draw_beetle, Colour::hex(0x5d8cc0), 0.46},
    Species{draw_spider, Colour::hex(0x6b4a94), 0.44},
    Species{draw_spiderling, Colour::hex(0xa583d1), 0.45},
    Species{draw_cricket, Colour::hex(0x86d13c), 0.22},
    Species{draw_ladybird, Colour::hex(0xee3424), 0.55},
    Species{draw_moth, Colour::hex(0xf6f0fa), 0.5},
    Species{draw_snail, Colour::hex(0x3fb5a3), 0.48},
    Species{draw_stag, Colour::hex(0x96382c), 0.45},
    Species{draw_queen, Colour::hex(0xf27ba6), 0.45},
    Species{draw_hornet, Colour::hex(0xffc21f), 0.35},
    Species{draw_goliath, Colour::hex(0x3d4670), 0.55},
};
static_assert(species.size() == enemy_types.size(), "Give the new enemy a look");

constexpr const Species& species_of(EnemyKind kind) {
  return species[static_cast<std::size_t>(kind)];
}

inline void draw_walking(const Pen& pen, EnemyKind kind, double swing) {
  species_of(kind).draw(pen, species_of(kind).coat, swing);
}

/// In 20 vertices.
inline void draw_in_crowd(const Pen& pen, EnemyKind kind) {
  const Species& bug = species_of(kind);
  pen.stroke({-0.5, -0.7}, {0.3, 0.7}, 0.11, palette::ink);
  pen.stroke({-0.5, 0.7}, {0.3, -0.7}, 0.11, palette::ink);
  pen.disc({0.56, 0}, 0.28, palette::ink);
  pen.pod({bug.girth - 0.7, 0}, {0.45 - bug.girth, 0}, bug.girth, bug.coat);
}

}  // namespace art

inline void draw_bug(Painter painter, EnemyKind kind, Vec centre, double size, double angle) {
  art::draw_walking({painter, centre, size, angle}, kind, 0);
}

}  // namespace towers
