#pragma once

#include "pen.hpp"

// The six plants, from above.
namespace towers {
namespace art {

inline void draw_bolt(const Pen& pen, Colour colour) {
  pen.blob({{{0.3, -0.8}, {-0.35, 0.1}, 0.15},
            {{-0.35, 0.1}, {0.35, -0.1}, 0.15},
            {{0.35, -0.1}, {-0.3, 0.8}, 0.15}},
           colour);
}

inline void draw_acorn(const Pen& pen) {
  pen.blob({{{-0.1, 0}, {0.25, 0}, 0.58}, {{0.6, 0}, {0.85, 0}, 0.12}}, palette::wood);
  pen.blob({{{-0.35, -0.3}, {-0.35, 0.3}, 0.4}, {{-0.6, 0}, {-0.95, 0}, 0.1}}, palette::bark);
}

inline void draw_thorn(const Pen& pen) {
  static const auto spikes = star<5>(0.48);
  pen.part({-0.08, 0}, 0.84, maths::pi).plate(spikes, palette::leaf);
  pen.plate(corners({{1, 0}, {0, 0.24}, {0, -0.24}}), palette::paper);
  pen.ball({-0.08, 0}, 0.33, Colour::hex(0xf0588c));
  pen.disc({-0.1, 0}, 0.2, palette::rose);
  pen.disc({-0.06, 0.02}, 0.09, Colour::hex(0xb8305f));
}

inline void draw_mortar(const Pen& pen) {
  pen.pod({-0.2, -0.52}, {-0.2, 0.52}, 0.27, palette::darker(palette::bark));
  pen.pod({-0.25, 0}, {0.3, 0}, 0.48, palette::bark);
  pen.stroke({-0.5, -0.2}, {-0.1, -0.24}, 0.08, palette::wood);
  pen.stroke({-0.42, 0.16}, {-0.15, 0.2}, 0.08, palette::wood);
  pen.ball({0.4, 0}, 0.48, Colour::hex(0xf0cb8e));
  pen.disc({0.42, 0}, 0.33, palette::ink);
  pen.disc({0.45, 0}, 0.17, palette::wood);
}

inline void draw_frostbell(const Pen& pen) {
  pen.part({}, 1, maths::pi / 6).petals(6, 0.4, 0.66, 0.08, colours::white);
  pen.petals(6, 0.3, 0.66, 0.21, palette::frost);
  pen.ball({}, 0.34, palette::water);
  pen.disc({}, 0.17, colours::white);
}

inline void draw_pepper(const Pen& pen) {
  const Colour red = Colour::hex(0xee3424);
  pen.blob({{{-0.2, 0}, {0.42, 0.1}, 0.43, 0.26}, {{0.42, 0.1}, {0.92, -0.14}, 0.26, 0.04}}, red);
  pen.stroke({-0.14, -0.22}, {0.26, -0.08}, 0.12, palette::lighter(red, 0.6));
  pen.blob({{{-0.58, 0}, {-0.44, 0.34}, 0.15},
            {{-0.58, 0}, {-0.44, -0.34}, 0.15},
            {{-0.4, 0}, {-0.88, 0.08}, 0.1}},
           palette::sprout);
}

inline void draw_reed(const Pen& pen) {
  pen.blob({{{-0.6, 0}, {-0.15, 0.46}, 0.08}, {{-0.6, 0}, {-0.15, -0.46}, 0.08}}, palette::sprout);
  for (const Pen& side : pen.both_sides()) {
    side.blob({{{-0.08, 0.48}, {0.52, 0.52}, 0.2}, {{0.6, 0.52}, {0.92, 0.5}, 0.04}},
              Colour::hex(0x5a4fcf));
    side.stroke({0, 0.43}, {0.45, 0.46}, 0.09, Colour::hex(0xb0a8ff));
  }
  pen.ball({-0.58, 0}, 0.24, palette::leaf);
  draw_bolt(pen.part({0.22, 0}, 0.55, 1.25), palette::sun);
}

inline void draw_lens(const Pen& pen) {
  pen.part({-0.14, 0}).petals(10, 0.4, 0.6, 0.15, palette::sun);
  pen.ball({-0.14, 0}, 0.36, Colour::hex(0xc9771c));
  pen.pod({-0.14, 0}, {0.6, 0}, 0.13, palette::bark);
  pen.pod({0.7, -0.36}, {0.7, 0.36}, 0.2, Colour::hex(0xd8f6ff));
  pen.stroke({0.72, -0.34}, {0.72, -0.05}, 0.12, colours::white);
}

/// The part that turns.
inline void draw_plant(const Pen& pen, TowerKind kind) {
  switch (kind) {
    case TowerKind::thorn: return draw_thorn(pen);
    case TowerKind::mortar: return draw_mortar(pen);
    case TowerKind::frostbell: return draw_frostbell(pen);
    case TowerKind::pepper: return draw_pepper(pen);
    case TowerKind::reed: return draw_reed(pen);
    case TowerKind::lens: return draw_lens(pen);
  }
}

/// What it grows in.
inline void draw_flowerpot(const Pen& pen) {
  pen.ball({}, 0.74, Colour::hex(0xe39a68));
  pen.disc({}, 0.56, Colour::hex(0x5e4030));
}

}  // namespace art

inline void draw_tower(Painter painter, TowerKind kind, Vec centre, double size, double angle,
                       double opacity = 1) {
  const art::Pen pen = art::Pen(painter, centre, size, angle).faded(opacity);
  art::draw_flowerpot(pen);
  art::draw_plant(pen, kind);
}

}  // namespace towers
